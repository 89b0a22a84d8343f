"""Playing games with no server: a position in a test, or bots against each other."""

from facedown.kit.testing.position import Position

__all__ = ["Position"]
