"""The law `leaks`, for a command that has been decided but not yet committed."""

from collections import Counter
from random import Random

from facedown.kit.battery.laws import Broken, Law
from facedown.kit.battery.secrets.card_origins import CardOrigins, Shown, trace_origins
from facedown.kit.battery.secrets.comparison import Difference, first_difference, sent_by, view_difference
from facedown.kit.battery.secrets.second_worlds import Resampler, SecondWorld
from facedown.kit.battery.secrets.secret_turns import MOVES_ARE_SEEN, outsiders
from facedown.kit.battery.secrets.source_lines import TracedMatch
from facedown.kit.bots.stack_contents import learn_stack_contents
from facedown.kit.core.declarations import RulesError
from facedown.kit.core.layout import Layout, seat_viewer
from facedown.kit.core.record import Command
from facedown.kit.play.match import Decision
from facedown.protocol.errors import Refused

_CURE = "If the rules mean to tell this, first turn the card up, show it, or pass the value through table.reveal(...)."
_IMPOSSIBLE = "If the rules cannot reach such a world, say because a variable mirrors a card, rule it out with fits=."
_UNCHANGED = (0, 0.5, 0.75, 0.9)
"""The share of secrets that each second world leaves as they are.

A world in which a declared value differs, or the action is not legal, says nothing about the rest of the step. The next
world is then made more like the true one.
"""


