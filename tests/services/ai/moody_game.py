"""A game file whose bots misbehave as its options say."""

import os
import time

from facedown.kit import Action, Game, Options, Phase, Variable


class Moods(Options):
    strong: str = "well"
    easy: str = "well"


class Say(Action):
    word: str

    @classmethod
    def offer(cls, view):
        return [cls(word=word) for word in ("strong", "easy")]

    def listed_as(self, view):
        return Say(word=self.word.partition(":")[0])

    def resolve(self, table, seat):
        table.set("said", [*table["said"], self.word])
        table.announce("whisper", to=[seat], own=seat)
        return table.ask(table.after(seat)) if len(table["said"]) < 4 else table.end()


class Resign(Action):
    pass


def bot(level):
    def play(turn):
        mood = getattr(turn.view.options, level)
        if mood == "raises":
            raise ValueError("no idea")
        while mood == "spins":
            pass
        if mood == "sleeps":
            time.sleep(600)
        if mood == "crashes":
            os._exit(1)
        whispers = [event["data"]["own"] for event in turn.history if event["type"] == "announce"]
        return {"cheats": Say(word="magic"), "resigns": Resign()}.get(mood, Say(word=f"{level}:{whispers}"))

    return play


def setup(table):
    table.enter("talk")
    table.ask(0)


moody = Game(
    kind="moody",
    title="Moody",
    seats=[2],
    options=Moods,
    variables=[Variable("said", [], seen_by="everyone")],
    setup=setup,
    phases=[Phase("talk", [Say])],
    scores=lambda table: [0, 0],
    max_steps=9,
    bots={level: bot(level) for level in ("easy", "strong")},
)
