"""The laws about secrets, for a command that has been decided but not yet committed."""

from collections import Counter
from random import Random
from typing import Any, NamedTuple

from facedown.kit.battery.card_origins import CardOrigins, Shown, trace_origins
from facedown.kit.battery.comparison import first_difference, revealed, told, view_difference
from facedown.kit.battery.laws import Broken, Law
from facedown.kit.battery.second_worlds import Resampler, SecondWorld
from facedown.kit.core.declarations import RulesError
from facedown.kit.core.history import acting_viewer
from facedown.kit.core.layout import Layout, seat_viewer
from facedown.kit.core.masker import shows_face
from facedown.kit.core.record import Command
from facedown.kit.core.state import State
from facedown.kit.play.match import Decision, Match
from facedown.protocol.errors import Refused

_CURE = "If the rules mean to tell this, turn the card up first, or do it inside `with table.disclosing(...)`."


class _Choice(NamedTuple):
    decision: Decision
    origins: CardOrigins


class LeakChecker:
    def __init__(self, match: Match, random: Random, tally: Counter[str]) -> None:
        self._match = match
        self._tally = tally
        # The public of a closed game hears a part of what it would hear in an open one, so that is the harder test.
        self._layout = Layout.of({**match.history.layout.rules, "closed": False})
        self._worlds = {viewer: Resampler(match, self._layout, viewer, random) for viewer in match.history.viewers()}

    def check_step(self, decision: Decision) -> None:
        command = decision.record["command"]
        origins = trace_origins(self._match.state, decision.record)
        named = origins.named_in(command.get("action"))
        for viewer in self._match.history.viewers():
            kept = origins.shown_to(viewer, self._layout)
            if viewer != _sender(command):
                # Another seat's action must be possible in both worlds, so the cards that it names stay put.
                kept.faces.update(named)
            self._compare(decision, self._worlds[viewer].second_world(origins, kept), viewer)

    def check_refusal(self, command: Command, refusal: Refused) -> None:
        if viewer := _sender(command):
            outcome = _outcome(self._worlds[viewer].second_world(CardOrigins(), Shown(set(), set())), command, viewer)
            answer = outcome.problem() if isinstance(outcome, Refused) else "accepted"
            if answer != refusal.problem():
                raise Broken(
                    Law.leaks,
                    f"For the last action {viewer} gets {refusal.problem()}; with other secrets: {answer}. "
                    "Refuse in `check`, which sees only the seat's view.",
                )

    def check_choice(self, decision: Decision, rival: Decision) -> None:
        """Checks that two actions of one type, by one seat, look the same to each viewer from whom they are hidden."""
        before = self._match.state
        choices = [_Choice(each, trace_origins(before, each.record)) for each in (decision, rival)]
        for viewer in self._match.history.viewers():
            if viewer != acting_viewer(decision.record) and self._is_sealed(choices[0], choices[1], viewer):
                self._tally["sealed"] += 1
                found = first_difference(decision, rival, self._layout, viewer)
                if found and not found.excused:
                    other = rival.record["command"]["action"]
                    raise Broken(Law.sealed, f"{viewer} can tell the last action from {other}, by\n{found}\n{_CURE}")

    def _compare(self, decision: Decision, world: SecondWorld, viewer: str) -> None:
        command = decision.record["command"]
        outcome = _outcome(world, command, viewer)
        if isinstance(outcome, Refused):
            if viewer == _sender(command):
                raise Broken(Law.leaks, f"With other secrets, {viewer} is refused the last action: {outcome.message}")
            self._tally["impossible"] += 1
            return
        found = first_difference(decision, outcome, self._layout, viewer) or view_difference(
            decision, outcome, self._layout, viewer
        )
        if found and not found.excused:
            raise Broken(Law.leaks, f"{viewer} is sent\n{found}\nwhen only secrets differ. {_CURE}")
        self._tally["excused" if found else "same"] += 1

    def _is_sealed(self, one: _Choice, other: _Choice, viewer: str) -> bool:
        """Whether the two differ only in the hidden cards that they name, or change only what the viewer cannot see."""
        action, other_action = (each.decision.record["command"]["action"] for each in (one, other))
        keys = [key for key in {**action, **other_action} if action.get(key) != other_action.get(key)]
        backs = self._hidden_backs([action.get(key) for key in keys], one.origins, viewer)
        if not backs or backs != self._hidden_backs([other_action.get(key) for key in keys], other.origins, viewer):
            if view_difference(one.decision, other.decision, self._layout, viewer):
                return False
            if _secrets(one.decision.state) == _secrets(other.decision.state):
                return False
        return self._revealed(one.decision, viewer) == self._revealed(other.decision, viewer)

    def _revealed(self, decision: Decision, viewer: str) -> list[Any]:
        return [each for event in told(decision, self._layout, viewer) for each in revealed(event)]

    def _hidden_backs(
        self, values: list[Any], origins: CardOrigins, viewer: str
    ) -> list[tuple[str, str | None]] | None:
        """Returns the stack and deck of each card that the values name, or None unless all of them moved unseen."""
        before = self._match.state
        shown = origins.shown_to(viewer, self._layout).faces
        backs = []
        for face in (each for value in values for each in (value if isinstance(value, list) else [value])):
            named = origins.named_in(face) if isinstance(face, str) else set()
            if not named or named & shown:
                return None
            name, card = next((n, c) for n, pile in before.stacks.items() for c in pile.slots if c and c.id in named)
            if shows_face(self._layout.sight(name, viewer), card.side):
                return None
            backs.append((name, card.deck))
        return backs


def _outcome(world: SecondWorld, command: Command, viewer: str) -> Decision | Refused:
    try:
        return world.decide(command)
    except Refused as refusal:
        return refusal
    except RulesError as error:
        raise Broken(Law.sampling, f"In another world that fits the view of {viewer}: {error}") from error


def _sender(command: Command) -> str | None:
    seat = command.get("seat")
    return seat_viewer(seat) if command["type"] == "act" and seat is not None else None


def _secrets(state: State) -> Any:
    return state.vars, [[card and card[1:] for card in pile.slots] for pile in state.stacks.values()]
