"""Running a look's functions for a seat that is asked. They get only that seat's view, so they can tell no secret."""

from collections.abc import Iterable, Sequence
from typing import Any

from facedown.kit.core.declarations import RulesError, Square
from facedown.kit.look.declaration import ActionLook, Look
from facedown.kit.look.shapes import MAX_SENTENCE
from facedown.kit.table.view import View, viewpoint_of
from facedown.protocol.views import Guide


def guide_for(look: Look, view: View, offered: Sequence[tuple[str, Any]], not_offered: Iterable[str]) -> Guide:
    """`offered` has the type and the action for each entry of `legal`, and `not_offered` the phase's other types."""
    guide: Guide = {}
    actions, phase = look.get("actions", {}), view.phase or ""
    prompt = look.get("phases", {}).get(phase, {}).get("prompt")
    if callable(prompt) and (words := _words(prompt(view), "prompt", phase)):
        guide["prompt"] = words
    if any(labels := [_said(actions.get(name, {}), "label", view, name, action) for name, action in offered]):
        guide["labels"] = labels
    if any(names := [_said(actions.get(name, {}), "suggestion", view, name, action) for name, action in offered]):
        guide["suggestions"] = names
    if any(touches := [_touches(actions.get(name, {}), view, name, action) for name, action in offered]):
        guide["touches"] = touches
    for name in not_offered:
        if (barred := actions.get(name, {}).get("barred")) and (words := _words(barred(view), "barred", name)):
            guide.setdefault("barred", {})[name] = words
    return guide


def _said(look: ActionLook, key: str, view: View, name: str, action: Any) -> str | None:
    function = look.get(key)
    return _words(function(view, action), key, name) if callable(function) else None


def _touches(look: ActionLook, view: View, name: str, action: Any) -> list[tuple[str, int]] | None:
    if "touches" not in look:
        return None
    return [_card(view, name, *_pair(each, name)) for each in look["touches"](view, action)] or None


def _pair(touched: Any, name: str) -> tuple[str, int | Square]:
    if not (isinstance(touched, tuple | list) and len(touched) == 2 and isinstance(touched[0], str)):
        raise RulesError(f"The look's touches for {name!r} gave {touched!r}. Return a list such as [('hand.1', 0)].")
    return touched[0], touched[1]


def _card(view: View, name: str, stack: str, at: int | Square) -> tuple[str, int]:
    viewpoint = viewpoint_of(view)
    pile, position = viewpoint.pile(stack), viewpoint.position(stack, at)
    size = len(pile.slots)
    if type(position) is not int or not -size <= position < size or (pile.fixed and pile.slots[position] is None):
        raise RulesError(
            f"The look's touches for {name!r} names {at!r} in {stack!r}, where there is no card. "
            "Give positions as in view.cards(stack)."
        )
    return stack, position % size


def _words(returned: object, key: str, name: str) -> str | None:
    if returned is not None and not (isinstance(returned, str) and len(returned) <= MAX_SENTENCE):
        raise RulesError(
            f"The look's {key} for {name!r} gave {returned!r:.80}. Return None, or at most {MAX_SENTENCE} characters."
        )
    return returned or None
