"""A game with one open move of every kind. Each move only announces what the rules were sent."""

from facedown import kit
from facedown.kit import BOX, Action, Form, Refused, Table, View


class Errand(Action):
    def resolve(self, table: Table, seat: int) -> None:
        table.announce("sent", "{seat} sent {sent}", seat=seat, sent=list(self.model_dump().values()))
        table.ask(seat)


class Pay(Errand):
    amount: int

    @classmethod
    def offer(cls, view: View) -> list[Form]:
        return [Form(amount=kit.Number(10, 1000, step=5, suggest=[250]))]


class Say(Errand):
    words: str
    tone: str

    @classmethod
    def offer(cls, view: View) -> list[Form]:
        return [Form(words=kit.Text(20), tone=kit.OneOf(["softly", "loudly"]))]

    def check(self, view: View) -> None:
        if self.words == "taboo":
            raise Refused("That word is not allowed.")


class Visit(Errand):
    host: int
    guests: list[int]

    @classmethod
    def offer(cls, view: View) -> list[Form]:
        return [Form(host=kit.Seat([1, 2]), guests=kit.Seats(1, most=2))]


class Give(Errand):
    pile: str
    cards: list[str]

    @classmethod
    def offer(cls, view: View) -> list[Form]:
        return [Form(pile=pile, cards=kit.Cards("hand", count)) for pile, count in (("small", 1), ("large", 2))]


class Order(Errand):
    items: list[str]

    @classmethod
    def offer(cls, view: View) -> list[Form]:
        return [Form(items=kit.Arrangement(["tea", "jam", "egg"], 2))]


def setup(table: Table) -> None:
    table.move_all(BOX).to("hand")
    table.enter("play")
    table.ask(0)


errands = kit.Game(
    kind="errands",
    title="Errands",
    text=__doc__,
    seats=[3],
    decks=[kit.Deck("cards", ["ant", "ant", "bee"])],
    stacks=[kit.Stack("hand", everyone="faces")],
    setup=setup,
    phases=[kit.Phase("play", [Pay, Say, Visit, Give, Order])],
    max_steps=100,
)
