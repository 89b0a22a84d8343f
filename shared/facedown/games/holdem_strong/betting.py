"""The betting as the bot remembers it: who did what, and in what kind of spot."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from facedown.games.holdem import by_seat, in_hand
from facedown.kit import Turn, View

_UNKNOWN_CHIPS = 10**9


class Spot(NamedTuple):
    """What a seat faces when it is asked."""

    board: int
    """How many cards the board has."""
    price: float
    """What a call costs, as a share of the pot without that bet."""
    raises: int
    """How many bets and raises this street has had."""
    dealt: int
    """How many seats were dealt in."""
    rivals: int
    behind: int
    """How many rivals have not acted on this street."""
    has_acted: bool


class Move(NamedTuple):
    seat: int
    spot: Spot
    name: str
    """Is "check", "fold", "call" or "raise"."""
    size: float = 0
    """A raise's size, where up to 1 is ordinary."""


@dataclass
class Betting:
    """One hand at one moment. The lists are by seat."""

    chips: list[int]
    paid: list[int]
    live: list[int] = field(default_factory=list)
    """The seats that have not folded. Read from a view, they are in their order of play after the flop."""
    acted: set[int] = field(default_factory=set)
    dealt: int = 0
    board: int = 0
    raises: int = 0

    @classmethod
    def in_view(cls, view: View, raises: int) -> Self:
        live = in_hand(view, view["button"])
        acted = {seat for seat in view.seats if view["acted_at"][seat] is not None}
        dealt = len(live) + sum(by_seat(view, "folded"))
        return cls(by_seat(view, "chips"), by_seat(view, "paid"), live, acted, dealt, view.count("board"), raises)

    def owed(self, seat: int) -> int:
        return min(max(self.paid) - self.paid[seat], self.chips[seat])

    def pot_up_to(self, level: int) -> int:
        """Returns the chips that a seat which has paid in this much can win."""
        return sum(min(each, level) for each in self.paid)

    def stake(self, seat: int) -> int:
        """Returns the most that a seat can still lose in this hand: its chips, or what a rival can match."""
        matched = max((self.paid[each] + self.chips[each] for each in self.live if each != seat), default=0)
        return max(0, min(self.chips[seat], matched - self.paid[seat]))

    def spot(self, seat: int) -> Spot:
        owed = self.owed(seat)
        price = owed and owed / max(1, self.pot_up_to(self.paid[seat] + owed) - owed)
        behind = sum(each != seat and each not in self.acted for each in self.live)
        return Spot(self.board, price, self.raises, self.dealt, len(self.live) - 1, behind, seat in self.acted)

    def raise_size(self, seat: int, chips: int) -> float:
        owed, stake = self.owed(seat), self.stake(seat)
        pots = (min(chips, stake) - owed) / (sum(self.paid) + owed)
        # With a short stack, going all in is the ordinary raise, although it is several times the pot.
        return pots if chips < stake else pots / (1.5 if self.board else 4.5)

    def pay(self, seat: int, chips: int) -> None:
        self.chips[seat] -= chips
        self.paid[seat] += chips

    def after(self, seat: int, chips: int) -> Self:
        """Returns the betting after a seat has checked, called or raised by putting in these chips."""
        raises = self.raises + (chips > self.owed(seat))
        later = replace(self, chips=[*self.chips], paid=[*self.paid], acted={*self.acted, seat}, raises=raises)
        later.pay(seat, chips)
        return later


def remembered_hands(turn: Turn) -> list[list[Move]]:
    """Returns the moves of each hand whose start is in the history. The present hand is always there, and last."""
    seats = len(turn.view.seats)
    hands: list[list[Move]] = []
    owner_of, holder_of = ({f"{name}.{seat}": seat for seat in range(seats)} for name in ("chips", "hole"))
    chips = [_UNKNOWN_CHIPS] * seats
    betting = Betting([*chips], [0] * seats)
    for event in turn.history:
        if event["type"] == "set":
            if (name := event["path"][0]) in owner_of:
                chips[owner_of[name]] = event["value"]
        elif event["type"] == "announce":
            if event["name"] == "hand":
                betting = Betting([*chips], [0] * seats)
                hands.append([])
            elif hands and event["name"] in ("blind", "check", "fold", "call", "raise"):
                _follow(betting, event["name"], event["data"], hands[-1])
        elif event["type"] == "move" and event["source"] == "deck":
            if event["target"] == "board":
                betting.board, betting.raises, betting.acted = betting.board + len(event["cards"]), 0, set()
            elif event["target"] in holder_of:
                betting.live = sorted({*betting.live, holder_of[event["target"]]})
                betting.dealt = len(betting.live)
    return hands or [_moves_in_view(turn.view)]


def _follow(betting: Betting, name: str, data: dict[str, Any], moves: list[Move]) -> None:
    seat, chips = data["seat"], data.get("chips", 0)
    if name != "blind":
        moves.append(Move(seat, betting.spot(seat), name, betting.raise_size(seat, chips) if name == "raise" else 0))
        betting.acted.add(seat)
    betting.raises += name == "raise"
    betting.pay(seat, chips)
    if name == "fold":
        betting.live.remove(seat)


def _moves_in_view(view: View) -> list[Move]:
    """Without a history, the bets on the table still tell who has raised or called on this street."""
    betting, bets, moves = Betting.in_view(view, raises=0), by_seat(view, "bet"), list[Move]()
    forced = 0 if betting.board else view["big_blind"]
    added = {seat: bets[seat] - forced for seat in in_hand(view, view.seat) if bets[seat] > forced}
    betting.acted -= added.keys()
    for seat, chips in added.items():
        betting.pay(seat, -chips)
    for seat in sorted(added, key=added.__getitem__):
        name = "raise" if added[seat] > betting.owed(seat) else "call"
        _follow(betting, name, {"seat": seat, "chips": added[seat]}, moves)
    return moves
