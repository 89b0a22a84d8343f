"""Finished games with their records. Run as a module, it prints some for the web app's check of the shuffle."""

import json
import sys

from pydantic_core import to_json

from facedown.kit import BOX, Action, Board, Deck, Game, Phase, Stack
from facedown.kit.core.export import page, whole_record
from facedown.kit.play.simulation import player
from facedown.kit.testing.position import Position
from tests.golden.record import GAMES
from tests.support.jumble import jumble


class Stir(Action):
    def resolve(self, table, seat):
        table.shuffle("middle")
        table.shuffle(f"own.{seat}")
        table.ask(table.after(seat))


def lay_tiles(table):
    for stack in ("middle", "own.0", "own.1"):
        table.move(BOX, 3).to(stack)
    table.enter("play")
    table.ask(0)


WITH_A_GAP = Board(3, 2, blocked=[(1, 0)])
tiles = Game(
    kind="tiles",
    title="Tiles",
    seats=[2],
    decks=[Deck("tiles", list("abcdefghi"))],
    stacks=[
        Stack("middle", everyone="faces", board=WITH_A_GAP),
        Stack("own", per_seat=True, owner="faces", everyone="order", board=WITH_A_GAP),
    ],
    setup=lay_tiles,
    phases=[Phase("play", [Stir])],
    max_steps=200,
)
ALL_GAMES = GAMES | {"jumble": jumble, "tiles": tiles}


class Seated(Position):
    """Seat 0 is a person's, kept for them and taken with entropy; the others are bots'."""

    def __init__(self, kind, seats=None, **options):
        super().__init__(ALL_GAMES[kind], seats=seats, options=options, seed=3)

    def send(self, kind, user, **fields):
        if kind == "open":
            bots = ["random"] * (len(self.match.state.seats) - 1)
            super().send("open", user, seat=None, reserved=[(0, user)], bots=bots)
            super().send("join", user, seat=None, entropy="tea é")
        elif kind != "join":
            super().send(kind, player(0) if kind == "act" and fields.get("seat") == 0 else user, **fields)

    def play(self, steps):
        """Then seat 0 resigns, and whatever goes on after that is called off."""
        while not self.result and len(self.records) < steps:
            self.step()
        if not self.result:
            self.act({"type": "resign"}, 0)
        if not self.result:
            self.send("abort", None)
        return self


def record_of(position):
    return json.loads(to_json(whole_record(position.records, position.match.history)))


if __name__ == "__main__":
    games = (Seated(kind).play(110) for kind in ALL_GAMES)
    told = [{"record": record_of(game), **page(game.records, "seat.0", 1, None)} for game in games]
    sys.stdout.buffer.write(to_json(told))
