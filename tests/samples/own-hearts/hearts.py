"""Somebody's own Hearts, written for the first release: two players, three cards each, and the most hearts wins."""

from facedown.kit import BOX, PLAYING_CARDS, Action, Game, Phase, Stack, suit


def setup(table):
    table.move_all(BOX).to("stock")
    table.shuffle("stock")
    for seat in table.seats:
        table.move("stock", 3).to(f"hand.{seat}")
    table.enter("play")
    table.ask(0)


class Play(Action):
    card: str

    @classmethod
    def offer(cls, view):
        return [cls(card=card) for card in view.faces(f"hand.{view.seat}")]

    def resolve(self, table, seat):
        table.move(f"hand.{seat}", self.card).to(f"taken.{seat}")
        return table.ask(table.after(seat)) if table.count("hand.1") else table.end()


game = Game(
    kind="hearts",
    title="Hearts",
    text=__doc__,
    seats=[2],
    decks=[PLAYING_CARDS],
    stacks=[
        Stack("stock", everyone="count"),
        Stack("hand", per_seat=True, owner="faces", everyone="count"),
        Stack("taken", per_seat=True, everyone="faces"),
    ],
    setup=setup,
    phases=[Phase("play", [Play])],
    scores=lambda table: [sum(suit(card) == "H" for card in table.faces(f"taken.{seat}")) for seat in table.seats],
    max_steps=7,
)
