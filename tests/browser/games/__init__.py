"""The screen of each game, and the generic table."""
