"""A game file whose `warm_up` lasts until the file that `WAKE_FILE` names exists."""

import os
import time
from pathlib import Path

from facedown.kit import Action, Channel, Game, Options, Phase, Variable


class Turns(Options):
    forced: bool = False
    secret: bool = False


class Say(Action):
    word: str

    @classmethod
    def offer(cls, view):
        return [cls(word=word) for word in (["easy"] if view.options.forced else ["easy", "other"])]

    def listed_as(self, view):
        return Say(word="easy") if self.word == "strong" else self

    def resolve(self, table, seat):
        if not table.options.secret:
            table.set("last", self.word)
            table.ask(table.after(seat))


def setup(table):
    table.enter("night" if table.options.secret else "day")
    return table.ask(1, secretly=True) if table.options.secret else table.ask(0)


def warm_up():
    while not Path(os.environ["WAKE_FILE"]).exists():
        time.sleep(0.02)


sleepy = Game(
    kind="sleepy",
    title="Sleepy",
    seats=[2],
    options=Turns,
    variables=[Variable("last", seen_by="everyone")],
    channels=[Channel("table", writers=lambda view: False)],
    setup=setup,
    phases=[Phase("day", [Say]), Phase("night", [Say], lasts=300, then=lambda table: table.end())],
    max_steps=10_000,
    bots={"easy": lambda turn: Say(word="easy"), "strong": lambda turn: Say(word="strong")},
    warm_up=warm_up,
)
