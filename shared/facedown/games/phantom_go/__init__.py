"""Phantom Go."""

from facedown.games.phantom_go.rules import phantom_go

__all__ = ["phantom_go"]
