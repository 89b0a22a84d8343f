"""Who is to be told what after a record. Each person is told only of what their own seat sees."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from facedown.kit.core.history import History
from facedown.kit.core.record import Record
from facedown.kit.core.state import State, holder
from facedown.protocol.notices import NoticeType
from facedown.protocol.views import BOT_PREFIX, Seat


class News(NamedTuple):
    """`key` tells this notice from others of its type to the same user in one game."""

    type: NoticeType
    user: str
    key: int = 0


def news_after(history: History, record: Record, before: State) -> list[News]:
    state = history.state
    found: list[News] = []
    if not before.started:
        sender = record["command"]["user"]
        of_seats = _news_of_seats(history, record, before)
        found += (news for news in of_seats if not (sender and news.user == sender["id"]))
        if state.started:
            found += (News("started", user) for user in _people(state.seats))
    if state.result:
        found += (News("finished", user) for user in _people(state.seats))
    for seat in state.active:
        if seat not in before.active or _has_ended_turn(record, seat):
            found += news_of_turn(history, seat, "your_turn")
    return found


def news_of_turn(history: History, number: int, kind: NoticeType) -> list[News]:
    """Nobody is told if a bot plays the seat."""
    seat = history.state.seats[number]
    return [News(kind, seat["user"]["id"], history.asked[number])] if seat["user"] and not seat["bot"] else []


def with_changed_list(history: History, record: Record, before: State) -> set[str]:
    """The users whose own list of games shows this one differently now, apart from a turn that has come to them."""
    state = history.state
    is_reseated = state.seats is not before.seats or state.status != before.status or state.removed
    if is_reseated or (history.is_slow and record["command"]["type"] == "resume"):
        return _people((*before.seats, *state.seats))
    if history.is_slow and state.active != before.active and not (state.asked_secretly or before.asked_secretly):
        return _people(state.seats)
    return _people([state.seats[seat] for seat in before.active if seat not in state.active])


def _news_of_seats(history: History, record: Record, before: State) -> Iterator[News]:
    key = record["n"]
    for event in record["events"]:
        if event["type"] in ("remove", "close_seats"):
            staying = set() if history.state.removed else _people(history.state.seats)
            yield from (News("removed", user, key) for user in _people(before.seats) - staying)
        elif event["type"] == "seat":
            change, new, old = event["change"], event["seat"], before.seats[event["seat"]["seat"]]
            if change == "reserved":
                yield News("invited" if "invited_by" in new else "rematch", new["reserved"]["id"], key)
            elif change == "removed" or (change == "joined" and new["bot"]):
                yield from (News("removed", user, key) for user in _people([old]))
            elif change == "declined" and record["command"]["type"] == "leave" and history.opened_by:
                yield News("declined", old["invited_by"]["id"] if "invited_by" in old else history.opened_by, key)
            elif change == "joined" and new["user"]:
                yield from _news_of_acceptance(history.state, before, new["user"]["id"], key)


def _news_of_acceptance(state: State, before: State, user_id: str, key: int) -> Iterator[News]:
    """The guest may have taken another seat than the one reserved. A player who is told of the start needs no more."""
    place = before.place_of(user_id)
    inviter = None if place is None else before.seats[place].get("invited_by")
    if inviter and (not state.started or state.seat_of(inviter["id"]) is None):
        yield News("accepted", inviter["id"], key)


def _has_ended_turn(record: Record, seat: int) -> bool:
    """A seat that is asked again before it has answered was told already."""
    return any((event["type"] == "acted" and event["seat"] == seat) or "time_up" in event for event in record["events"])


def _people(seats: Iterable[Seat]) -> set[str]:
    return {user["id"] for user in map(holder, seats) if user and not user["id"].startswith(BOT_PREFIX)}
