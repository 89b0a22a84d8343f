"""Leduc poker: two players, six cards and two rounds of betting. It is small enough to be solved.

The deck has two jacks, two queens and two kings. Each player puts 1 chip in the pot and gets one card. After a round of
betting, one card is turned up for both, and there is a second round. The first player opens both rounds.

To call is to match the other's bet, or to check if there is none. A raise adds 2 chips in the first round and 4 in the
second, and a round has at most two raises. Facing a raise, you may fold and lose what you have paid.

If nobody folds, a card that pairs the open one wins, and otherwise the higher card. Equal cards share the pot.
"""

from typing import Self

from facedown.kit import BOX, Action, Deck, Game, Phase, Stack, Table, Variable, View, rank

CARDS = Deck("cards", ["JH", "JS", "QH", "QS", "KH", "KS"])
MOST_RAISES = 2


def setup(table: Table) -> None:
    table.move_all(BOX).to("deck")
    table.shuffle("deck")
    for seat in table.seats:
        table.move("deck").to(f"hand.{seat}")
    table.enter("betting")
    table.ask(0)


class Fold(Action):
    @classmethod
    def offer(cls, view: View) -> list[Self]:
        return [cls()] if view["raises"] else []

    def resolve(self, table: Table, seat: int) -> None:
        table.announce("fold", "{seat} folds.", seat=seat)
        pay(table, winner=1 - seat)


class Call(Action):
    def resolve(self, table: Table, seat: int) -> None:
        table.announce("call", "{seat} calls." if table["raises"] else "{seat} checks.", seat=seat)
        table.set(f"paid.{seat}", table[f"paid.{1 - seat}"])
        if seat == 0 and not table["raises"]:
            table.ask(1)
        elif table.count("board"):
            show_down(table)
        else:
            table.move("deck").to("board")
            table.set("raises", 0)
            table.ask(0)


class Raise(Action):
    @classmethod
    def offer(cls, view: View) -> list[Self]:
        return [cls()] if view["raises"] < MOST_RAISES else []

    def resolve(self, table: Table, seat: int) -> None:
        table.set(f"paid.{seat}", table[f"paid.{1 - seat}"] + (4 if table.count("board") else 2))
        table.set("raises", table["raises"] + 1)
        table.announce("raise", "{seat} raises to {paid}.", seat=seat, paid=table[f"paid.{seat}"])
        table.ask(1 - seat)


def show_down(table: Table) -> None:
    ranks = [rank(table.top(f"hand.{seat}")) for seat in table.seats]
    hands = [(each == rank(table.top("board")), each) for each in ranks]
    for seat in table.seats:
        table.turn(f"hand.{seat}", "up")
    return table.end() if hands[0] == hands[1] else pay(table, winner=hands.index(max(hands)))


def pay(table: Table, winner: int) -> None:
    won = table[f"paid.{1 - winner}"]
    table.set(f"won.{winner}", won)
    table.set(f"won.{1 - winner}", -won)
    table.end()


leduc = Game(
    kind="leduc",
    title="Leduc poker",
    text=__doc__,
    seats=[2],
    decks=[CARDS],
    stacks=[
        Stack("deck", everyone="count"),
        Stack("board", everyone="faces"),
        Stack("hand", per_seat=True, owner="faces", everyone="count"),
    ],
    variables=[
        Variable("paid", 1, per_seat=True, seen_by="everyone"),
        Variable("won", 0, per_seat=True, seen_by="everyone"),
        Variable("raises", 0, seen_by="everyone"),
    ],
    setup=setup,
    phases=[Phase("betting", [Fold, Call, Raise])],
    scores=lambda table: [table[f"won.{seat}"] for seat in table.seats],
    max_steps=9,
)
