"""Match the top card to take the pile; match a lone card for a Zing. Two play, or four in two partnerships, with
partners opposite. Partners share their winnings and their score, but not their hands.

Everyone gets four cards, and four more start the pile. The stock's bottom card is shown, and a jack that would start
on top of the pile goes under the stock. When all hands are empty, everyone gets four more.

On your turn, play any card. If it has the rank of the top card, or is a jack, you take the whole pile. Otherwise, or
if there is no pile, it stays on top.

Taking a lone card with one of the same rank is a Zing, worth 10 points. A jack on a lone jack is worth 20; a jack on
any other lone card takes it, but is no Zing.

When the cards run out, the side that took last gets what is left. Each 10, jack, queen, king and ace counts 1, but the
10♦ counts 2, and the 2♣ counts 1. The side with more cards gets 3. Then add the Zings.

The deal moves on until a side has reached the target, usually 101, and is ahead.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Self

from pydantic import Field

from facedown.kit import BOX, PLAYING_CARDS, Action, Game, Options, Phase, Refused, Stack, Table, Variable, View, rank

JACK = 11
SIDES = (0, 1)


class ZingOptions(Options):
    target: int = Field(101, ge=0, le=1001, title="Target", description="Points to win. 0 plays a single deal.")


def points(cards: Iterable[str]) -> int:
    return sum({"10D": 2, "2C": 1}.get(card, int(rank(card) >= 10)) for card in cards)


def captures(card: str, pile: Sequence[str]) -> bool:
    return bool(pile) and rank(card) in (rank(pile[-1]), JACK)


def zing_points(card: str, pile: Sequence[str]) -> int:
    return _marker_points(card) if len(pile) == 1 and rank(card) == rank(pile[0]) else 0


def _marker_points(card: str) -> int:
    return 20 if rank(card) == JACK else 10


def setup(table: Table) -> None:
    table.move_all(BOX).to("stock")
    table.enter("play")
    start_deal(table)


def start_deal(table: Table) -> None:
    table.announce("deal", number=len(table["sheet"]) + 1, seat=table["dealer"])
    table.shuffle("stock")
    open_deal(table)


def open_deal(table: Table) -> None:
    deal_hands(table)
    table.turn("stock", "peek", at=0)
    table.move("stock", 4).to("pile")
    while rank(table.top("pile")) == JACK:
        table.announce("jack", card=table.top("pile"))
        table.move("pile").peeking().under("stock")
        table.move("stock").to("pile")
    table.ask(table.after(table["dealer"]))


def deal_hands(table: Table) -> None:
    seat = table["dealer"]
    for _ in range(2 * len(table.seats)):
        seat = table.after(seat)
        table.move("stock", 2).to(f"hand.{seat}")


class Play(Action):
    card: str

    @classmethod
    def offer(cls, view: View) -> Iterable[Self]:
        return [cls(card=card) for card in view.faces(f"hand.{view.seat}")]

    def check(self, view: View) -> None:
        if self.card not in view.faces(f"hand.{view.seat}"):
            raise Refused("That card is not in your hand.")

    def resolve(self, table: Table, seat: int) -> None:
        pile, side = table.faces("pile"), seat % 2
        took = len(pile) + 1 if captures(self.card, pile) else 0
        play: dict[str, Any] = {"seat": seat, "card": self.card, "took": took, "zing": zing_points(self.card, pile)}
        table.move(f"hand.{seat}", self.card).to("pile")
        table.set("last_play", play)
        table.announce("play", **play)
        if play["zing"]:
            table.move("pile").peeking().to(f"won.{side}")
        if took:
            table.move_all("pile").to(f"won.{side}")
            table.set("last_capture", side)

        if not any(table.count(f"hand.{each}") for each in table.seats):
            if not table.count("stock"):
                return finish_deal(table)
            deal_hands(table)
        return table.ask(table.after(seat))


def finish_deal(table: Table) -> None:
    if table.count("pile") and table["last_capture"] is not None:
        table.announce("leftovers", side=table["last_capture"], cards=table.count("pile"))
        table.move_all("pile").to(f"won.{table['last_capture']}")

    line = [reckon(table, side) for side in SIDES]
    for side in SIDES:
        table.turn(f"won.{side}", "up", table.count(f"won.{side}"))
    score = [table["score"][side] + line[side]["total"] for side in SIDES]
    table.set("laid_open", [sorted(table.faces(f"won.{side}"), key=_dearest_first) for side in SIDES])
    table.set(("sheet", len(table["sheet"])), line)
    table.set("score", score)
    table.announce("scored", number=len(table["sheet"]), totals=[each["total"] for each in line])

    target = table.options.target
    if target == 0 or (max(score) >= target and score[0] != score[1]):
        return table.end()
    for stack in ("won.0", "won.1", "pile"):
        table.move_all(stack).to("stock")
    table.set("last_capture", None)
    table.set("dealer", table.after(table["dealer"]))
    return start_deal(table)


def reckon(table: Table, side: int) -> dict[str, int]:
    """One side's half of a line on the score sheet."""
    won = table.faces(f"won.{side}")
    markers = [card.face for card in table.cards(f"won.{side}") if card and card.face and card.side == "peek"]
    earned = {
        "points": points(won),
        "majority": 3 if len(won) > table.count(f"won.{1 - side}") else 0,
        "zings": sum(map(_marker_points, markers)),
    }
    return {"cards": len(won), **earned, "total": sum(earned.values())}


def _dearest_first(card: str) -> tuple[int, int]:
    return -points([card]), -rank(card)


def longest_match(view: View) -> int:
    # The leader averages at least 11 points a deal. The 20 further deals are for breaking ties.
    return 48 * (view.options.target // 11 + 21 if view.options.target else 1)


zing = Game(
    kind="zing",
    title="Zing",
    text=__doc__,
    seats=[2, 4],
    teams=2,
    options=ZingOptions,
    decks=[PLAYING_CARDS],
    stacks=[
        Stack("stock", everyone="count"),
        Stack("pile", everyone="faces"),
        Stack("hand", per_seat=True, owner="faces", everyone="order"),
        *(Stack(f"won.{side}", everyone="count") for side in SIDES),
    ],
    variables=[
        Variable("dealer", 0, seen_by="everyone"),
        Variable("last_play", seen_by="everyone"),
        Variable("last_capture", seen_by="everyone"),
        Variable("laid_open", seen_by="everyone"),
        Variable("sheet", [], seen_by="everyone"),
        Variable("score", [0, 0], seen_by="everyone"),
    ],
    setup=setup,
    phases=[Phase("play", [Play])],
    scores=lambda table: [table["score"][seat % 2] for seat in table.seats],
    max_steps=longest_match,
    away="stand_in",
)
