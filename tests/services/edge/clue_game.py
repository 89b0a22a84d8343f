"""A co-operative game file with a typed clue, which goes into a variable, an announcement, the result and a file."""

from facedown.kit import Action, Export, Form, Game, Options, Phase, Text, Variable


class ClueOptions(Options):
    clues: int = 2


class Clue(Action):
    words: str

    @classmethod
    def offer(cls, view):
        return [Form(words=Text(200))]

    def resolve(self, table, seat):
        table.set("clues", [*table["clues"], self.words])
        table.announce("clue", "{seat} says {words}.", seat=seat, words=self.words)
        if len(table["clues"]) < table.options.clues:
            return table.ask(table.after(seat))
        return table.end(winners=[] if self.words == "give up" else table.seats, text=self.words)


def setup(table):
    table.enter("talk")
    table.ask(0)


clues = Game(
    kind="clues",
    title="Clues",
    seats=[2],
    cooperative=True,
    options=ClueOptions,
    variables=[Variable("clues", [], seen_by="everyone")],
    setup=setup,
    phases=[Phase("talk", [Clue])],
    max_steps=99,
    bots={"easy": lambda turn: Clue(words=f"up to {turn.forms[0]['fields']['words']['max']}")},
    exports={"txt": Export("text/plain", {"all": None}, lambda shown, *_: "\n".join(shown["table"]["vars"]["clues"]))},
)
