"""The law `sealed`: two choices of one seat look the same to each viewer from whom they are hidden."""

from collections import Counter
from typing import Any, NamedTuple

from facedown.kit.battery.card_origins import CardOrigins, trace_origins
from facedown.kit.battery.comparison import Difference, first_difference, revealed, told, view_difference
from facedown.kit.battery.laws import Broken, Law
from facedown.kit.battery.leak_laws import CURE
from facedown.kit.core.history import acting_viewer
from facedown.kit.core.layout import OBSERVER, Layout, viewer_seat
from facedown.kit.core.masker import shows_face
from facedown.kit.core.state import State
from facedown.kit.play.match import Decision, Match
from facedown.kit.play.regrouping import names_changed_by
from facedown.protocol.views import ActionJson


class _Choice(NamedTuple):
    decision: Decision
    origins: CardOrigins

    @property
    def action(self) -> ActionJson:
        return self.decision.record["command"]["action"]


class SealedChoices:
    def __init__(self, match: Match, layout: Layout, tally: Counter[str]) -> None:
        self._match, self._layout, self._tally = match, layout, tally

    def check(self, decision: Decision, rival: Decision) -> None:
        before = self._match.state
        one, other = (_Choice(each, trace_origins(before, each.record)) for each in (decision, rival))
        for viewer in self._match.history.viewers():
            if viewer != acting_viewer(decision.record) and self._is_sealed(one, other, viewer):
                self._tally["sealed"] += 1
                found = first_difference(decision, rival, self._layout, viewer)
                if found and not found.excused and not self._is_for_a_group(found, viewer):
                    detail = f"{viewer} can tell the last action from {other.action}, by\n{found}\n{CURE}"
                    raise Broken(Law.sealed, detail)

    def _is_sealed(self, one: _Choice, other: _Choice, viewer: str) -> bool:
        keys = [key for key in {**one.action, **other.action} if one.action.get(key) != other.action.get(key)]
        is_hidden = (
            self._is_declared_sealed(one, viewer)
            or self._names_hidden_cards(one, other, keys, viewer)
            or self._is_stored_as_a_secret(one, other, keys, viewer)
            or self._changes_only_secrets(one, other, keys, viewer)
        )
        return is_hidden and self._revealed(one.decision, viewer) == self._revealed(other.decision, viewer)

    def _is_declared_sealed(self, choice: _Choice, viewer: str) -> bool:
        game = self._match.game
        is_listed = game.actions[choice.action["type"]].listed
        return game.phase(self._match.state.phase).sealed and is_listed and viewer != OBSERVER

    def _names_hidden_cards(self, one: _Choice, other: _Choice, keys: list[str], viewer: str) -> bool:
        backs = [self._hidden_backs([each.action.get(key) for key in keys], each, viewer) for each in (one, other)]
        return bool(backs[0]) and backs[0] == backs[1]

    def _is_stored_as_a_secret(self, one: _Choice, other: _Choice, keys: list[str], viewer: str) -> bool:
        """Whether the choice goes, as it is, into a variable that is hidden from the viewer.

        That could be mere bookkeeping, unless the actor sees the variable or other seats are choosing at the same time.
        """
        actor, is_simultaneous = acting_viewer(one.decision.record), len(self._match.state.active) > 1
        if len(keys) != 1:
            return False
        return any(
            not self._sees(viewer, name) and (is_simultaneous or self._sees(str(actor), name))
            for name in _variables_set_to(one, keys[0]) & _variables_set_to(other, keys[0])
            if one.decision.state.vars[name] != other.decision.state.vars[name]
        )

    def _changes_only_secrets(self, one: _Choice, other: _Choice, keys: list[str], viewer: str) -> bool:
        """Whether the two leave the viewer the same table, but not the same secrets.

        Naming a target is not such a choice, nor is one whose cards are seen to move between other stacks.
        """
        if all(key in ("seat", "target") or key.endswith("_seat") for key in keys):
            return False
        routes = [
            [(e["source"], e["target"]) for e in told(each.decision, self._layout, viewer) if e["type"] == "move"]
            for each in (one, other)
        ]
        if routes[0] != routes[1] or view_difference(one.decision, other.decision, self._layout, viewer):
            return False
        return _secrets(one.decision.state) != _secrets(other.decision.state)

    def _is_for_a_group(self, found: Difference, viewer: str) -> bool:
        """Whether the viewer sees the difference only as a member of a group, such as the actor's partner."""
        events: list[Any] = [each for each in (found.one, found.other) if isinstance(each, dict) and "type" in each]
        names = [name for event in events for name in names_changed_by(event)]
        return any("group" in event for event in events) or any(self._sees_as_a_member(viewer, name) for name in names)

    def _sees(self, viewer: str, name: str) -> bool:
        return self._layout.sight(name, viewer, self._layout.groups_of(viewer, self._match.state)) == "faces"

    def _sees_as_a_member(self, viewer: str, name: str) -> bool:
        """Whether the viewer sees a stack or variable only by belonging to a group."""
        return self._sees(viewer, name) and self._layout.sight(name, viewer) != "faces"

    def _revealed(self, decision: Decision, viewer: str) -> list[Any]:
        return [each for event in told(decision, self._layout, viewer) for each in revealed(event)]

    def _hidden_backs(self, values: list[Any], choice: _Choice, viewer: str) -> list[tuple[str, str | None]] | None:
        """Returns the stack and deck of each card that the values name, or None unless all of them moved unseen."""
        before, layout = self._match.state, self._layout
        shown, groups = choice.origins.shown_to(viewer, layout).faces, layout.groups_of(viewer, before)
        backs = []
        for face in (each for value in values for each in (value if isinstance(value, list) else [value])):
            named = choice.origins.named_in(face) if isinstance(face, str) else set()
            if not named or named & shown:
                return None
            name, card = next((n, c) for n, pile in before.stacks.items() for c in pile.slots if c and c.id in named)
            is_shown = viewer_seat(viewer) in before.stacks[name].shown_to(card)
            if shows_face(layout.sight(name, viewer, groups), card.side, is_shown):
                return None
            backs.append((name, card.deck))
        return backs


def _variables_set_to(choice: _Choice, key: str) -> set[str]:
    """Returns the variables in which the step stores this field's value, alone or in a list or dict."""
    value, found = choice.action.get(key), set()
    for event in choice.decision.record["events"]:
        if event["type"] == "set":
            stored = event["value"]
            parts = stored.values() if isinstance(stored, dict) else stored if isinstance(stored, list) else ()
            if any(part == value and type(part) is type(value) for part in (stored, *parts)):
                found.add(str(event["path"][0]))
    return found


def _secrets(state: State) -> tuple[Any, ...]:
    return state.vars, [[card and card[1:] for card in pile.slots] for pile in state.stacks.values()]
