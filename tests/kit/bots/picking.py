"""A game of picking numbers, whose rules each test of the search writes in a few lines."""

from dataclasses import replace

from facedown.kit import Action, Game, Phase, Variable
from facedown.kit.bots.thinking import bot_for
from facedown.kit.testing import Position


def picking(resolve, **changes):
    """Seat 0 starts. Each action is a number from 0 to 3, and `resolve` says what comes of it."""

    class Pick(Action):
        number: int

        @classmethod
        def offer(cls, view):
            return [cls(number=number) for number in range(4)]

        def resolve(self, table, seat):
            resolve(table, seat, self.number)

    def setup(table):
        table.enter("play")
        table.ask(0)

    game = Game(
        kind="picking",
        title="Picking",
        seats=[2],
        variables=[Variable("points", 0, per_seat=True, seen_by="everyone")],
        setup=setup,
        phases=[Phase("play", [Pick])],
        max_steps=10_000,
    )
    return replace(game, **changes)


def points(table):
    return [table[f"points.{seat}"] for seat in table.seats]


def picks(game, playouts=60):
    return {bot_for(game, "strong")(Position(game).turn(0, playouts, seed)).number for seed in range(4)}
