"""Four players try not to take hearts, or the queen of spades. The fewest points win.

Everyone gets 13 cards, and passes three of them: in the first deal to the player on the left, in the second to the
right, and in the third across. In the fourth deal nobody passes, and then that order starts again. You see what you are
given once everyone has chosen.

Then each player in turn plays one card, and those four cards are a trick. To play the first of them is to lead, and the
2♣ leads the first trick. The others must follow suit: play a card of the same suit as the first, which is clubs ♣,
diamonds ♦, spades ♠ or hearts ♥. If you have none, play any card. Whoever played the highest card of the first card's
suit takes the trick, and leads the next. Cards rank from 2 up to 10, then jack (J), queen (Q), king (K) and ace (A).

Each heart that you take costs 1 point, and the Q♠ costs 13. But if you take all 26 points, which is called shooting the
moon, you get none and everybody else gets 26.

Two limits hold unless you have no other card. You may not play a heart or the Q♠ to the first trick. And you may not
lead a heart until hearts are broken, which is when somebody has played one; the Q♠ does not count for that.

The game ends after the deal in which somebody reaches the target, usually 100. Players who tie for the fewest points
all win.
"""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Self

from pydantic import Field

from facedown.kit import (
    BOX,
    PLAYING_CARDS,
    Action,
    Cards,
    Disclosure,
    Form,
    Game,
    Look,
    Options,
    Phase,
    Refused,
    Stack,
    Table,
    Variable,
    View,
    rank,
    suit,
)

HAND_SIZE = 13
ALL_POINTS = 26
SUITS = {"C": "clubs", "D": "diamonds", "S": "spades", "H": "hearts"}
"""In the order in which a hand is sorted, so that black and red alternate."""
ORDER = [card for letter in SUITS for card in PLAYING_CARDS.faces if suit(card) == letter]
PASSES = [(1, "to the next player"), (3, "to the player before"), (2, "across"), (0, "")]
"""For each of four deals: how many seats further the passed cards go, and that in words."""


class HeartsOptions(Options):
    target: int = Field(100, ge=0, le=500, title="Target", description="Points that end the game. 0 plays one deal.")


def points(cards: Iterable[str]) -> int:
    return sum(13 if card == "QS" else suit(card) == "H" for card in cards)


def in_order(cards: Iterable[str]) -> list[str]:
    return sorted(cards, key=ORDER.index)


def trick(view: View) -> list[str]:
    """Returns the cards of the present trick, in the order in which they were played."""
    leader = view["leader"] or 0
    return [card for step in view.seats for card in view.faces(f"trick.{(leader + step) % 4}")]


def highest(cards: list[str]) -> str:
    """Returns the card that takes a trick."""
    return max((card for card in cards if suit(card) == suit(cards[0])), key=rank)


def deal(table: Table) -> None:
    distance, direction = PASSES[table["deal"] % 4]
    table.set("deal", table["deal"] + 1)
    table.set("pass_distance", distance)
    table.set("hearts_broken", False)
    passing = f"Pass three cards {direction}." if distance else "Nobody passes."
    table.announce("deal", "Deal {number}. " + passing, number=table["deal"], distance=distance)
    for stack in (BOX, *(f"won.{seat}" for seat in table.seats)):
        table.move_all(stack).to("deck")
    table.shuffle("deck")
    for seat in table.seats:
        table.set(f"voids.{seat}", [])
        table.move("deck", in_order(table.faces("deck")[-HAND_SIZE:])).to(f"hand.{seat}")
    if not distance:
        return start_play(table)
    table.enter("pass")
    return table.ask(*table.seats)


class Pass(Action):
    cards: list[str]

    @classmethod
    def offer(cls, view: View) -> list[Form]:
        return [Form(cards=Cards(f"hand.{view.seat}", 3))]

    def resolve(self, table: Table, seat: int) -> None:
        table.move(f"hand.{seat}", self.cards).to(f"passed.{seat}")
        if table.active:
            return
        for giver in table.seats:
            receiver = (giver + table["pass_distance"]) % 4
            cards = table.faces(f"passed.{giver}")
            table.announce("received", "{seat} passes you {cards}.", to=[receiver], seat=giver, cards=cards)
            for card in cards:
                # Others can only count a hand, so the place at which a card goes in tells them nothing.
                at = in_order([*table.faces(f"hand.{receiver}"), card]).index(card)
                table.move(f"passed.{giver}", card).to(f"hand.{receiver}", at=at)
                table.mark(f"hand.{receiver}", at, "received", to=[receiver])
        start_play(table)


