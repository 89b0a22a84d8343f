"""The laws about views and ids, checked by a viewer who keeps up by updates alone, as a browser does."""

import re
from dataclasses import fields

from pydantic_core import to_json

from facedown.kit.battery.laws import Broken, Law
from facedown.kit.battery.secrets.comparison import new_ids
from facedown.kit.core.history import History
from facedown.kit.core.masker import mask_state
from facedown.kit.core.reducer import apply
from facedown.kit.core.state import State
from facedown.protocol.events import Event
from facedown.protocol.messages import Update

_IN_A_VIEW = ("stacks", "vars", "active", "phase", "status", "seats", "observers", "timers", "result")
_IN_A_STATE = tuple(part.name for part in fields(State))
_LIKE_AN_ID = re.compile(r'"([0-9a-f]{12})"')


class Follower:
    def __init__(self, viewer: str, history: History) -> None:
        self._viewer = viewer
        self._layout = history.layout
        self._view = mask_state(history.state, history.layout, viewer)
        self._version = 0
        # An id from the box says where the component is listed in its deck.
        self._ids = {card.id for card in history.layout.components}

    def view(self) -> State:
        return self._view.copy()

    def follow(self, update: Update | None, before: State, after: State) -> None:
        if update:
            self._version += 1
            if update["version"] != self._version:
                raise Broken(Law.views, f"{self._viewer} got version {update['version']} and not {self._version}.")
            for event in update["events"]:
                self._check_ids(event)
                try:
                    apply(self._view, event)
                except (LookupError, AssertionError) as error:
                    raise Broken(Law.views, f"{self._viewer} cannot apply {event}: {error!r}") from error
            self._check_mentions(update["events"], before, after)
        expected = mask_state(after, self._layout, self._viewer)
        if any(getattr(self._view, part) != getattr(expected, part) for part in _IN_A_VIEW):
            raise Broken(Law.views, f"For {self._viewer}, {difference(self._view, expected, _IN_A_VIEW)}")

    def _check_ids(self, event: Event) -> None:
        arriving = list(new_ids([event]))
        if event["type"] != "sight" and not self._ids.isdisjoint(arriving):
            raise Broken(Law.ids, f"{self._viewer} knows an id from earlier in {to_json(event).decode()}")
        self._ids.update(arriving)

    def _check_mentions(self, events: list[Event], before: State, after: State) -> None:
        written = to_json([event for event in events if event["type"] in ("announce", "set", "state", "mark")]).decode()
        if unknown := set(_LIKE_AN_ID.findall(written)) - self._ids:
            for name, pile in (*before.stacks.items(), *after.stacks.items()):
                if any(card and card.id in unknown for card in pile.slots):
                    raise Broken(Law.ids, f"{self._viewer} is told the id of a card hidden in {name!r}: {written}")


def difference(folded: State, true: State, parts: tuple[str, ...] = _IN_A_STATE) -> str:
    name = next(part for part in parts if getattr(folded, part) != getattr(true, part))
    ours, theirs = getattr(folded, name), getattr(true, name)
    if name in ("stacks", "vars"):
        name = next(key for key in (*ours, *theirs) if ours.get(key, ...) != theirs.get(key, ...))
        ours, theirs = ours.get(name), theirs.get(name)
    return f"the events make {name!r} {ours}, but it is {theirs}. Change things only through the table's methods."