class LeakChecker:
    """`layout` is the match's own, but never closed."""

    def __init__(self, match: TracedMatch, layout: Layout, random: Random, tally: Counter[str]) -> None:
        self._match = match
        self._tally = tally
        self._layout = layout
        self._worlds = {viewer: Resampler(match, layout, viewer, random) for viewer in match.history.viewers()}

    def check_step(self, decision: Decision) -> None:
        command = decision.record["command"]
        origins = trace_origins(self._match.state, decision.record)
        named = origins.named_in(command.get("action"))
        # The law `secret_turns` has checked that these viewers are sent nothing, whatever the secrets are.
        unaware = [viewer for viewer in outsiders(self._match, decision) if viewer not in decision.events]
        for viewer in self._match.history.viewers():
            if viewer not in unaware:
                kept = origins.shown_to(viewer, self._layout)
                if viewer != _sender(command):
                    # Another seat's action must be possible in both worlds, so the cards that it names stay put.
                    kept.faces.update(named)
                self._tally[self._check_viewer(decision, origins, kept, viewer)] += 1

    def note_secrets_at_the_start(self) -> None:
        """Notes, for the summary, the stacks that hide nothing by chance and the variables that the kit must vary."""
        match, layout = self._match, self._layout
        contents = learn_stack_contents(match.game, len(match.state.seats), match.options.model_dump_json())
        for rule in layout.rules["stacks"]:
            names = [name for name in match.state.stacks if layout.declared_name(name) == rule["name"]]
            faces = {card.face for name in names for card in match.state.stacks[name].slots if card}
            if rule["others"] != "faces" and len(faces) > 1 and contents.same_at_start.issuperset(names):
                self._tally[f"unshuffled/{rule['name']}"] += 1
        for variable in layout.rules["variables"] if match.game.imagine is None else ():
            if "nothing" in (variable["others"], variable["public"]) and variable["name"] not in layout.groups:
                self._tally[f"hidden/{variable['name']}"] += 1

    def check_refusal(self, command: Command, refusal: Refused) -> None:
        viewer = _sender(command)
        world = viewer and self._worlds[viewer].second_world(CardOrigins(), Shown(set(), set()))
        if viewer and world and (outcome := self._outcome(world, command, viewer)):
            answer = outcome.problem() if isinstance(outcome, Refused) else "accepted"
            if answer != refusal.problem() and self._worlds[viewer].is_possible(world):
                raise Broken(
                    Law.leaks,
                    f"For the last action {viewer} gets {refusal.problem()}; with other secrets: {answer}. "
                    "Refuse in `check`, which sees only the seat's view.",
                )

    def _check_viewer(self, decision: Decision, origins: CardOrigins, kept: Shown, viewer: str) -> str:
        """Returns how far the comparison went: `same`, `excused` or `impossible`."""
        command, worlds, verdict = decision.record["command"], self._worlds[viewer], "impossible"
        for unchanged in _UNCHANGED:
            try:
                world, outcome = self._step_in_another_world(command, origins, kept, viewer, unchanged)
            except Broken:
                # The rules may take a card by its face that the action does not name, such as the ballot for a vote.
                moved = {origin for some in origins.moved.values() for origin in some}
                kept = Shown(kept.faces | moved, kept.backs)
                world, outcome = self._step_in_another_world(command, origins, kept, viewer, unchanged)
            if world is None or outcome is None:
                continue
            self._tally.update(f"varied/{self._layout.declared_name(name)}" for name in world.guessed)
            if isinstance(outcome, Refused):
                if viewer == _sender(command) and worlds.is_possible(world):
                    detail = f"With other secrets, {viewer} is refused the last action: {outcome.message}"
                    raise Broken(Law.leaks, detail)
                continue
            found = first_difference(decision, outcome, self._layout, viewer) or view_difference(
                decision, outcome, self._layout, viewer
            )
            if not found:
                return "same"
            if found.excused:
                verdict = "excused"
                if not found.is_declared_value:
                    break
            elif worlds.is_possible(world):
                line = sent_by(found, self._match, decision, self._layout, viewer)
                cure = f"{_cure(found)}\n{self._variables_to_blame(world, decision, viewer)}{_IMPOSSIBLE}"
                raise Broken(Law.leaks, f"{viewer} is sent\n{found}\nif only secrets were different. {line}{cure}")
        return verdict

    def _variables_to_blame(self, world: SecondWorld, decision: Decision, viewer: str) -> str:
        """Names the variables that the kit made up, if the difference goes when they get their true values back."""
        values = ", ".join(f"{name} = {world.state.vars[name]!r}"[:80] for name in world.guessed[:6])
        world.state.vars.update({name: self._match.state.vars[name] for name in world.guessed})
        outcome = self._outcome(world, decision.record["command"], viewer) if values else None
        if not isinstance(outcome, Decision) or first_difference(decision, outcome, self._layout, viewer):
            return ""
        return f"The second world had {values}. If a variable is no secret, declare it visible. "

    def _step_in_another_world(
        self, command: Command, origins: CardOrigins, kept: Shown, viewer: str, unchanged: float
    ) -> tuple[SecondWorld | None, Decision | Refused | None]:
        world = self._worlds[viewer].second_world(origins, kept, unchanged)
        return world, None if world is None else self._outcome(world, command, viewer)

    def _outcome(self, world: SecondWorld, command: Command, viewer: str) -> Decision | Refused | None:
        """Returns None if the rules fail in a world that they may be unable to reach."""
        try:
            return world.decide(command)
        except Refused as refusal:
            return refusal
        except RulesError as error:
            if world.guessed or not self._worlds[viewer].is_possible(world):
                return None
            raise Broken(
                Law.sampling, f"In another world that fits the view of {viewer}: {error}\n{_IMPOSSIBLE}"
            ) from error


def _cure(found: Difference) -> str:
    types = {each.get("type") for each in (found.one, found.other) if isinstance(each, dict)}
    if "ask" in types:
        return f"If it is a secret who acts, ask all alike, or ask secretly in a phase that lasts. {_CURE}"
    if "end" in types:
        return "That the game goes on tells something too. Pass the condition for ending through table.reveal(...)."
    if types == {"move"}:
        return f"{MOVES_ARE_SEEN} {_CURE}"
    return _CURE


def _sender(command: Command) -> str | None:
    seat = command.get("seat")
    return seat_viewer(seat) if command["type"] == "act" and seat is not None else None
