"""Tournaments. Each is one stored document; `requests` and `director` change it, and the other modules are pure."""
