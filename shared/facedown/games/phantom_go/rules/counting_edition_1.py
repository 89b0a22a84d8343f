"""The count in games of edition 1: each seat sends one secret list.

Stored games are replayed through this, so its events must never change.
"""

from facedown.games.phantom_go.rules.board import COLOURS, Pair
from facedown.games.phantom_go.rules.settlement import settlement
from facedown.kit import Table


def confirm(table: Table, seat: int, dead: list[Pair]) -> None:
    table.set(f"confirmed.{seat}", dead)
    table.announce("confirmed", f"{COLOURS[seat]} confirmed.", seat=seat)
    if not table.active:
        with table.disclosing("dead_stones"):
            table.set("settlement", settlement(table))
            table.end()
