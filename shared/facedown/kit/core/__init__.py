"""A game's state, events and records, and who sees what of them. Nothing here needs a game's own code."""
