"""Playing a finished game's record again from its seed, to find the first thing in it that the rules do not give."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any, cast

from pydantic import TypeAdapter, ValidationError

from facedown.kit.core.command_checks import is_repeat
from facedown.kit.core.declarations import RulesError, as_json
from facedown.kit.core.editions import EDITIONS, NEWEST
from facedown.kit.core.export import whole_record
from facedown.kit.core.record import FORMAT, Command, Record
from facedown.kit.core.state import State
from facedown.kit.play.match import Decision, Match
from facedown.kit.rules.game import Game
from facedown.protocol.errors import Refused
from facedown.protocol.messages import GameRecord
from facedown.protocol.moments import seconds_between

_RECORD = TypeAdapter(GameRecord)
_COMMAND = TypeAdapter(Command)
_ABSENT = object()
_SHOWN = 70

_NEEDS = {
    "open": ["user"],
    "join": ["user"],
    "observe": ["user"],
    "add_bot": ["user", "bots"],
    "start": ["user"],
    "leave": ["user"],
    "invite": ["user", "invited"],
    "remove": ["user", "target"],
    "reseat": ["user", "target", "seat"],
    "dismiss": ["target", "reason"],
    "act": ["action"],
    "arrive": ["seat"],
    "depart": ["seat", "seconds"],
    "time_up": ["timer"],
    "resume": ["remaining"],
    "abort": [],
}


class Unverified(Exception):
    """The record does not hold. The message names the place by a JSON path, such as `commands[3].events[0].cards`."""


def read_record(document: Any) -> GameRecord:
    """Checks that parsed JSON has the shape of a game's record, and returns it. Raises `Unverified`."""
    if not isinstance(document, dict) or not {"format", "commands"} <= document.keys():
        raise Unverified("It is JSON, but not a game's record. Save one from /api/v1/games/ID/record.")
    if document["format"] != FORMAT:
        raise Unverified(f"It is in format {_shown(document['format'])}, and this Facedown reads format {FORMAT}.")
    _check_shape(_RECORD, document, "")
    if not re.fullmatch("[0-9a-f]{64}", document["seed"]):
        raise Unverified("seed is not 64 lower-case hex digits.")
    return cast(GameRecord, document)


def verify(record: GameRecord, games: Mapping[str, Game]) -> int:
    """Replays the record, and returns how many shuffles and rolls the game had. Raises `Unverified`."""
    match = _opened(record, games)
    replayed: list[Record] = []
    for number, claimed in enumerate(record["commands"]):
        decision = _replay(match, claimed, f"commands[{number}]")
        match.commit(decision)
        replayed.append(decision.record)
    if match.state.result is None:
        raise Unverified(f"The game is not over after its {len(replayed)} commands: the last ones are missing.")
    settled = dict.fromkeys(("commands", "options", "rules", "edition"))
    _compare({**record, **settled}, {**whole_record(replayed[-1:], match.history), **settled})
    return match.state.draws


def _opened(record: GameRecord, games: Mapping[str, Game]) -> Match:
    game = games.get(record["kind"])
    if game is None:
        raise Unverified(f"The game {_shown(record['kind'])} is not installed. Install it, or add --game FILE.py.")
    if record["rules_version"] != game.version:
        raise Unverified(
            f"It was played under version {record['rules_version']} of the rules of {game.title}, "
            f"and version {game.version} is installed."
        )
    if (edition := record.get("edition", 1)) not in EDITIONS:
        raise Unverified(
            f"It was played under edition {edition} of the table's rules. This Facedown has 1 to {NEWEST}."
        )
    seed, seats = bytes.fromhex(record["seed"]), record["seats_at_opening"]
    try:
        match = Match.new(game, record["id"], seed, record["created_at"], seats, record["options"], edition)
    except Refused as refusal:
        raise Unverified(f"No such table can be opened. {refusal}") from None
    opening = match.history.opening
    if record["commitment"] != opening["commitment"]:
        raise Unverified("The seed does not match the commitment: its SHA-256 is " + opening["commitment"] + ".")
    # Wording, hints and new options may change within a version. Whatever changes the play shows in the events.
    _compare(record["rules"]["decks"], opening["rules"]["decks"], "rules.decks")
    return match


def _replay(match: Match, claimed: dict[str, Any], place: str) -> Decision:
    fields = _check_shape(_COMMAND, claimed, place)
    command = cast(Command, {key: claimed[key] for key in fields})
    if flaw := _malformed(command) or _impossible(match, command):
        raise Unverified(f"{place} ({command['type']}) {flaw}.")
    told = f" ({command['type']} {_shown(command['action'])})" if "action" in command else f" ({command['type']})"
    try:
        decision = _decide(match, command, claimed.get("events"))
    except Refused as refusal:
        raise Unverified(f"{place}{told} is refused by the rules: {refusal}") from None
    except RulesError as error:
        raise Unverified(f"{place}{told} cannot be played. {error}") from None
    _compare(claimed, {**decision.record["command"], "events": decision.record["events"]}, place, told)
    return decision


