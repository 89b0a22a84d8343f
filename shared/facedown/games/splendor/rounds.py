"""Setting up, what follows a player's action, and the end."""

from typing import Any

from facedown.games.splendor.components import COLOURS, NOBLE_DECK, TIER_DECKS
from facedown.games.splendor.holdings import excess, points, willing_nobles
from facedown.kit import BOX, Table
from facedown.protocol.views import Reason

TOKENS_PER_COLOUR = {2: 4, 3: 5, 4: 7}
SHOWN_PER_TIER = 4
WINNING_POINTS = 15
MOST_ROUNDS = 200


def setup(table: Table) -> None:
    for tier, deck in TIER_DECKS.items():
        table.move(BOX, deck).to(f"deck.{tier}")
        table.shuffle(f"deck.{tier}")
        table.move(f"deck.{tier}", SHOWN_PER_TIER).to(f"market.{tier}")
    table.move(BOX, NOBLE_DECK).to("spare_nobles")
    table.shuffle("spare_nobles")
    table.move("spare_nobles", len(table.seats) + 1).to("nobles")
    table.move(BOX, [*COLOURS * TOKENS_PER_COLOUR[len(table.seats)], *["gold"] * 5]).to("bank")
    table.enter("turn")
    table.ask(0)


def report(table: Table, seat: int, deed: str, text: str, **details: Any) -> None:
    """Announces a step of a turn, and keeps it beside the player until their next turn."""
    earlier = {} if table.phase == "turn" and deed != "visited" else table[f"last_turn.{seat}"]
    table.set(f"last_turn.{seat}", {**earlier, deed: details})
    table.announce(deed, text, seat=seat, **details)


def after_action(table: Table, seat: int) -> None:
    if excess(table, seat):
        table.enter("discard")
        return table.ask(seat)
    willing = willing_nobles(table, seat)
    if len(willing) > 1:
        table.enter("noble")
        return table.ask(seat)
    if willing:
        visit(table, seat, willing[0])
    return end_turn(table, seat)


def visit(table: Table, seat: int, noble: str) -> None:
    report(table, seat, "visited", "A noble visited {seat}", noble=noble)
    table.move("nobles", noble).to(f"visitors.{seat}")


def end_turn(table: Table, seat: int) -> None:
    if all(table[f"last_turn.{each}"].keys() == {"passed"} for each in table.seats):
        return finish(table, "played")
    if not table["last_round"] and (score := points(table, seat)) >= WINNING_POINTS:
        table.set("last_round", True)
        table.announce("last_round", "{seat} has {points} points, so this is the last round", seat=seat, points=score)
    if table.after(seat) == 0:
        if table["last_round"]:
            return finish(table, "played")
        if table["round"] == MOST_ROUNDS:
            return finish(table, "move_limit")
        table.set("round", table["round"] + 1)
    table.enter("turn")
    return table.ask(table.after(seat))


def finish(table: Table, reason: Reason) -> None:
    table.end(reason, ranks=[(points(table, seat), -table.count(f"bought.{seat}")) for seat in table.seats])
