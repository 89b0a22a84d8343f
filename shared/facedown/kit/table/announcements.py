"""Telling players things in words: announcements, and the disclosures by which the rules tell of a secret."""

import re
from collections.abc import Collection
from dataclasses import KW_ONLY, dataclass
from functools import cached_property, lru_cache
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from facedown.kit.core.declarations import PLAIN_TYPES, RulesError, as_json
from facedown.kit.table.event_writer import EventWriter
from facedown.kit.table.viewpoint import NOBODY
from facedown.protocol.events import Announced

ROLES = ("everyone", "actor", "target")
"""The words for a disclosure's audience. Any other word is the name of a group."""


@dataclass(frozen=True)
class Disclosure:
    """One way in which the rules tell of a secret on purpose: to whom, and what type of value."""

    name: str
    _: KW_ONLY
    to: str | Collection[str]
    tells: Any = bool

    @property
    def audiences(self) -> list[str]:
        return [self.to] if isinstance(self.to, str) else list(self.to)

    @cached_property
    def value_type(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.tells)

    @property
    def type_name(self) -> str:
        return self.tells.__name__ if isinstance(self.tells, type) else str(self.tells).replace("typing.", "")


def announcement(name: str, text: str | None, data: dict[str, Any]) -> Announced:
    for key in () if text is None else _keys_in(text):
        if key not in data:
            raise RulesError(
                f"The announcement {name!r} has no value for {{{key}}}. Pass {key}=... too. "
                "Pass what a player typed in that way, and never as part of the text."
            )
    event: Announced = {"type": "announce", "name": name, "data": data}
    for key, value in data.items():
        if type(value) not in PLAIN_TYPES:
            data[key] = as_json(value)
    if text is not None:
        event["text"] = text
    return event


@lru_cache(maxsize=1024)
def _keys_in(text: str) -> list[str]:
    return re.findall(r"\{(\w+)\}", text)


def reveal(writer: EventWriter, disclosure: Disclosure, value: Any, text: str | None, data: dict[str, Any]) -> None:
    name = disclosure.name
    event = announcement(name, text, {**data, "value": value})
    try:
        disclosure.value_type.validate_json(to_json(event["data"]["value"]), strict=True)
    except ValidationError:
        raise TellsTooMuch(
            f"The disclosure {name!r} is declared to tell a {disclosure.type_name}, but was given {value!r}. "
            "Reveal no more than the rules tell, or change its tells=."
        ) from None
    event["reveals"] = True
    if "everyone" not in disclosure.audiences:
        told = {seat for word in disclosure.audiences for seat in _seats_meant(writer, word, name, data)}
        event["audience"] = {"to": sorted(told)}
    writer.emit(event)


class TellsTooMuch(RulesError):
    """A disclosure was given a value of another type than it declares."""


def _seats_meant(writer: EventWriter, word: str, name: str, data: dict[str, Any]) -> list[int]:
    if word == "actor":
        if writer.seat == NOBODY:
            raise RulesError(
                f"The disclosure {name!r} is for the actor, but no seat is acting. Declare it to='target'."
            )
        return [writer.seat]
    if word == "target":
        if "target" not in data:
            raise RulesError(f"The disclosure {name!r} is for a target. Name that seat with target=.")
        return writer.checked_seats("tell", [data["target"]])
    return writer.members(word)
