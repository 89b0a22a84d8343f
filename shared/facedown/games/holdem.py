"""No-limit Texas hold'em, for play chips. Make the best five-card hand from your own two cards and five shared ones.

All bets go into the pot, which the best hand wins, or the last player who has not given up. Each hand begins with two
forced bets, the small blind (SB) and the big blind (BB). They are paid by the two players after the dealer's button
(D), which moves on with every hand; of only two players, the dealer pays the small one.

There are four rounds of betting: when you have your cards, and after three, four and five shared cards. To stay in,
match the highest bet of the round, which is to call. If you owe nothing, you can check: stay in for free. Or fold: give
up this hand, and what you have bet. Or raise: bet more, by at least the big blind and the largest raise of this round.

To bet all your chips is to go all in, which you may do with too few for a call or a full raise. Less than a full raise
lets nobody who has acted raise again. From each rival you can win only as much as you put in. What they bet beyond that
goes into a side pot, which only they can win.

Cards rank from 2 up to 10, then jack (J), queen (Q), king (K) and ace (A). Each is of one suit: ♣, ♦, ♥ or ♠. Between
two hands of a sort, the higher cards win, and equal hands share the pot. The hands, from the best down:
1. Straight flush: five in a row of one suit, as 5♥ 6♥ 7♥ 8♥ 9♥
2. Four of a kind, as 9♣ 9♦ 9♥ 9♠
3. Full house: three of a kind and a pair, as K♣ K♦ K♠ 4♥ 4♠
4. Flush: five of one suit, as 2♠ 6♠ 9♠ J♠ A♠
5. Straight: five in a row, as 8♦ 9♣ 10♥ J♠ Q♦. An ace can also start A-2-3-4-5
6. Three of a kind, as 7♣ 7♦ 7♠
7. Two pair, as J♥ J♠ 3♣ 3♦
8. A pair, as Q♣ Q♥
9. High card: none of these, so your highest card counts

Without chips you are out. After the final hand, the most chips win. During play, only those who stay in to the end of a
hand show their cards. All cards, even folded ones, become public when the whole game is over, in its replay."""

from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from typing import Self

from pydantic import Field, model_validator

from facedown import kit
from facedown.kit import BOX, PLAYING_CARDS, Action, Form, Number, Refused, Stack, Table, Variable, View, rank, suit

RANKS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace"]
HANDS = ["High card, {}", "A pair of {}s", "Two pair, {}s and {}s", "Three {}s", "Straight, {} high", "Flush, {} high"]
HANDS += ["Full house, {}s over {}s", "Four {}s", "Straight flush, {} high"]
RAISES = ["Min", "½ pot", "Pot", "All in"]


class HoldemOptions(kit.Options):
    chips: int = Field(1000, ge=2, le=1_000_000, title="Chips")
    big_blind: int = Field(20, ge=2, multiple_of=2, title="Big blind")
    double_every: int = Field(10, ge=0, title="Hands until the blinds double", description="0 for never")
    hands: int = Field(100, ge=1, le=500, title="Hands")

    @model_validator(mode="after")
    def chips_cover_the_big_blind(self) -> Self:
        if self.chips < self.big_blind:
            raise ValueError(f"Each seat needs at least the big blind, {self.big_blind:,}, in chips.")
        return self


def best_hand(cards: Sequence[str]) -> tuple[int, list[int], str]:
    """Returns the best five cards' position in `HANDS`, the ranks that break a tie, and the hand's name."""
    ranks, suits = sorted(map(rank, cards), reverse=True), "".join(map(suit, cards))
    common = max("CDHS", key=suits.count)
    flush = suits.count(common) >= 5 and sorted((rank(card) for card in cards if suit(card) == common), reverse=True)
    by_count = sorted(dict.fromkeys(ranks), key=ranks.count, reverse=True)
    shape = ranks.count(by_count[0]), ranks.count(by_count[1])
    if flush and (row := straight(flush)):
        kind, best = 8, row
    elif shape >= (3, 2):
        kind, best = (7, [by_count[0], max(by_count[1:])]) if shape[0] == 4 else (6, by_count[:2])
    elif flush or (row := straight(ranks)):
        kind, best = (5, flush[:5]) if flush else (4, row)
    elif shape == (2, 2):
        kind, best = 2, [*by_count[:2], max(by_count[2:])]
    else:
        kind, best = {1: 0, 2: 1, 3: 3}[shape[0]], by_count[: 6 - shape[0]]
    return kind, best, HANDS[kind].format(RANKS[best[0] - 2], RANKS[best[1] - 2]).replace("sixs", "sixes")


