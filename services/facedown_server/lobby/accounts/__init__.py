"""Users, and how their devices log in."""
