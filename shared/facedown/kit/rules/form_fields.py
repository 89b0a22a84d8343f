"""The fields of an open move. Each kind describes itself to clients, checks a value, and makes up values."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import lru_cache
from random import Random
from typing import Any

from facedown.kit.core.declarations import RulesError, as_json
from facedown.kit.table.view import View
from facedown.protocol.errors import Refused
from facedown.protocol.views import FormField

FEW = 8
"""How many samples a field gives by itself. If it has no more values than that, it gives them all."""
MAX_TEXT = 500
_ODD_WORDS = ("{seat}", "<b>", "O'Neil", "é", "x")
"""Text for the battery to type, of the kinds that break careless code."""


class OpenField(ABC):
    @abstractmethod
    def describe(self, view: View) -> FormField | None:
        """Returns the field as a client is sent it, or None if no value fits it now."""

    @abstractmethod
    def read(self, value: Any, name: str, view: View) -> Any:
        """Returns a value that a player sent, in its one clean spelling. Raises `Refused` if it does not fit."""

    @abstractmethod
    def draw(self, view: View, random: Random) -> Any:
        """Returns any value that fits."""

    @abstractmethod
    def samples(self, view: View) -> list[Any]:
        """Returns a few values that fit. They depend on nothing but the view, like all that a seat is sent."""


@dataclass(frozen=True)
class Number(OpenField):
    """A whole number from `least` to `most`. The samples are those two, and whatever fits of `suggest`."""

    least: int
    most: int
    _: KW_ONLY
    step: int = 1
    suggest: Iterable[int] = ()

    def __post_init__(self) -> None:
        if not type(self.least) is type(self.most) is type(self.step) is int or self.step < 1:
            raise RulesError(f"{self!r} needs whole numbers, and a step of at least 1. Divide with //.")
        object.__setattr__(self, "suggest", tuple(self.suggest))

    @property
    def values(self) -> range:
        return range(self.least, self.most + 1, self.step)

    def describe(self, view: View) -> FormField | None:
        values = self.values
        return {"kind": "number", "min": values[0], "max": values[-1], "step": self.step} if values else None

    def read(self, value: Any, name: str, view: View) -> Any:
        values = self.values
        if type(value) is int and value in values:
            return value
        if values[0] == values[-1]:
            raise Refused(f"“{name}” can only be {values[0]:,} now.")
        steps = f", in steps of {self.step:,}" if self.step > 1 else ""
        raise Refused(f"“{name}” must be a whole number from {values[0]:,} to {values[-1]:,}{steps}.")

    def draw(self, view: View, random: Random) -> Any:
        return random.randrange(self.least, self.most + 1, self.step)

    def samples(self, view: View) -> list[Any]:
        values = self.values
        if suggested := [each for each in self.suggest if type(each) is int and each in values]:
            return sorted({values[0], *suggested, values[-1]})
        last = (self.most - self.least) // self.step
        if last < FEW:
            return list(values)
        return [values[0], *([] if self.suggest else [values[last * n // 4] for n in (1, 2, 3)]), values[-1]]


@dataclass(frozen=True)
class Text(OpenField):
    """One line of up to `most` characters. The samples, which are all that a generic bot can say, are `suggest`."""

    most: int
    _: KW_ONLY
    suggest: Sequence[str] = ("?",)

    def __post_init__(self) -> None:
        if type(self.most) is not int or not 0 < self.most <= MAX_TEXT or isinstance(self.suggest, str):
            raise RulesError(f"{self!r} needs a length from 1 to {MAX_TEXT}, and a list as suggest=.")

    def describe(self, view: View) -> FormField | None:
        return {"kind": "text", "min": 1, "max": self.most}

    def read(self, value: Any, name: str, view: View) -> Any:
        # Phones add spaces and pasting adds line breaks, and some keyboards send a letter and its accent apart.
        text = " ".join(unicodedata.normalize("NFC", str(value)).strip("\ufeff\u200b").split())
        if len(text) > self.most:
            raise Refused(f"“{name}” can have up to {self.most} characters, and this has {len(text):,}.")
        kinds = {unicodedata.category(character) for character in text}
        if "Cc" in kinds:
            raise Refused(f"“{name}” holds a control character. Type plain text.")
        if not isinstance(value, str) or kinds <= {"Cf", "Zs", "Mn"}:
            raise Refused(f"“{name}” is blank. Type something.")
        return text

    def draw(self, view: View, random: Random) -> Any:
        return random.choice(_ODD_WORDS)[: self.most]

    def samples(self, view: View) -> list[Any]:
        try:
            return [self.read(text, "suggest", view) for text in self.suggest]
        except Refused as refusal:
            raise RulesError(f"A sample of {self!r} does not fit it: {refusal.message}") from None


class OneOf(OpenField):
    """One of some values."""

    def __init__(self, choices: Iterable[Any]) -> None:
        self._choices: list[Any] = as_json(list(choices))

    def describe(self, view: View) -> FormField | None:
        return {"kind": "choice", "choices": self._choices} if self._choices else None

    def read(self, value: Any, name: str, view: View) -> Any:
        if value not in self._choices:
            raise Refused(f"“{name}” cannot be {_quoted(value)} now.")
        return value

    def draw(self, view: View, random: Random) -> Any:
        return random.choice(self._choices)

    def samples(self, view: View) -> list[Any]:
        return self._choices


class Several(OpenField):
    """A list of `least` to `most` of some choices. It is read in the order of the choices."""

    noun = "item"

    def __init__(self, count: int, most: int | None) -> None:
        self.least, self.most = count, count if most is None else most
        if type(self.least) is not int or type(self.most) is not int or self.least < 0:
            raise RulesError(f"{type(self).__name__} needs the number to choose, and optionally most=, such as 3.")

    @abstractmethod
    def choices(self, view: View) -> list[Any]: ...

    @abstractmethod
    def not_a_choice(self, value: Any, view: View) -> str:
        """Returns what to tell a player who named this."""

    def limits(self, view: View) -> tuple[int, int]:
        return self.least, min(self.most, len(self.choices(view)))

    def read(self, value: Any, name: str, view: View) -> Any:
        (least, most), choices = self.limits(view), self.choices(view)
        if not isinstance(value, list) or not least <= len(value) <= most:
            number = least if least == most else f"{least} to {most}"
            raise Refused(f"Choose {number} {self.noun}{'' if number == 1 else 's'} for “{name}”.")
        picked: list[int] = []
        for each in value:
            if each not in choices:
                raise Refused(self.not_a_choice(each, view))
            free = [at for at, choice in enumerate(choices) if choice == each and at not in picked]
            if not free:
                there = choices.count(each)
                often = "twice" if there == 1 else f"more than {there} times"
                raise Refused(f"You cannot choose the {self.noun} {_quoted(each)} {often}.")
            picked.append(free[0])
        return self.in_order(picked, choices)

    def in_order(self, picked: list[int], choices: list[Any]) -> list[Any]:
        return sorted((choices[at] for at in picked), key=choices.index)

    def draw(self, view: View, random: Random) -> Any:
        choices = self.choices(view)
        return self.in_order(random.sample(range(len(choices)), random.randint(*self.limits(view))), choices)

    def samples(self, view: View) -> list[Any]:
        (least, most), choices = self.limits(view), self.choices(view)
        found = [self.in_order(list(range(least)), choices)]
        for picked in _usual_picks(len(choices), least, most):
            if (sample := self.in_order(picked, choices)) not in found:
                found.append(sample)
            if len(found) == FEW:
                break
        return found

    def _described(self, kind: Any, view: View) -> FormField | None:
        least, most = self.limits(view)
        return {"kind": kind, "choices": self.choices(view), "min": least, "max": most} if least <= most else None


class Cards(Several):
    """`count` faces from a stack, or `count` to `most`. With `among`, only those faces may be chosen."""

    noun = "card"

    def __init__(self, stack: str, count: int, *, most: int | None = None, among: Iterable[str] | None = None) -> None:
        super().__init__(count, most)
        self._stack, self._among = stack, None if among is None else set(among)

    def choices(self, view: View) -> list[Any]:
        return [face for face in view.faces(self._stack) if self._among is None or face in self._among]

    def not_a_choice(self, value: Any, view: View) -> str:
        return f"{_quoted(value)} is not one of the cards that you can choose."

    def describe(self, view: View) -> FormField | None:
        described = self._described("cards", view)
        return described and {**described, "stack": self._stack}


class Seats(Several):
    """A list of `count` seats, or of `count` to `most`, from `among` or from all. No seat that is out can be chosen."""

    noun = "seat"

    def __init__(self, count: int, *, most: int | None = None, among: Iterable[int] | None = None) -> None:
        super().__init__(count, most)
        self._among = None if among is None else set(among)

    def choices(self, view: View) -> list[Any]:
        return [seat for seat in view.still_in if self._among is None or seat in self._among]

    def not_a_choice(self, value: Any, view: View) -> str:
        if value not in view.seats:
            return f"There is no seat {_quoted(value)} at this table."
        return "You cannot choose that player now." if value in view.still_in else "That player is out of the game."

    def describe(self, view: View) -> FormField | None:
        return self._described("seats", view)


class Seat(OpenField):
    """One seat, from `among` or from all. No seat that is out can be chosen."""

    def __init__(self, among: Iterable[int] | None = None) -> None:
        self._seats = Seats(1, among=among)

    def describe(self, view: View) -> FormField | None:
        return {"kind": "seat", "choices": choices} if (choices := self.samples(view)) else None

    def read(self, value: Any, name: str, view: View) -> Any:
        return self._seats.read([value], name, view)[0]

    def draw(self, view: View, random: Random) -> Any:
        return random.choice(self.samples(view))

    def samples(self, view: View) -> list[Any]:
        return self._seats.choices(view)


class Arrangement(Several):
    """All of some items, or `count` of them, in an order that the player chooses."""

    def __init__(self, items: Iterable[Any], count: int | None = None) -> None:
        self._items: list[Any] = as_json(list(items))
        super().__init__(len(self._items) if count is None else count, None)

    def choices(self, view: View) -> list[Any]:
        return self._items

    def not_a_choice(self, value: Any, view: View) -> str:
        return f"{_quoted(value)} is not one of the things to arrange."

    def in_order(self, picked: list[int], choices: list[Any]) -> list[Any]:
        return [choices[at] for at in picked]

    def describe(self, view: View) -> FormField | None:
        return self._described("arrangement", view)


@lru_cache(maxsize=256)
def _usual_picks(choices: int, least: int, most: int) -> list[list[int]]:
    # A stored game replays its first sample, and a kept transcript any of them. Of Random's methods, only
    # random() gives the same numbers on every Python version.
    random = Random(0).random
    orders = (sorted(range(choices), key=lambda _: random()) for _ in range(4 * FEW))
    return [order[: least + int(random() * (most - least + 1))] for order in orders]


def _quoted(value: Any) -> str:
    return f"“{value[:40]}”" if isinstance(value, str) else str(value)[:40]