def straight(ranks: list[int]) -> list[int]:
    """Returns the highest five in a row, if there are any, of ranks that are sorted from the highest down."""
    row = [*dict.fromkeys(ranks), *[1] * (ranks[0] == 14)]
    return next((row[at : at + 5] for at in range(len(row) - 4) if row[at] - row[at + 4] == 4), [])


def in_hand(view: View, after: int) -> list[int]:
    """Returns the seats that have not folded, in order of play from the one `after` a seat."""
    return [seat for seat in (*view.seats[after + 1 :], *view.seats[: after + 1]) if view.count(f"hole.{seat}")]


def by_seat(view: View, variable: str) -> list[int]:
    return [view[f"{variable}.{seat}"] for seat in view.seats]


def owed(view: View) -> int:
    return int(min(view["high_bet"] - view[f"bet.{view.seat}"], view[f"chips.{view.seat}"]))


def all_in_bet(view: View, seat: int) -> int:
    return int(view[f"bet.{seat}"] + view[f"chips.{seat}"])


def update(table: Table, values: Mapping[str, object]) -> None:
    for variable, value in values.items():
        if table[variable] != value:
            table.set(variable, value)


def bet(table: Table, seat: int, to: int, name: str, words: str) -> None:
    """Brings a seat's bet on this street to an amount, or as near as its chips allow."""
    chips, before = table[f"chips.{seat}"], table[f"bet.{seat}"]
    amount = min(to - before, chips)
    table.set(f"chips.{seat}", chips - amount)
    table.set(f"bet.{seat}", before + amount)
    table.set(f"paid.{seat}", table[f"paid.{seat}"] + amount)
    if table[f"all_in.{seat}"] != (is_all_in := amount == chips):
        table.set(f"all_in.{seat}", is_all_in)
    text = "{seat} " + words + (", and is all in." if is_all_in else ".")
    table.announce(name, text, seat=seat, chips=abs(amount), bet=before + amount)


def setup(table: Table) -> None:
    update(table, {f"chips.{seat}": table.options.chips for seat in table.seats})
    table.set("hands", table.options.hands)
    table.enter("betting")
    play_on(table, start_hand(table))


