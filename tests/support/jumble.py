"""A game whose moves do anything at all to the table, so that its streams hold every kind of event and of secret."""

from contextlib import suppress
from random import Random

from facedown.kit import BOX, Action, Deck, Game, Group, Phase, RulesError, Stack, Table, Variable, View

STACKS = [
    Stack("open", everyone="faces"),
    Stack("backs", everyone="order"),
    Stack("stock", everyone="count"),
    Stack("row", everyone="order", places=4),
    Stack("vault", groups={"club": "faces"}),
    Stack("hand", per_seat=True, owner="faces", everyone="count", groups={"club": "faces"}),
]
NAMES = ["open", "backs", "stock", "row", "vault", "hand.0", "hand.1"]
CHANGES_A_MOVE = 4


def change(table: Table, random: Random) -> None:
    stack, other, at, seat = random.choice(NAMES), random.choice(NAMES), random.randrange(2), random.randrange(3)
    changes = [
        lambda: table.move(stack, at=at).to(other),
        lambda: table.move(stack).under(other),
        lambda: table.turn(stack, random.choice(["up", "down", None]), at=at),
        lambda: table.shuffle(stack),
        lambda: table.show(stack, at=at, to=[seat]),
        lambda: table.show(stack, to=[0]),
        lambda: table.mark(stack, at, "public", random.choice([None, 0, "red"])),
        lambda: table.mark(stack, at, f"own {seat}", random.choice([None, False]), to=[seat]),
        lambda: table.set(f"joined.{seat}", not table[f"joined.{seat}"]),
        lambda: table.set("password", at),
    ]
    random.choice(changes)()


class Stir(Action):
    seed: int

    @classmethod
    def offer(cls, view: View) -> list["Stir"]:
        return [cls(seed=view["moves"])]

    def resolve(self, table: Table, seat: int) -> None:
        random = Random(self.seed)
        for _ in range(CHANGES_A_MOVE):
            # A change that the kit refuses, such as a move from an empty stack, changes nothing.
            with suppress(RulesError):
                change(table, random)
        table.set("moves", self.seed + 1)
        if self.seed == 50:
            table.knock_out(2)
        table.ask(table.after(seat))


def setup(table: Table) -> None:
    table.shuffle(BOX)
    for name in NAMES:
        table.move(BOX, 3).to(name)
    table.enter("play")
    table.ask(0)


jumble = Game(
    kind="jumble",
    title="Jumble",
    seats=[3],
    decks=[Deck("letters", list("abcdefghijklmnopqrstu"))],
    stacks=STACKS,
    variables=[
        Variable("moves", 0, seen_by="everyone"),
        Variable("joined", False, per_seat=True, seen_by="owner"),
        Variable("password", 0, seen_by="club"),
    ],
    groups=[Group("club", lambda table: [seat for seat in table.seats if table[f"joined.{seat}"]])],
    setup=setup,
    phases=[Phase("play", [Stir])],
    max_steps=1000,
)
