"""Comparing what a server shows now with what an earlier version showed."""

RESTARTED = ("timers", "updated_at", "version")
"""Timers start again when a live game is loaded, and that is an update."""


def holds(now, then, but=()):
    """Later versions may add fields."""
    return {key: now[key] for key in then if key not in but} == {key: then[key] for key in then if key not in but}