def start_hand(table: Table) -> int:
    """Moves the button, deals, and posts the blinds. Returns the seat of the big blind."""
    options, played = table.options, table["hand_number"]
    button = table.after(table["button"]) if played else 0
    doublings = played // options.double_every if options.double_every else 0
    # Once the small blind is all the chips there are, doubling it would only make numbers too large for clients.
    blind = min(options.big_blind * 2**doublings, 2 * options.chips * len(table.seats))
    update(table, {"hand_number": played + 1, "button": button, "big_blind": blind})
    table.announce("hand", "Hand {number}: {seat} has the button.", number=played + 1, seat=button)
    for stack in (BOX, "board", "muck", *(f"hole.{seat}" for seat in table.seats)):
        if table.count(stack):
            table.move_all(stack).to("deck")
    table.shuffle("deck")
    for seat in table.still_in:
        table.move("deck", 2).to(f"hole.{seat}")
    update(table, {"high_bet": blind, "full_raise": blind, "acted_at": [None] * len(table.seats)})
    small = button if len(table.still_in) == 2 else table.after(button)
    big = table.after(small)
    update(table, {"small_blind_seat": small, "big_blind_seat": big})
    bet(table, small, blind // 2, "blind", "posts the small blind, {chips}")
    bet(table, big, blind, "blind", "posts the big blind, {chips}")
    return big


def must_act(table: Table, seat: int) -> bool:
    if not table[f"chips.{seat}"] or table["acted_at"][seat] == table["high_bet"]:
        return False
    for rival in table.seats:
        can_answer = rival != seat and (table[f"chips.{rival}"] or table[f"bet.{rival}"] > table[f"bet.{seat}"])
        if can_answer and table.count(f"hole.{rival}"):
            return True
    return False


def end_turn(table: Table, seat: int) -> None:
    table.set(("acted_at", seat), table["high_bet"])
    play_on(table, seat)


def play_on(table: Table, last: int) -> None:
    """Asks the next seat after `last` that has a choice. Streets, and even whole hands, can go by before one has."""
    while True:
        for seat in (left := in_hand(table, last)):
            if must_act(table, seat):
                return table.ask(seat)
        collect_bets(table)
        if len(left) > 1 and table.count("board") < 5:
            table.move("deck", 1 if table.count("board") else 3).to("board")
            update(table, {"high_bet": 0, "full_raise": table["big_blind"], "acted_at": [None] * len(table.seats)})
            last = table["button"]
            continue
        end_hand(table)
        if len(table.still_in) == 1:
            return table.end(text="One player has won all the chips.")
        if table["hand_number"] == table.options.hands:
            return table.end(text="The final hand has been played, and the most chips win.")
        last = start_hand(table)


def collect_bets(table: Table) -> None:
    *_, (matched, _), (highest, seat) = sorted([(table[f"bet.{seat}"], seat) for seat in table.seats])
    if not highest:
        return
    if highest > matched:
        bet(table, seat, matched, "returned", "takes back {chips}, which nobody matched")
    update(table, {"pot": sum(by_seat(table, "paid")), "pots": [chips for chips, _ in pots(table)]})
    update(table, {f"bet.{seat}": 0 for seat in table.seats})


def pots(table: Table) -> Iterator[tuple[int, list[int]]]:
    """Yields the chips in each pot, and the seats that can win it."""
    left, paid = in_hand(table, table["button"]), by_seat(table, "paid")
    # Each amount that a seat in the hand has paid closes a pot, which takes that slice of what every seat paid.
    for low, high in pairwise([0, *sorted({paid[seat] for seat in left})]):
        yield sum(min(each, high) - min(each, low) for each in paid), [seat for seat in left if paid[seat] >= high]


def end_hand(table: Table) -> None:
    left, board, paid = in_hand(table, table["button"]), table.faces("board"), by_seat(table, "paid")
    shown = {seat: table.faces(f"hole.{seat}") for seat in left if len(left) > 1}
    hands = {seat: best_hand(cards + board) for seat, cards in shown.items()}
    for seat, (_, _, name) in hands.items():
        table.turn_all(f"hole.{seat}", "up")
        table.announce("shown", "{seat} shows: {hand}.", seat=seat, cards=shown[seat], hand=name)
    for number, (pot, entitled) in enumerate(pots(table)):
        winners = [seat for seat in entitled if not hands or hands[seat] == max(hands[each] for each in entitled)]
        share, odd = divmod(pot, len(winners))
        for place, seat in enumerate(winners):
            table.set(f"chips.{seat}", table[f"chips.{seat}"] + (won := share + (place < odd)))
            text = "{seat} wins {chips}" + " from side pot {pot}" * bool(number) + (": {hand}." if hands else ".")
            table.announce("won", text, seat=seat, chips=won, pot=number, hand=hands[seat][2] if hands else None)
    for seat in table.seats:
        update(table, {f"paid.{seat}": 0, f"folded.{seat}": False, f"all_in.{seat}": False})
    update(table, {"pot": 0, "pots": []})
    cards, chips = [shown.get(seat) for seat in table.seats], by_seat(table, "chips")
    table.set("last_hand", {"number": table["hand_number"], "board": board, "shown": cards, "chips": chips})
    # A seat without chips has paid in all that it began the hand with.
    for amount in sorted(set(paid)):
        table.knock_out(*(seat for seat in left if not chips[seat] and paid[seat] == amount))


def why_not(action: type[Action], view: View) -> str | None:
    if action is Check:
        return f"You cannot check, as there is {due:,} to call." if (due := owed(view)) else None
    if action is not Raise:
        return None if owed(view) else "There is nothing to call, so you can check."
    high, acted_at = view["high_bet"], view["acted_at"][view.seat]
    if all_in_bet(view, view.seat) <= high:
        return "You have too few chips to raise."
    if acted_at is not None and high - acted_at < view["full_raise"]:
        return "You cannot raise again, as the bet has grown by less than a full raise since you acted."
    for rival in view.seats:
        if rival != view.seat and view.count(f"hole.{rival}") and all_in_bet(view, rival) > high:
            return None
    return "Nobody else has the chips to answer a raise."


def usual_raises(view: View) -> list[int]:
    """Returns the amounts in `RAISES`. Half the pot and the pot may be less than the least, or more than all in."""
    high, most, pot = view["high_bet"], all_in_bet(view, view.seat), sum(by_seat(view, "paid")) + owed(view)
    return [min(high + view["full_raise"], most), high + pot // 2, high + pot, most]


class Decision(Action):
    @classmethod
    def offer(cls, view: View) -> list[Self | Form]:
        return [] if why_not(cls, view) else [cls()]

    def check(self, view: View) -> None:
        if reason := why_not(type(self), view):
            raise Refused(reason)


class Check(Decision):
    def resolve(self, table: Table, seat: int) -> None:
        table.announce("check", "{seat} checks.", seat=seat)
        end_turn(table, seat)


class Fold(Decision):
    def resolve(self, table: Table, seat: int) -> None:
        table.move_all(f"hole.{seat}").to("muck")
        table.set(f"folded.{seat}", True)
        table.announce("fold", "{seat} folds.", seat=seat)
        end_turn(table, seat)


class Call(Decision):
    def resolve(self, table: Table, seat: int) -> None:
        bet(table, seat, table["high_bet"], "call", "calls {chips}")
        end_turn(table, seat)


class Raise(Decision):
    to: int

    @classmethod
    def offer(cls, view: View) -> list[Self | Form]:
        if why_not(cls, view):
            return []
        amounts = usual_raises(view)
        return [Form(to=Number(amounts[0], amounts[-1], suggest=amounts))]

    def resolve(self, table: Table, seat: int) -> None:
        bet(table, seat, self.to, "raise", "raises to {bet}" if table["high_bet"] else "bets {bet}")
        update(table, {"high_bet": self.to, "full_raise": max(table["full_raise"], self.to - table["high_bet"])})
        end_turn(table, seat)


def prompt(view: View) -> str:
    cards = view.faces(f"hole.{view.seat}") + view.faces("board")
    holding = f" Your hand: {best_hand(cards)[2].lower()}." if len(cards) >= 5 else ""
    if owed(view):
        return f"Your turn: {owed(view):,} to stay in.{holding}"
    return f"Your turn: check or {'raise' if view['high_bet'] else 'bet'}.{holding}"


def call_label(view: View, _: Call) -> str:
    return f"Call {owed(view):,}" + (", all in" if owed(view) == view[f"chips.{view.seat}"] else "")


LOOK: kit.Look = {
    "pictures": Path(__file__).with_name("pictures") / "holdem",
    "stacks": {
        **{name: {"place": "nowhere"} for name in ("deck", "muck")},
        "board": {"slots": 5, "line": "The middle gets {cards}.", "help": "Up to five cards that everybody shares."},
        "hole": {"place": "held", "line": "", "help": "Your own two cards, which only you see."},
    },
    "variables": {
        "chips": {"symbol": "◉", "help": "The chips that a player has left."},
        "bet": {"draw": "chips", "help": "What a player has bet in this round. To stay in, match the highest bet."},
        "pots": {"draw": "chips", "labels": ["Pot", "Side pot"], "help": "The bets of earlier rounds."},
        "button": {"draw": "seat_badge", "text": "D", "colour": "white", "help": "The dealer, who bets last."},
        "small_blind_seat": {"draw": "seat_badge", "text": "SB", "colour": "blue", "help": "The small forced bet."},
        "big_blind_seat": {"draw": "seat_badge", "text": "BB", "colour": "orange", "help": "The big forced bet."},
        "folded": {"draw": "badge", "colour": "black", "dims": True, "help": "This player has given up the hand."},
        "all_in": {"draw": "badge", "colour": "red", "help": "This player has bet all their chips."},
        "hand_number": {"draw": "note", "text": "Hand {value} of {hands} · Big blind {big_blind}"},
    },
    "actions": {
        "check": {"tone": "main"},
        "fold": {"tone": "plain"},
        "call": {"tone": "main", "label": call_label},
        "raise": {
            "label": lambda view, action: f"{'Raise to' if view['high_bet'] else 'Bet'} {action.to:,}",
            "suggestion": lambda view, action: dict(zip(usual_raises(view), RAISES, strict=True)).get(action.to),
            "barred": lambda view: why_not(Raise, view),
            "fields": {"to": {"label": "Your whole bet"}},
        },
    },
    "phases": {"betting": {"prompt": prompt}},
    "lines": {"hand": "Hand {number}: {seat} is the dealer.", "shown": "{seat} shows {cards}: {hand}."},
    "recap": {"title": "Last hand", "lines": ["won"], "cards": "last_hand.board", "seats": "last_hand.shown"},
    "chart": {"title": "Chips", "sum": ["chips", "paid"]},
    "captures": ["won"],
    "score_unit": "chip",
    "talk": {"phrases": ["Nice hand", "So close", "Bluffing?", "Good game"]},
}

holdem = kit.Game(
    kind="holdem",
    title="Hold’em",
    text=__doc__,
    seats=range(2, 10),
    options=HoldemOptions,
    decks=[PLAYING_CARDS],
    stacks=[
        Stack("deck", everyone="count"),
        Stack("muck", everyone="count", label="Folded cards"),
        Stack("board", everyone="faces", label=""),
        Stack("hole", per_seat=True, owner="faces", everyone="order", label="Cards"),
    ],
    variables=[
        *(Variable(name, 0, per_seat=True, seen_by="everyone") for name in ("chips", "bet")),
        *(Variable(name, False, per_seat=True, seen_by="everyone") for name in ("folded", "all_in")),
        Variable("paid", 0, per_seat=True, seen_by="everyone", label=""),
        Variable("hand_number", 0, seen_by="everyone"),
        Variable("pots", [], seen_by="everyone"),
        Variable("button", 0, seen_by="everyone", label="Dealer"),
        Variable("small_blind_seat", seen_by="everyone", label="Small blind"),
        Variable("big_blind_seat", seen_by="everyone", label="Big blind"),
        *(Variable(name, 0, seen_by="everyone", label="") for name in ("pot", "big_blind", "hands")),
        *(Variable(name, seen_by="everyone", label="") for name in ("full_raise", "acted_at", "high_bet", "last_hand")),
    ],
    look=LOOK,
    setup=setup,
    phases=[kit.Phase("betting", [Check, Fold, Call, Raise])],
    # If the game stops in the middle of a hand, each seat has back what it has paid in.
    scores=lambda table: [table[f"chips.{seat}"] + table[f"paid.{seat}"] for seat in table.seats],
    # A seat acts once a street and once after each raise, and a raise is by a chip or more.
    max_steps=lambda view: view.options.hands * len(view.seats) * (4 + view.options.chips * len(view.seats)),
    bots={
        "easy": lambda turn: import_module("facedown.games.holdem_bot").easy(turn),
        "strong": lambda turn: import_module("facedown.games.holdem_strong.decision").strong(turn),
    },
    warm_up=lambda: import_module("facedown.games.holdem_strong.decision").warm_up(),
)
