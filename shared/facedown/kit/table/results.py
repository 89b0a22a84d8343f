"""Ending a game: its scores are checked, its seats ranked and its clocks stopped."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from math import inf
from typing import Any, NamedTuple

from facedown.kit.core.declarations import BadResult, as_json
from facedown.kit.core.state import State
from facedown.kit.table.event_writer import EventWriter
from facedown.protocol.views import Concession, Reason, Result

MAX_TEXT = 300
_CALLED_OFF = ("aborted", "expired")
_GAVE_UP, _OUT, _STILL_IN, _WON = range(4)
DEFAULT_TEXTS: dict[Reason, str] = {
    "played": "The game was played to its end.",
    "insufficient_cards": "There were too few cards to go on.",
    "move_limit": "The game reached its limit of moves.",
    "resigned": "A player resigned.",
    "forfeit": "A player left, or stayed away.",
    "timeout": "A player ran out of time.",
    "expired": "Nobody moved for too long.",
    "aborted": "The game was called off.",
}


class Contest(NamedTuple):
    """Who plays with whom, and for what."""

    sides: Callable[[], Sequence[Hashable]]
    """Returns each seat's side. It may run the game's code, so it is not called for a game that is called off."""
    sides_are_dealt: bool
    cooperative: bool
    lowest_wins: bool


def end_game(
    writer: EventWriter,
    contest: Contest,
    reason: Reason,
    scores: Sequence[float] | None,
    winners: Iterable[int] | None,
    *,
    ranks: Sequence[Any] | None = None,
    conceding: Sequence[Concession] = (),
    text: str | None = None,
) -> None:
    """Emits the `end` event. `conceding` names the seats that end the game by giving up or by running out of time."""
    state, seats = writer.state, writer.seats
    stored_scores = None if scores is None else _checked_scores(scores, len(seats))
    sign = -1 if contest.lowest_wins else 1
    merits = ranks or [sign * score for score in stored_scores or [0 for _ in seats]]
    is_called_off = reason in _CALLED_OFF and winners == []
    sides = list(seats) if is_called_off else _checked_sides(contest.sides(), len(seats))
    named = _best(state, sides, merits) if winners is None else writer.checked_seats("win", winners)
    winning_sides = {sides[seat] for seat in named}
    if not contest.sides_are_dealt:
        winning_sides &= _sides_left(state, sides)
    conceded = [*state.conceded, *conceding]
    gave_up = {each["seat"] for each in conceded}
    # In a game of `teams`, the rules may name one partner alone. Stored games did, before a seat could be out.
    sides_win_whole = contest.sides_are_dealt or contest.cooperative or len(state.still_in()) < len(seats)
    chosen = [
        seat
        for seat in state.contenders()
        if sides[seat] in winning_sides and (seat in named or (sides_win_whole and seat not in gave_up))
    ]
    for seat in seats:
        if ("clock", seat) in state.timers:
            writer.set_clock(seat, writer.left_on_clock(seat), runs=False)
    result: Result = {"winners": chosen, "reason": reason, "scores": stored_scores}
    loser_is_obvious = len(seats) == 2 and len(chosen) == 1
    if writer.edition.fair_absence and conceded and not loser_is_obvious:
        result["conceded"] = conceded
    if writer.edition.full_results:
        rivals = _sides_left(state, sides) if reason == "timeout" else set(sides)
        is_draw = winning_sides >= rivals and len(rivals) > 1 and not conceding
        # Where there are rivals, a game for which the rules name no winner counts for nothing.
        if is_called_off or (winners is not None and not named and len(set(sides)) > 1):
            result["outcomes"], result["ranks"] = [None for _ in seats], [None for _ in seats]
        else:
            result["outcomes"] = [("drawn" if is_draw else "won") if seat in chosen else "lost" for seat in seats]
            result["ranks"] = [*_ranks(state, contest, sides, chosen, merits, gave_up)]
        result["text"], result["ended_at"] = DEFAULT_TEXTS[reason] if text is None else _checked_text(text), writer.now
    if writer.names_sides:
        result["sides"] = [sides.index(side) for side in sides]
    writer.emit({"type": "end", "result": result})


def _sides_left(state: State, sides: Sequence[Hashable]) -> set[Hashable]:
    """Returns the sides that have a seat still in. If everybody is out, returns those that lasted longest."""
    last = max(seat.get("out", inf) for seat in state.seats)
    return {sides[seat["seat"]] for seat in state.seats if seat.get("out", inf) == last}


def _best(state: State, sides: Sequence[Hashable], merits: Sequence[Any]) -> list[int]:
    eligible = [seat for seat in state.contenders() if sides[seat] in _sides_left(state, sides)]
    highest = max((merits[seat] for seat in eligible), default=None)
    return [seat for seat in eligible if merits[seat] == highest]


def _ranks(
    state: State,
    contest: Contest,
    sides: Sequence[Hashable],
    winners: list[int],
    merits: Sequence[Any],
    gave_up: set[int],
) -> list[int]:
    """Winners come first, then the seats that are still in by merit, those that are out, and those that gave up."""
    seats = range(len(sides))

    def standing(seat: int) -> tuple[int, int]:
        if seat in winners:
            return _WON, 0
        if seat in gave_up and not contest.cooperative:
            return _GAVE_UP, 0
        # The seats of a dealt side stand or fall together, whichever of them are out.
        if "out" in state.seats[seat] and not (contest.sides_are_dealt or contest.cooperative):
            return _OUT, state.seats[seat]["out"]
        return _STILL_IN, 0

    standings = [standing(seat) for seat in seats]
    losers = [seat for seat in seats if standings[seat] == (_STILL_IN, 0)]
    # If the rules name winners whom a loser outscores, then more is not better, and merit cannot order the losers.
    is_by_merit = len(merits) == len(sides) and not any(
        winners and all(_exceeds(merits[loser], merits[winner]) for winner in winners) for loser in losers
    )

    def is_ahead(one: int, other: int) -> bool:
        if one in losers and other in losers:
            return is_by_merit and sides[one] != sides[other] and _exceeds(merits[one], merits[other])
        return standings[one] > standings[other]

    return [1 + sum(is_ahead(other, seat) for other in seats) for seat in seats]


def _exceeds(one: Any, other: Any) -> bool:
    # A game that names its winners may give `ranks` that cannot be compared.
    try:
        return bool(one > other)
    except TypeError:
        return False


def _checked_scores(given: Sequence[float], seats: int) -> list[float]:
    if isinstance(given, dict | set):
        raise BadResult(f"The scores are {given!r}. Give a list, in the order of the seats.")
    scores: list[float] = as_json(list(given))
    if len(scores) != seats or not all(type(score) in (int, float) for score in scores):
        raise BadResult(f"The scores are {scores!r}. Give one number for each of the {seats} seats.")
    return scores


def _checked_sides(given: Sequence[Hashable], seats: int) -> Sequence[Hashable]:
    if not isinstance(given, list | tuple) or len(given) != seats:
        raise BadResult(f"The sides are {given!r}. Give a list that names the side of each of the {seats} seats.")
    return given


def _checked_text(text: str) -> str:
    if not isinstance(text, str) or not 0 < len(text) <= MAX_TEXT:
        raise BadResult(f"The result's text is {text!r}. Give one sentence of up to {MAX_TEXT} characters.")
    return text
