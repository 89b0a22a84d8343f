"""A game file whose rules raise when they are told to."""

import time
from contextlib import suppress
from typing import Literal

from facedown.kit import Action, Export, Game, Options, Phase, Variable


class Faults(Options):
    always: bool = False
    seconds: float = 600
    spins: bool = False
    sleeps: bool = False
    swells: Literal["no", "record", "legal"] = "no"


def setup(table):
    table.enter("play")
    table.ask(0, within=table.options.seconds)


class Step(Action):
    trip: bool = False
    words: str = ""

    @classmethod
    def offer(cls, view):
        if view.options.swells == "legal" and view["steps"]:
            return [cls(words=f"{number:1000}") for number in range(1100)]
        return [cls(), cls(trip=True)]

    def resolve(self, table, seat):
        table.set("steps", table["steps"] + 1)
        while self.trip and table.options.spins:
            with suppress(Exception):
                sum(range(10_000))
        if self.trip and table.options.sleeps:
            time.sleep(600)
        if table.options.swells == "record":
            table.announce("speech", words="z" * 1_100_000)
        if self.trip or table.options.always:
            raise ValueError("tripped")
        return table.ask(table.after(seat), within=table.options.seconds) if table["steps"] < 4 else table.end()


fragile = Game(
    kind="fragile",
    title="Fragile",
    seats=[2],
    options=Faults,
    variables=[Variable("steps", 0, seen_by="everyone")],
    setup=setup,
    phases=[Phase("play", [Step])],
    scores=lambda table: [1 // (not table.options.always), 0],
    max_steps=9,
    bots={"easy": lambda turn: Step()},
    exports={"sgf": Export("text/plain", {"all": None}, lambda snapshot, *_: str(snapshot["table"]["vars"]))},
)
