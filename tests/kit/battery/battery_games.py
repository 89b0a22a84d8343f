"""Small games that keep the laws, and between them use every corner of the kit."""

from dataclasses import replace
from random import Random
from typing import ClassVar

from facedown.kit import BOX, Action, Deck, Game, Options, Phase, Refused, Stack, Variable

CARDS = Deck("cards", [f"{number}{letter}" for letter in "HS" for number in range(1, 9)])


def deal(table):
    table.move(BOX, CARDS).to("stock")
    table.shuffle("stock")
    for seat in table.seats:
        table.move("stock", 4).to(f"hand.{seat}")
    table.enter("play")
    table.ask(0)


def shedding(after=lambda table, seat, card: None, to="pile", **changes):
    """Seats take turns to put down a card until their hands are empty. `after` is the place to break something."""

    class Play(Action):
        card: str

        @classmethod
        def offer(cls, view):
            return [cls(card=card) for card in view.faces(f"hand.{view.seat}")]

        def resolve(self, table, seat):
            table.move(f"hand.{seat}", self.card).to(to)
            if after(table, seat, self.card) == "done":
                return None
            return table.ask(table.after(seat)) if table.count(f"hand.{table.after(seat)}") else table.end()

    game = Game(
        kind="shedding",
        title="Shedding",
        seats=[2],
        decks=[CARDS],
        stacks=[
            Stack("stock", everyone="count"),
            Stack("hand", per_seat=True, owner="faces", everyone="count"),
            Stack("pile", everyone="faces"),
            Stack("sealed", everyone="count"),
        ],
        variables=[Variable("note", seen_by="everyone")],
        setup=deal,
        phases=[Phase("play", [Play])],
        max_steps=20,
    )
    return replace(game, **changes)


_STACKS = [
    Stack("heap", everyone="count"),
    Stack("backs", everyone="order"),
    Stack("open", everyone="faces"),
    Stack("row", everyone="faces", places=4),
    Stack("blind_row", everyone="order", places=4),
    Stack("hand", per_seat=True, owner="faces", everyone="count"),
    Stack("fan", per_seat=True, owner="faces", everyone="order"),
    Stack("forehead", per_seat=True, owner="order", others="faces", public="count", observers="faces"),
]
_NAMES = [stack.name + suffix for stack in _STACKS for suffix in ([".0", ".1"] if stack.per_seat else [""])]


class Fiddle(Action):
    """The number picks one of the things that a table can do to a card."""

    number: int

    @classmethod
    def offer(cls, view):
        return [cls(number=number) for number in range(6)]

    def resolve(self, table, seat):
        dice = Random(f"{table['trail']}/{self.number}")
        table.set("trail", dice.randrange(10**9))
        source, target = dice.choice([name for name in _NAMES if table.count(name)]), dice.choice(_NAMES)
        at = dice.choice([at for at, card in enumerate(table.cards(source)) if card])
        verb = dice.choice(["move"] * 6 + ["turn", "turn", "shuffle", "roll", "mark"])
        if verb == "turn":
            table.turn(source, dice.choice(["up", "down", "peek"]), at=at)
        elif verb == "shuffle":
            table.shuffle(source)
        elif verb == "roll":
            table.roll(source, at=at)
        elif verb == "mark":
            table.set_state(source, at, "marked", True)
        else:
            self.move(table, source, target, at, dice)
        table.set("turns", table["turns"] + 1)
        return table.ask(table.after(seat)) if table["turns"] < 60 else table.end()

    def move(self, table, source, target, at, dice):
        many = dice.randint(1, min(3, table.count(source)))
        if "row" in target and table.count(target) + many > 4:
            return
        move = table.move(source, at=at) if many == 1 else table.move(source, many)
        move = dice.choice([lambda: move, lambda: move, move.face_up, move.face_down, move.peeking])()
        if "row" in target or dice.random() < 0.4:
            move.to(target)
        elif dice.random() < 0.5:
            move.under(target)
        else:
            move.to(target, at=dice.randint(0, table.count(target) - many * (source == target)))


def set_out(table):
    table.shuffle(BOX)
    table.move(BOX, 14).to("heap")
    table.enter("play")
    table.ask(0)


fiddling = Game(
    kind="fiddling",
    title="Fiddling",
    seats=[2, 3],
    decks=[CARDS, Deck("dice", ["die"] * 4)],
    stacks=_STACKS,
    variables=[Variable("turns", 0, seen_by="everyone"), Variable("trail", 0, seen_by="everyone")],
    setup=set_out,
    phases=[Phase("play", [Fiddle])],
    max_steps=61,
)


class Watched(Options):
    observers: bool = False


class Hide(Action):
    """Claims a hole in secret. Everyone hears if the other seat was there first."""

    hole: int

    @classmethod
    def offer(cls, view):
        return [cls(hole=hole) for hole in range(12) if hole not in view[f"holes.{view.seat}"]]

    def resolve(self, table, seat):
        if self.hole in table[f"holes.{table.after(seat)}"]:
            with table.disclosing("taken"):
                table.announce("taken")
        else:
            table.set(f"holes.{seat}", [*table[f"holes.{seat}"], self.hole])
        table.set("turns", table["turns"] + 1)
        return table.ask_referee() if table["turns"] % 2 else table.ask(table.after(seat), within=10)


class Note(Action):
    listed: ClassVar[bool] = False
    hole: int

    @classmethod
    def offer(cls, view):
        return [cls(hole=hole) for hole in range(12)]

    def check(self, view):
        if self.hole not in range(12):
            raise Refused("There is no such hole.")

    def resolve(self, table, seat):
        table.set(f"note.{seat}", self.hole)


class Nod(Action):
    def resolve(self, table, seat):
        return table.ask(1, within=10) if table["turns"] < 11 else table.end()


def imagine_holes(view, random):
    mine = view[f"holes.{view.seat}"] if view.seat in view.seats else []
    free = random.sample([hole for hole in range(12) if hole not in mine], 4)
    return {"holes.0": free[:2], "holes.1": free[2:], "note.0": free[0], "note.1": free[2]}


def start_hiding(table):
    table.enter("play")
    table.ask(0, within=10)


hiding = Game(
    kind="hiding",
    title="Hiding",
    seats=[2],
    options=Watched,
    variables=[
        Variable("holes", [], per_seat=True, seen_by=["owner", "observers"]),
        Variable("note", per_seat=True, seen_by=["owner", "observers"]),
        Variable("turns", 0, seen_by="everyone"),
    ],
    setup=start_hiding,
    phases=[Phase("play", [Hide, Note], referee=Nod)],
    scores=lambda table: [len(table[f"holes.{seat}"]) for seat in table.seats],
    max_steps=20,
    away="wait",
    disclosures=["taken"],
    closed=lambda options: not options.observers,
    imagine=imagine_holes,
)
