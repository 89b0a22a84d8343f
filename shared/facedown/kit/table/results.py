"""Ending a game: its scores are checked, its seats ranked and its clocks stopped."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from facedown.kit.core.declarations import BadResult, as_json
from facedown.kit.core.state import State
from facedown.kit.table.event_writer import EventWriter
from facedown.protocol.views import Concession, Outcome, Reason, Result

MAX_TEXT = 300
_CALLED_OFF = ("aborted", "expired")
_TEXTS: dict[Reason, str] = {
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
    sides_win_whole: bool
    """Whether every seat of a side wins as soon as one of them does."""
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
    sides = list(seats) if reason in _CALLED_OFF and winners == [] else _checked_sides(contest.sides(), len(seats))
    named = _best(state, merits) if winners is None else writer.checked_seats("win", winners)
    out_can_win = contest.sides_win_whole or not state.still_in()
    winning_sides = {sides[seat] for seat in named if out_can_win or "out" not in state.seats[seat]}
    chosen = [
        seat
        for seat in state.contenders()
        if sides[seat] in winning_sides and (seat in named or contest.sides_win_whole or "out" in state.seats[seat])
    ]
    for seat in seats:
        if ("clock", seat) in state.timers:
            writer.set_clock(seat, writer.left_on_clock(seat), runs=False)
    result: Result = {"winners": chosen, "reason": reason, "scores": stored_scores}
    conceded = [*state.conceded, *conceding]
    loser_is_obvious = len(seats) == 2 and len(chosen) == 1
    if writer.edition.fair_absence and conceded and not loser_is_obvious:
        result["conceded"] = conceded
    if writer.edition.full_results:
        # Unless all play together, a game for which the rules name no winner counts for nothing.
        if named or (reason not in _CALLED_OFF and (contest.cooperative or winners is None)):
            best: Outcome = "drawn" if len(winning_sides) == len(set(sides)) > 1 else "won"
            result["outcomes"] = [best if seat in chosen else "lost" for seat in seats]
            result["ranks"] = [*_places(state, contest, sides, chosen, merits, conceded)]
        else:
            result["outcomes"], result["ranks"] = [None for _ in seats], [None for _ in seats]
        result["text"], result["ended_at"] = _TEXTS[reason] if text is None else _checked_text(text), writer.now
    writer.emit({"type": "end", "result": result})


def _best(state: State, merits: Sequence[Any]) -> list[int]:
    eligible = [seat for seat in state.contenders() if "out" not in state.seats[seat]]
    if not state.still_in():
        # Everybody is out, so those who lasted longest share the win.
        last = max(seat["out"] for seat in state.seats)
        eligible = [seat for seat in state.contenders() if state.seats[seat]["out"] == last]
    highest = max((merits[seat] for seat in eligible), default=None)
    return [seat for seat in eligible if merits[seat] == highest]


def _places(
    state: State,
    contest: Contest,
    sides: Sequence[Hashable],
    winners: list[int],
    merits: Sequence[Any],
    conceded: list[Concession],
) -> list[int]:
    """Returns each seat's rank. Winners come first, then those still in by merit, those out, and those who conceded."""
    seats, gave_up = range(len(sides)), [] if contest.cooperative else [each["seat"] for each in conceded]

    def tier(seat: int) -> tuple[int, int]:
        if seat in winners:
            return 3, 0
        if seat in gave_up:
            return 0, 0
        # The seats of a dealt side stand or fall together, whichever of them are out.
        return (1, state.seats[seat]["out"]) if "out" in state.seats[seat] and not contest.sides_win_whole else (2, 0)

    def is_ahead(one: int, other: int) -> bool:
        if tier(one) == tier(other) == (2, 0) and sides[one] != sides[other]:
            return _exceeds(merits[one], merits[other])
        return tier(one) > tier(other)

    return [1 + sum(is_ahead(other, seat) for other in seats) for seat in seats]


def _exceeds(one: Any, other: Any) -> bool:
    # With named winners, the release never compared `ranks`, so a game may give some that cannot be compared.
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