def start_play(table: Table) -> None:
    holder = next(seat for seat in table.seats if "2C" in table.faces(f"hand.{seat}"))
    table.enter("play")
    table.set("leader", table.reveal("two_of_clubs", holder, "{seat} has the 2♣, and leads it.", seat=holder))
    table.ask(table["leader"])


def limit(view: View) -> tuple[list[str], str]:
    """Returns the cards that the rules want the seat to play if it has any, and the rule in words."""
    hand, played = view.faces(f"hand.{view.seat}"), trick(view)
    if played and (following := [card for card in hand if suit(card) == suit(played[0])]):
        return following, f"You must follow suit: play one of your {SUITS[suit(played[0])]}."
    if len(hand) == HAND_SIZE and not played:
        return [card for card in hand if card == "2C"], "The 2♣ leads the first trick."
    if len(hand) == HAND_SIZE:
        return [card for card in hand if not points([card])], "You cannot play a heart or the Q♠ to the first trick."
    if not played and not view["hearts_broken"]:
        return [card for card in hand if suit(card) != "H"], "You cannot lead a heart until one has been played."
    return hand, ""


class Play(Action):
    card: str

    @classmethod
    def offer(cls, view: View) -> list[Self]:
        return [cls(card=card) for card in limit(view)[0] or view.faces(f"hand.{view.seat}")]

    def check(self, view: View) -> None:
        if self.card not in view.faces(f"hand.{view.seat}"):
            raise Refused("That card is not in your hand.")
        wanted, rule = limit(view)
        if wanted and self.card not in wanted:
            raise Refused(rule)

    def resolve(self, table: Table, seat: int) -> None:
        table.move(f"hand.{seat}", self.card).to(f"trick.{seat}")
        played = trick(table)
        if suit(self.card) != suit(played[0]):
            table.set(f"voids.{seat}", sorted({*table[f"voids.{seat}"], suit(played[0])}))
        if suit(self.card) == "H" and not table["hearts_broken"]:
            table.set("hearts_broken", True)
            table.announce("broken", "{seat} breaks hearts.", seat=seat)
        return take_trick(table, played) if len(played) == 4 else table.ask(table.after(seat))


def take_trick(table: Table, played: list[str]) -> None:
    cards = [table.top(f"trick.{seat}") for seat in table.seats]
    winner, cost = cards.index(highest(played)), points(cards)
    worth = {0: ".", 1: ", and 1 point."}.get(cost, ", and {points} points.")
    table.announce("trick", "{winner} takes the trick" + worth, winner=winner, points=cost, cards=cards)
    table.set("last_trick", {"leader": table["leader"], "winner": winner, "cards": cards})
    table.set(f"taken.{winner}", table[f"taken.{winner}"] + cost)
    table.set("leader", winner)
    for seat in table.seats:
        table.move(f"trick.{seat}").to(f"won.{winner}")
    return table.ask(winner) if table.count(f"hand.{winner}") else score_deal(table)


def score_deal(table: Table) -> None:
    costs = [table[f"taken.{seat}"] for seat in table.seats]
    table.set("leader", None)
    if ALL_POINTS in costs:
        table.announce("moon", "{seat} shoots the moon, so everybody else gets 26.", seat=costs.index(ALL_POINTS))
        costs = [ALL_POINTS - cost for cost in costs]
    for seat, cost in enumerate(costs):
        table.set(f"taken.{seat}", 0)
        table.set(f"points.{seat}", total := table[f"points.{seat}"] + cost)
        table.announce("scored", "{seat} gets {points}, and now has {total}.", seat=seat, points=cost, total=total)
    if max(table[f"points.{seat}"] for seat in table.seats) >= (target := table.options.target):
        why = f"The target of {target} was reached" if target else "The deal is over"
        return table.end(text=f"{why}, and the fewest points win.")
    return deal(table)


