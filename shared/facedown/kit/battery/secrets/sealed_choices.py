"""The law `sealed`: two choices of one seat look the same to each viewer from whom they are hidden."""

from collections import Counter
from typing import Any, NamedTuple

from facedown.kit.battery.laws import Broken, Law
from facedown.kit.battery.secrets.card_origins import CardOrigins, trace_origins
from facedown.kit.battery.secrets.comparison import (
    Difference,
    first_difference,
    revealed,
    sent_by,
    told,
    view_difference,
)
from facedown.kit.battery.secrets.source_lines import TracedMatch
from facedown.kit.core.history import acting_viewer
from facedown.kit.core.layout import OBSERVER, Layout, viewer_seat
from facedown.kit.core.masker import shows_face
from facedown.kit.core.state import State
from facedown.kit.play.match import Decision
from facedown.kit.play.regrouping import names_changed_by
from facedown.protocol.views import ActionJson

_CURE = (
    "The choice is kept as a secret, so tell it only later, by turning a card up or through table.reveal(...). "
    "If it is no secret, keep it in a variable that everyone sees."
)


class _Choice(NamedTuple):
    decision: Decision
    origins: CardOrigins

    @property
    def action(self) -> ActionJson:
        return self.decision.record["command"]["action"]


class SealedChoices:
    def __init__(self, match: TracedMatch, layout: Layout, tally: Counter[str]) -> None:
        self._match, self._layout, self._tally = match, layout, tally

    def check(self, decision: Decision, rival: Decision) -> None:
        before = self._match.state
        one, other = (_Choice(each, trace_origins(before, each.record)) for each in (decision, rival))
        for viewer in self._match.history.viewers():
            if viewer != acting_viewer(decision.record) and self._is_sealed(one, other, viewer):
                self._tally["sealed"] += 1
                found = first_difference(decision, rival, self._layout, viewer)
                if found and not self._is_allowed(found, one, viewer):
                    line = sent_by(found, self._match, decision, self._layout, viewer)
                    detail = f"{viewer} is sent\n{found}\nif the last action were {other.action}. {line}{_CURE}"
                    raise Broken(Law.sealed, detail)

    def _is_allowed(self, found: Difference, choice: _Choice, viewer: str) -> bool:
        events: list[Any] = [each for each in (found.one, found.other) if isinstance(each, dict) and "type" in each]
        if self._is_too_early(choice, viewer) and all(
            revealed(event) and "disclosure" not in event for event in events
        ):
            return self._is_for_a_group(events, choice, viewer)
        return found.excused or self._is_for_a_group(events, choice, viewer)

    def _is_too_early(self, choice: _Choice, viewer: str) -> bool:
        """Whether not even a card that is turned up may give the choice away, since others are still to choose."""
        return self._is_declared_sealed(choice, viewer) and self._others_are_choosing(choice)

    def _others_are_choosing(self, choice: _Choice) -> bool:
        record = choice.decision.record
        is_asked_anew = any(event["type"] in ("ask", "end") and "audience" not in event for event in record["events"])
        return not is_asked_anew and bool(set(choice.decision.state.active) - {record["command"]["seat"]})

    def _is_sealed(self, one: _Choice, other: _Choice, viewer: str) -> bool:
        """A phase can declare that. Otherwise it is judged from what the two choices do, as docs/checking.md lists."""
        if self._is_too_early(one, viewer):
            return True
        keys = [key for key in {**one.action, **other.action} if one.action.get(key) != other.action.get(key)]
        signs = [self._is_noted_in_secret]
        if "type" not in keys:
            signs += [self._names_hidden_cards, self._changes_only_secrets]
        is_hidden = self._is_declared_sealed(one, viewer) or any(sign(one, other, keys, viewer) for sign in signs)
        return is_hidden and self._revealed(one.decision, viewer) == self._revealed(other.decision, viewer)

    def _is_declared_sealed(self, choice: _Choice, viewer: str) -> bool:
        game = self._match.game
        is_listed = game.actions[choice.action["type"]].listed
        return game.phase(self._match.state.phase).sealed and is_listed and viewer != OBSERVER

    def _names_hidden_cards(self, one: _Choice, other: _Choice, keys: list[str], viewer: str) -> bool:
        backs = [self._hidden_backs([each.action.get(key) for key in keys], each, viewer) for each in (one, other)]
        return bool(backs[0]) and backs[0] == backs[1]

    def _is_noted_in_secret(self, one: _Choice, other: _Choice, keys: list[str], viewer: str) -> bool:
        """Whether the choice goes into a variable that is hidden from the viewer, and that is no mere bookkeeping."""
        actor = one.decision.record["command"]["seat"]
        whole, as_it_is = _variables_set_whole(one) & _variables_set_whole(other), _stored_as_it_is(one, other, keys)
        if self._others_are_choosing(one):
            # A number that merely changes, such as hidden money that an open purchase costs, is no note of the choice.
            notes = {name for name in whole if type(self._match.state.vars[name]) not in (int, float)}
            names = as_it_is | {name for name in notes if self._layout.owner(name) == actor}
        else:
            names = set() if self._picks_seats(one, other, keys) else as_it_is & whole
        after, other_after = one.decision.state.vars, other.decision.state.vars
        return any(after[name] != other_after[name] and not self._sees(viewer, name) for name in names)

    def _changes_only_secrets(self, one: _Choice, other: _Choice, keys: list[str], viewer: str) -> bool:
        """Whether the two leave the viewer the same table, but not the same secrets.

        Picking a seat is not such a choice unless that seat's number is stored, nor is one whose cards are seen to move
        between other stacks.
        """
        if self._picks_seats(one, other, keys) and not _stored_as_it_is(one, other, keys):
            return False
        routes = [
            [(e["source"], e["target"]) for e in told(each.decision, self._layout, viewer) if e["type"] == "move"]
            for each in (one, other)
        ]
        if routes[0] != routes[1] or view_difference(one.decision, other.decision, self._layout, viewer):
            return False
        return _secrets(one.decision.state) != _secrets(other.decision.state)

    def _picks_seats(self, one: _Choice, other: _Choice, keys: list[str]) -> bool:
        """Whether a field in which the two differ holds, in both, a number that is a seat's or a list of such."""
        seats = range(len(self._match.state.seats))

        def is_seats(value: Any) -> bool:
            return all(type(each) is int and each in seats for each in (value if isinstance(value, list) else [value]))

        return any(is_seats(one.action.get(key)) and is_seats(other.action.get(key)) for key in keys)

    def _is_for_a_group(self, events: list[Any], choice: _Choice, viewer: str) -> bool:
        """Whether the viewer is told as the actor's partner, or by what a group is declared to see."""
        actors_groups = self._layout.groups_of(str(acting_viewer(choice.decision.record)), self._match.state)
        names = [name for event in events for name in names_changed_by(event)]
        is_partner = any(event.get("group") in actors_groups for event in events)
        return is_partner or any(self._sees_as_a_member(viewer, name) for name in names)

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


def _variables_set_whole(choice: _Choice) -> set[str]:
    """Returns the variables that the step sets to a single number, string or flag."""
    sets = (event for event in choice.decision.record["events"] if event["type"] == "set")
    return {
        str(each["path"][0]) for each in sets if len(each["path"]) == 1 and not isinstance(each["value"], list | dict)
    }


def _stored_as_it_is(one: _Choice, other: _Choice, keys: list[str]) -> set[str]:
    """Returns the variables in which both choices store the one field in which they differ."""
    return _variables_set_to(one, keys[0]) & _variables_set_to(other, keys[0]) if len(keys) == 1 else set()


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
