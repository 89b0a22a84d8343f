"""Tournaments. Each is one stored document, which `requests` and `director` change. `tables` talks to the engine."""
