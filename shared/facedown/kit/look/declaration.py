"""A look as its author writes it, and the same look as data for clients."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, cast

from typing_extensions import TypedDict

from facedown.kit.core.declarations import Square
from facedown.kit.table.view import View
from facedown.protocol import look as wire


class ActionLook(TypedDict, total=False):
    """The second argument of `label`, `suggestion` and `touches` is an offered action. `barred` is asked when none is.

    `suggestion` names a sample of an open number, such as "All in", for the button that fills that number in.
    """

    label: str | Callable[[View, Any], str | None]
    suggestion: Callable[[View, Any], str | None]
    tone: Literal["main", "plain", "danger"]
    confirm: bool
    fields: dict[str, wire.FieldLook]
    touches: Callable[[View, Any], Iterable[tuple[str, int | Square]]]
    barred: Callable[[View], str | None]


class PhaseLook(TypedDict, total=False):
    prompt: str | Callable[[View], str | None]
    waiting: str
    line: str
    mood: Literal["night", "day"]


class Look(TypedDict, total=False):
    """The keys are those of `facedown.protocol.look.Look`, but `actions` and `phases` may hold functions of a view.

    `pictures` is a folder of `.svg` files, or has the text or the file of each picture by its name.
    """

    decks: dict[str, wire.DeckLook]
    stacks: dict[str, wire.StackLook]
    variables: dict[str, wire.VariableLook]
    marks: dict[str, wire.MarkLook]
    values: dict[str, wire.FaceLook]
    actions: dict[str, ActionLook]
    phases: dict[str, PhaseLook]
    lines: dict[str, str]
    captures: list[str]
    recap: wire.RecapLook
    chart: wire.ChartLook
    talk: wire.TalkLook
    out: str
    score_unit: str
    ends_in_replay: bool
    seats: list[wire.SeatLook]
    pictures: Path | Mapping[str, str | Path]


def has_functions(look: Look) -> bool:
    entries: list[Mapping[str, object]] = [*look.get("actions", {}).values(), *look.get("phases", {}).values()]
    return any(callable(value) for entry in entries for value in entry.values())


def as_data(look: Look, picture_paths: dict[str, str]) -> wire.Look:
    """Returns the look without its functions, and with paths in place of its pictures."""
    data: dict[str, Any] = {key: value for key, value in look.items() if key != "pictures"}
    for part in data.keys() & {"actions", "phases"}:
        data[part] = {
            name: {key: value for key, value in entry.items() if not callable(value)}
            for name, entry in data[part].items()
        }
    if picture_paths:
        data["pictures"] = picture_paths
    return cast(wire.Look, data)