def _decide(match: Match, command: Command, events: Any) -> Decision:
    """Decides a command as the server did.

    A server can call a game off even if the game's rules are gone or failing, and the result then has no scores.
    """
    reason = "aborted" if command["type"] == "abort" else "expired" if command.get("timer") == "expiry" else None
    last = events[-1] if isinstance(events, list) and events else None
    result = last.get("result") if isinstance(last, dict) else None
    if reason and isinstance(result, dict) and result.get("scores", _ABSENT) is None:
        match = Match(replace(match.game, scores=None), match.history)
    return match.decide(command)


def _malformed(command: Command) -> str | None:
    if missing := [name for name in _NEEDS[command["type"]] if command.get(name) in (None, [])]:
        return f"has no {missing[0]}"
    try:
        datetime.fromisoformat(command["at"])
    except ValueError:
        return f"has {_shown(command['at'])} for its time"
    return None


_CLOCK_SLACK = 5
"""Seconds by which the time of day may have been corrected while a timer ran."""


def _impossible(match: Match, command: Command) -> str | None:
    """Says why no server would write this command, if so. The rules trust the server, and don't check these things."""
    kind, user, seat, state = command["type"], command["user"], command.get("seat"), match.state
    if (kind == "open") != (match.history.length == 0):
        return "is out of place: a game has one open, which comes first"
    if state.result:
        return "comes after the end of the game"
    if is_repeat(match.history, command):
        return "repeats an earlier command"
    if user and kind != "act" and "user" not in _NEEDS[kind]:
        return "names a user, but only the server sends that"
    if user:
        return None
    # The clock of a seat that was left can still run out.
    is_clock = kind == "time_up" and command["timer"] == "clock"
    if seat is not None and not (0 <= seat < len(state.seats) and (state.seats[seat]["user"] or is_clock)):
        return f"is for seat {seat}, where nobody sits"
    if kind == "act":
        return _wrong_actor(state, command)
    if kind == "time_up" and (name := command["timer"]) != "expiry":
        if (name, seat) not in state.timers:
            return f"ends a {name} timer that is not running"
        if (early := seconds_between(command["at"], state.timers[name, seat]["ends_at"])) > _CLOCK_SLACK:
            return f"ends a {name} timer {early:.0f} s early"
    return None


def _wrong_actor(state: State, command: Command) -> str | None:
    if "seat" not in command:
        return "has no seat"
    if (seat := command["seat"]) is not None and not state.seats[seat]["bot"]:
        return f"is a bot's move, but a person plays seat {seat}"
    return None


def _check_shape(shape: TypeAdapter[Any], value: Any, place: str) -> Any:
    try:
        return shape.validate_json(json.dumps(value, allow_nan=False), strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        for key in first["loc"]:
            place = _within(place, key)
        flaw = "is missing" if first["type"] == "missing" else f"has the wrong form: {first['msg']}"
        raise Unverified(f"{place or 'It'} {flaw}.") from None
    except (ValueError, RecursionError):
        raise Unverified("It holds an infinite number, or lists nested too deeply.") from None


def _compare(claimed: Any, derived: Any, place: str = "", context: str = "") -> None:
    for where, said, found in _differences(claimed, as_json(derived), place):
        raise Unverified(f"{where}{context} is {_shown(said)} in the record, but {_shown(found)} when replayed.")


def _differences(one: Any, other: Any, place: str) -> Iterator[tuple[str, Any, Any]]:
    if isinstance(one, dict) and isinstance(other, dict):
        # The type is compared first, since events of two types differ in most other keys too.
        for key in sorted({**other, **one}, key=lambda key: key != "type"):
            yield from _differences(one.get(key, _ABSENT), other.get(key, _ABSENT), _within(place, key))
    elif isinstance(one, list) and isinstance(other, list):
        for index in range(max(len(one), len(other))):
            ours, theirs = (items[index] if index < len(items) else _ABSENT for items in (one, other))
            yield from _differences(ours, theirs, _within(place, index))
    # JSON has one kind of number, so 30 is 30.0; but to Python, true is also 1.
    elif one != other or isinstance(one, bool) != isinstance(other, bool):
        yield place, one, other


def _within(place: str, key: str | int) -> str:
    return f"{place}[{key}]" if isinstance(key, int) else f"{place}.{key}".removeprefix(".")


def _shown(value: Any) -> str:
    text = "missing" if value is _ABSENT else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _SHOWN else text[:_SHOWN] + "…"
