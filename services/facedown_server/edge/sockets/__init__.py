"""The websockets: what they receive, and keeping each one level with its game."""