def pass_direction(view: View) -> str:
    return {1: "to the left", 2: "across", 3: "to the right"}[view["pass_distance"]]


def play_prompt(view: View) -> str:
    wanted, rule = limit(view)
    if wanted and len(wanted) < view.count(f"hand.{view.seat}"):
        return f"Your turn. {rule}"
    return "Your turn: play any card" if trick(view) else "Your turn: lead any card"


LOOK: Look = {
    "pictures": Path(__file__).with_name("pictures") / "hearts",
    "stacks": {
        **{name: {"place": "nowhere", "line": ""} for name in ("deck", "won")},
        "hand": {"place": "held", "sort": ORDER, "line": "", "help": "Your cards, by suit."},
        "passed": {"place": "front", "line": "{seat} has chosen three cards to pass."},
        "trick": {"place": "front", "line": "{seat} plays {cards}.", "help": "The trick: a card from each player."},
    },
    "variables": {
        "points": {"help": "The points from finished deals. The fewest win."},
        "taken": {"draw": "badge", "text": "+{value}", "colour": "red", "help": "The points taken in this deal."},
        "leader": {"draw": "seat_badge", "text": "Starts", "help": "Who leads this trick, and sets its suit."},
        "deal": {"draw": "note", "text": "Deal {value}"},
        "hearts_broken": {"draw": "badge", "colour": "red", "help": "A heart was played, so hearts may now be led."},
    },
    "marks": {"received": {"draw": "glow", "label": "passed to you", "help": "A card that was passed to you."}},
    "actions": {"pass": {"label": lambda view, _: f"Pass 3 cards {pass_direction(view)}"}},
    "phases": {
        "pass": {
            "prompt": lambda view: f"Choose 3 cards to pass {pass_direction(view)}",
            "waiting": "Still choosing cards to pass: {active}",
        },
        "play": {"prompt": play_prompt},
    },
    "lines": {
        "received": "{seat} passes you {cards}.",
        "two_of_clubs": "{seat} has the 2♣, and so leads.",
        "broken": "Hearts are broken, so they may now be led.",
        "scored": "Points for {seat}: {points} in this deal, {total} in all.",
    },
    "recap": {"title": "Last trick", "lines": ["trick", "moon"], "seats": "last_trick.cards"},
    "chart": {"title": "Points (the fewest win)", "sum": ["points", "taken"]},
    "captures": ["trick"],
    "score_unit": "point",
}

hearts = Game(
    kind="hearts",
    title="Hearts",
    text=__doc__,
    seats=[4],
    options=HeartsOptions,
    decks=[PLAYING_CARDS],
    stacks=[
        Stack("deck", everyone="count"),
        Stack("hand", per_seat=True, owner="faces", everyone="count"),
        Stack("passed", per_seat=True, owner="faces", everyone="count", layout="pile"),
        Stack("trick", per_seat=True, everyone="faces"),
        Stack("won", per_seat=True, everyone="count", label="Tricks"),
    ],
    variables=[
        Variable("points", 0, per_seat=True, seen_by="everyone"),
        Variable("taken", 0, per_seat=True, seen_by="everyone", label="Points in this deal"),
        Variable("deal", 0, seen_by="everyone"),
        Variable("hearts_broken", False, seen_by="everyone"),
        Variable("leader", seen_by="everyone"),
        *(Variable(name, seen_by="everyone", label="") for name in ("last_trick", "pass_distance")),
        Variable("voids", [], per_seat=True, seen_by="everyone", label=""),
    ],
    disclosures=[Disclosure("two_of_clubs", to="everyone", tells=int)],
    look=LOOK,
    setup=deal,
    phases=[Phase("pass", [Pass], sealed=True), Phase("play", [Play])],
    scores=lambda table: [table[f"points.{seat}"] for seat in table.seats],
    lowest_wins=True,
    # A deal takes up to 56 actions, and hands out at least 26 points among the four.
    max_steps=lambda view: 56 * (4 * view.options.target // ALL_POINTS + 1),
    fits=lambda guess, view: import_module("facedown.games.hearts_bot").fits(guess, view),
    bots={
        "easy": lambda turn: import_module("facedown.games.hearts_bot").easy(turn),
        "strong": lambda turn: import_module("facedown.games.hearts_strong.search").strong(turn),
    },
)
