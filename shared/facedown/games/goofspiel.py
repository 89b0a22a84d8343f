"""Outguess the others in 13 secret auctions. Each player holds one suit, from ace (1) to king (13).

Each round a diamond is turned up as the prize, and everyone spends a card on a bid: their lowest, if time runs out.
The highest bid scores the prize's value; if the highest bids tie, nobody does. The most points win."""

from importlib import import_module
from pathlib import Path

from pydantic import Field

from facedown.kit import BOX, PLAYING_CARDS, Action, Game, Options, Phase, Refused, Stack, Table, Variable, View, rank


class GoofspielOptions(Options):
    bid_seconds: float = Field(30, gt=0, le=3600, title="Seconds to bid")


def value(card: str) -> int:
    return 1 if rank(card) == 14 else rank(card)


def setup(table: Table) -> None:
    for letter, stack in zip("DSHC", ["prizes", *(f"hand.{seat}" for seat in table.seats)], strict=False):
        table.move(BOX, sorted((card for card in PLAYING_CARDS.faces if card[-1] == letter), key=value)).to(stack)
    table.shuffle("prizes")
    table.enter("bidding")
    start_round(table)


def start_round(table: Table) -> None:
    table.move("prizes").to("prize")
    table.ask(*table.seats, within=table.options.bid_seconds)


class Bid(Action):
    card: str

    @classmethod
    def offer(cls, view: View) -> list["Bid"]:
        return [cls(card=card) for card in sorted(view.faces(f"hand.{view.seat}"), key=value)]

    def check(self, view: View) -> None:
        if self.card not in view.faces(f"hand.{view.seat}"):
            raise Refused("That card is not in your hand.")

    def resolve(self, table: Table, seat: int) -> None:
        table.move(f"hand.{seat}", self.card).to(f"bid.{seat}")
        if table.active:
            return None
        for each in table.seats:
            table.move(f"bid.{each}").to(f"spent.{each}")
        bids = [value(table.top(f"spent.{each}")) for each in table.seats]
        winner = bids.index(best := max(bids))
        if bids.count(best) > 1:
            table.announce("tied", "The highest bids tie at {bid}, so nobody takes the prize.", bid=best)
            table.move("prize").to("unclaimed")
        else:
            table.announce("won", "{seat} takes the prize with a bid of {bid}.", seat=winner, bid=best)
            table.set(f"points.{winner}", table[f"points.{winner}"] + value(table.top("prize")))
            table.move("prize").to(f"won.{winner}")
        return start_round(table) if table.count("prizes") else table.end()


goofspiel = Game(
    kind="goofspiel",
    title="Goofspiel",
    text=__doc__,
    seats=[2, 3],
    options=GoofspielOptions,
    decks=[PLAYING_CARDS],
    stacks=[
        Stack("prizes", everyone="count"),
        *(Stack(name, everyone="faces") for name in ("prize", "unclaimed")),
        *(Stack(name, per_seat=True, owner="faces", everyone="count") for name in ("hand", "bid")),
        *(Stack(name, per_seat=True, everyone="faces") for name in ("spent", "won")),
    ],
    variables=[Variable("points", 0, per_seat=True, seen_by="everyone")],
    look={
        "pictures": Path(__file__).with_name("pictures") / "goofspiel",
        "stacks": {
            "prizes": {"help": "The prizes that are still to come."},
            "prize": {
                "line": "The next prize is {cards}.",
                "help": "This round’s prize. An ace is worth 1, a king 13.",
            },
            "unclaimed": {"place": "side", "spent": True, "help": "Prizes that nobody got, because bids tied."},
            "hand": {"place": "held", "help": "The cards that you can still bid."},
            "bid": {"place": "front", "line": "{seat} has bid.", "help": "A bid stays secret until all have bid."},
            "spent": {"place": "held", "line": "{seat}’s bid: {cards}.", "help": "The cards that a player has used."},
            "won": {"place": "nowhere", "line": ""},
        },
        "phases": {"bidding": {"prompt": "Bid a card for the {prize}", "waiting": "Still to bid: {active}"}},
        "lines": {
            "won": "{seat} takes the {prize} with a bid of {bid}.",
            "tied": "The highest bids tie at {bid}, so nobody takes the {prize}.",
        },
        "recap": {"lines": ["won", "tied"]},
        "score_unit": "point",
    },
    setup=setup,
    phases=[Phase("bidding", [Bid], sealed=True)],
    scores=lambda table: [table[f"points.{seat}"] for seat in table.seats],
    max_steps=39,
    bots={
        "easy": lambda t: min(Bid.offer(t.view), key=lambda bid: abs(value(bid.card) - value(t.view.top("prize")))),
        "strong": lambda t: import_module("facedown.games.goofspiel_bot").strong(t),
    },
)
