"""Ambush's strong bot: its set-up, what it believes of the enemy's pieces, its look-ahead and its plans."""

from facedown.games.ambush_strong.choice import strong

__all__ = ["strong"]
