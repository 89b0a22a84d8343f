"""Setting up games of Fireworks in a line."""

from facedown.games.fireworks import fireworks
from facedown.kit import BOX
from facedown.kit.testing import Position


def show(*hands, built="", discards="", deck=None, **variables):
    """`built` names the top card of each firework. Without `deck`, all the other cards are in the deck."""
    stacks = {f"hand.{seat}": hand for seat, hand in enumerate(hands)} | {"discards": discards}
    for colour, top in built.split():
        stacks[f"firework.{colour}"] = [f"{colour}{number}" for number in range(1, int(top) + 1)]
    if deck is not None:
        return Position(fireworks, stacks | {"deck": deck}, variables=variables, seats=len(hands))
    return Position(
        fireworks,
        stacks,
        variables=variables,
        seats=len(hands),
        arrange=lambda table: table.move_all(BOX).under("deck"),
    )
