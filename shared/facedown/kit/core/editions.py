"""Editions of the table's own rules.

A game keeps the edition under which it was opened, so that it plays on and verifies after an upgrade. Every
difference between editions is a field of `Edition`.
"""

from dataclasses import dataclass, replace

from facedown.kit.core.record import Opening


@dataclass(frozen=True)
class Edition:
    fair_absence: bool
    """Absence and resigning follow docs/absence.md. Without it, each seat's absence is judged by itself."""
    untimed_phases: bool
    """Clocks stand still in a phase with `timed=False`."""
    open_counting: bool
    """In Phantom Go, the players see and answer each other's dead stones. Without it, each sends one secret list."""
    last_captures: bool
    """In Phantom Go, `captured.N` holds what each seat's last move captured."""
    full_results: bool
    """A result has `outcomes`, `ranks`, `text` and `ended_at`, seats can be out, and a claim goes by sides."""
    named_bots: bool
    """Each bot at a table has a name of its own. Without it, all are called "Bot"."""


_FIRST = Edition(
    fair_absence=False,
    untimed_phases=False,
    open_counting=False,
    last_captures=False,
    full_results=False,
    named_bots=False,
)
_SECOND = replace(_FIRST, fair_absence=True, untimed_phases=True, open_counting=True, last_captures=True)
_THIRD = replace(_SECOND, full_results=True, named_bots=True)
EDITIONS = {1: _FIRST, 2: _SECOND, 3: _THIRD}
NEWEST = max(EDITIONS)


def edition_of(opening: Opening) -> Edition:
    number = opening.get("edition", 1)
    if number not in EDITIONS:
        raise ValueError(f"Game {opening['id']} is played under edition {number} of the rules; upgrade Facedown.")
    return EDITIONS[number]
