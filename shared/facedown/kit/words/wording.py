"""The words for seats, faces and values, which every part of a description shares."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from facedown.kit.core.layout import instances
from facedown.kit.words.quoting import one_line, quoted
from facedown.protocol.events import Event, Spot
from facedown.protocol.rules import Rules
from facedown.protocol.views import Card, Snapshot

HIDDEN = "?"
_MOST_ITEMS = 60
_LONGEST_WORD = 24
_SEAT_KEY = re.compile(r"(seat|winner|loser|target|leader|dealer)s?|.*_(seat|target)s?|team|players|active")
_LETTER_OR_SQUARE = re.compile(r"[A-Za-z]|[a-z]?[0-9]{1,2}")
_KEY = re.compile(r"[a-z0-9_]{1,24}")
_CARD_ID = re.compile(r"[0-9a-f]{12}")


class Wording:
    """Nothing says which strings a player typed. So a string is quoted unless the game's declarations hold it."""

    def __init__(self, rules: Rules, snapshot: Snapshot, events: Sequence[Event] = ()) -> None:
        self.rules, self.snapshot, self.look = rules, snapshot, rules.get("look", {})
        self.you = snapshot["you"]["seat"]
        self.seats = len(snapshot["seats"])
        self.stacks = dict(instances(rules["stacks"], self.seats))
        self.variables = dict(instances(rules["variables"], self.seats))
        self.printed = {face: values for deck in rules["decks"] for face, values in deck["values"].items()}
        self.titles = {face: face for deck in rules["decks"] for face in deck["faces"]}
        for deck in self.look.get("decks", {}).values():
            self.titles |= {face: look["title"] for face, look in deck.get("faces", {}).items() if "title" in look}
        self.cards_by_id = {
            card["id"]: f"<the card at {card['at']} in {name}>"
            for name, stack in snapshot["table"]["stacks"].items()
            for card in stack["cards"]
        }
        self._declared = {*self.titles, *self.stacks, *self.look.get("values", {}), *rules.get("groups", ())}
        self._declared.update(_strings(list(self.printed.values())))
        announced = [event["data"] for event in events if event["type"] == "announce"]
        offered = [snapshot["legal"], [form["fields"] for form in snapshot.get("forms", ())]]
        on_cards = [[c.get("marks"), c.get("state")] for s in snapshot["table"]["stacks"].values() for c in s["cards"]]
        seen = set(_strings([snapshot["table"]["vars"], announced, on_cards]))
        self._phrases = {text for text in seen | set(_strings(offered)) if _is_phrase(text)} - self._declared

    def seat(self, seat: int) -> str:
        return f"seat {seat} (you)" if seat == self.you else f"seat {seat}"

    def owner(self, name: str) -> int | None:
        """Returns the seat to which a stack or variable belongs, if any."""
        rule = self.stacks.get(name) or self.variables.get(name)
        return int(name.rpartition(".")[2]) if rule and rule["per_seat"] else None

    def sentence(self, text: str) -> str:
        """Returns words that the game's code has put together. If they repeat what may be typed, they are quoted."""
        return quoted(text) if any(phrase in text for phrase in self._phrases) else one_line(text)

    def face(self, card: Card | Spot) -> str:
        """Returns what a component reads as: the number that it was rolled to, or else its face."""
        rolled, face = card.get("state", {}).get("value"), card.get("face")
        if type(rolled) is int:
            return str(rolled)
        return HIDDEN if face is None else self.titles.get(face, face)

    def value(self, value: Any, key: str = "", form: str | None = None) -> str:
        """`key` is the value's name, which can tell that it is a seat. `form` is a template's format."""
        if isinstance(value, list | tuple):
            return self._list(value, key, form)
        if isinstance(value, dict):
            return ", ".join(_shortened([self._entry(name, each, form) for name, each in value.items()])) or "none"
        if value is None or isinstance(value, bool):
            return "none" if value is None else "yes" if value else "no"
        if form == "value" and (title := self.look.get("values", {}).get(str(value), {}).get("title")):
            return title
        if isinstance(value, str):
            return self._string(value)
        is_seat = form == "seat" if form else _SEAT_KEY.fullmatch(key)
        return self.seat(value) if is_seat and type(value) is int and 0 <= value < self.seats else str(value)

    def key(self, name: str) -> str:
        return name if _KEY.fullmatch(name) or name in self._declared else quoted(name)

    def _entry(self, name: str, value: Any, form: str | None) -> str:
        written = self._inner(value, name, form)
        if name == "seat" and written.startswith("seat "):
            return written
        return f"{self.key(name)}{':' * name.isdigit()} {written}"

    def _string(self, text: str) -> str:
        if text in self._declared or _LETTER_OR_SQUARE.fullmatch(text):
            return self.titles.get(text, text)
        return self.cards_by_id.get(text) or ("<a card>" if _CARD_ID.fullmatch(text) else quoted(text))

    def _list(self, items: Sequence[Any], key: str, form: str | None) -> str:
        return ", ".join(_shortened([self._inner(item, key, form) for item in items])) or "none"

    def _inner(self, value: Any, key: str, form: str | None) -> str:
        written = self.value(value, key, form)
        if value and isinstance(value, list | tuple):
            return f"[{written}]"
        return f"({written})" if value and isinstance(value, dict) else written


def runs(items: Iterable[str]) -> str:
    """Joins the items, and writes three reds in a row as `red ×3`."""
    counted = ((item, len(list(same))) for item, same in groupby(items))
    return ", ".join(item if count == 1 else f"{item} ×{count}" for item, count in counted)


def capitalised(text: str) -> str:
    """Only "seat" is raised, since a face or a name at the start must stay as it is spelled."""
    return f"S{text[1:]}" if text.startswith("seat ") else text


def _is_phrase(text: str) -> bool:
    """One short word is too likely to be in a sentence by chance, and can give no orders.

    Its length is counted in bytes, since some scripts need few characters and no spaces for a sentence.
    """
    is_long = len(text.encode(errors="surrogatepass")) > _LONGEST_WORD
    return is_long or len(text.split()) > 1 or quoted(text) != f'"{text}"'


def _shortened(parts: list[str]) -> list[str]:
    """Keeps the end, since a list that grows in play has its news there."""
    extra = len(parts) - _MOST_ITEMS
    return parts if extra <= 0 else [f"… {extra} more", *parts[extra:]]


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)
