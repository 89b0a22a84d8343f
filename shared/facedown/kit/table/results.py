"""Ending a game: its scores are checked, its winners chosen and its clocks stopped."""

from collections.abc import Iterable, Sequence
from typing import Any

from facedown.kit.core.declarations import BadResult, as_json
from facedown.kit.table.event_writer import EventWriter
from facedown.protocol.views import Concession, Reason, Result


def end_game(
    writer: EventWriter,
    reason: Reason,
    scores: Sequence[float] | None,
    winners: Iterable[int] | None,
    *,
    ranks: Sequence[Any] | None = None,
    conceding: Sequence[Concession] = (),
) -> None:
    """Emits the `end` event. `conceding` names the seats that end the game by giving up or by running out of time."""
    state, seats = writer.state, writer.seats
    stored_scores = None if scores is None else _checked_scores(scores, len(seats))
    if winners is None:
        winners = _best(state.contenders(), ranks or stored_scores or [0 for _ in seats])
    chosen = sorted({seat for seat in writer.checked_seats("win", winners) if "resigned" not in state.seats[seat]})
    for seat in seats:
        if ("clock", seat) in state.timers:
            writer.set_clock(seat, writer.left_on_clock(seat), runs=False)
    result: Result = {"winners": chosen, "reason": reason, "scores": stored_scores}
    conceded = [*state.conceded, *conceding]
    loser_is_obvious = len(seats) == 2 and len(chosen) == 1
    if writer.edition.fair_absence and conceded and not loser_is_obvious:
        result["conceded"] = conceded
    writer.emit({"type": "end", "result": result})


def _checked_scores(given: Sequence[float], seats: int) -> list[float]:
    if isinstance(given, dict | set):
        raise BadResult(f"The scores are {given!r}. Give a list, in the order of the seats.")
    scores: list[float] = as_json(list(given))
    if len(scores) != seats or not all(type(score) in (int, float) for score in scores):
        raise BadResult(f"The scores are {scores!r}. Give one number for each of the {seats} seats.")
    return scores


def _best(contenders: list[int], ranks: Sequence[Any]) -> list[int]:
    highest = max(ranks[seat] for seat in contenders)
    return [seat for seat in contenders if ranks[seat] == highest]
