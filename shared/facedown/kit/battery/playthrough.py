"""One seeded game, with every law checked at every step."""

from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import Any

from pydantic_core import from_json, to_json

from facedown.kit.battery import state_laws
from facedown.kit.battery.absence_laws import check_absence
from facedown.kit.battery.forgeries import forge, is_allowed
from facedown.kit.battery.laws import Broken, Law
from facedown.kit.battery.look_laws import LookChecker
from facedown.kit.battery.observation_laws import ObservationChecker
from facedown.kit.battery.script import START, Script, random_options, unlisted_samples
from facedown.kit.battery.secrets.leak_laws import LeakChecker
from facedown.kit.battery.secrets.learning import Learnt, learnt_from, merged
from facedown.kit.battery.secrets.pile_order import PileOrder
from facedown.kit.battery.secrets.sealed_choices import SealedChoices
from facedown.kit.battery.secrets.secret_turns import check_secret_turn
from facedown.kit.battery.secrets.source_lines import TracedMatch
from facedown.kit.battery.talk_laws import check_talk
from facedown.kit.battery.view_laws import Follower, difference
from facedown.kit.bots.thinking import QUICK_BUDGET, Budget, think
from facedown.kit.core.declarations import BadResult, NobodyCanAct, RulesError
from facedown.kit.core.history import History
from facedown.kit.core.layout import REFEREE, Layout, seat_viewer
from facedown.kit.core.record import Command
from facedown.kit.play.game_writer import max_steps
from facedown.kit.play.match import Decision, Match
from facedown.kit.play.sizes import require_fit
from facedown.kit.rules.actions import dump_action
from facedown.kit.rules.game import Game
from facedown.kit.rules.offers import offers
from facedown.kit.table.announcements import TellsTooMuch
from facedown.kit.table.results import DEFAULT_TEXTS
from facedown.kit.testing.position import Position
from facedown.protocol.errors import Refused
from facedown.protocol.moments import moment
from facedown.protocol.views import ActionJson, Form, Level

SECOND_CHANCES = 20
"""A game that was cut off at `max_steps` breaks the law only if this many more are cut off too."""
_MOST_BOT_TURNS: dict[Level | None, int] = {"random": 5, "easy": 5, "strong": 1}
"""How often in a game each bot is asked at most."""
_GENERIC_BUDGET = Budget(playouts=2)
"""The budget of the generic search. It is small because those playouts run the real rules, which may be slow."""
_STEPS_BY_EASY = 150
"""Random play loses some games before their end game, so in every fourth the `easy` bot takes this many actions."""
_PAUSED_COMMANDS = 1000
_LAWS: dict[type, Law] = {NobodyCanAct: Law.turns, BadResult: Law.result, TellsTooMuch: Law.disclosures}


class Playthrough:
    def __init__(self, game: Game, seats: int, seed: int, options: Mapping[str, Any] | None) -> None:
        self._game, self._seats = game, seats
        self._random = random = Random(f"{seed}/{seats}")
        self.options = random_options(game, random) if options is None else options
        self.commands: list[Command] = []
        self.tally: Counter[str] = Counter()
        self._script = Script(game, seats, random)
        self._match = TracedMatch.new(
            game, "check", random.randbytes(32), moment(START), self._script.places, self.options
        )
        history = self._match.history
        self._reloaded = Match(game, History(from_json(to_json(history.opening))))
        self._followers = {viewer: Follower(viewer, history) for viewer in history.viewers()}
        # The public of a closed game hears a part of what it would hear in an open one, so that is the harder test.
        self._open_layout = Layout.of({**history.layout.rules, "closed": False})
        self._leaks = LeakChecker(self._match, self._open_layout, Random(random.random()), self.tally)
        self._sealed = SealedChoices(self._match, self._open_layout, self.tally)
        self._pile_order = PileOrder(self._match, self._open_layout)
        self._look = LookChecker(history.layout.rules, self.tally)
        self._observations = ObservationChecker(game, history.layout)
        self.learnt: Learnt = {}
        self._legal: dict[int, list[ActionJson]] = {}
        self._forms: dict[int, list[Form]] = {}
        self._earlier: list[ActionJson] = []
        self._steps_by_easy = _STEPS_BY_EASY if "easy" in game.bots and seed % 4 == 3 else 0
        self._bot_turns: Counter[Level | None] = Counter()

    def play(self) -> None:
        """Plays the game. If this raises `Broken`, then `commands` ends with the command that broke the law."""
        match = self._match
        self._look.check_start()
        for command in self._script.seating(match):
            self._step(command, listed=True)
        self._leaks.note_secrets_at_the_start()
        paused = 0
        while match.state.status != "finished":
            paused = paused + 1 if match.state.status == "waiting" else 0
            if paused > _PAUSED_COMMANDS:
                raise Broken(Law.turns, "The game paused for a missing player and never went on.")
            if interruption := self._script.interruption(match):
                self._step(interruption, listed=False)
            else:
                self._step(self._next_action(), listed=True)
        if suspect := self._pile_order.suspect:
            del self.commands[suspect[0] + 1 :]
            raise suspect[1]
        self._observations.check()
        state_laws.check_result(self._game, match.state)
        assert match.state.result is not None
        self.tally[f"ended/{match.state.result['reason']}"] += 1
        if (text := match.state.result["text"]) not in DEFAULT_TEXTS.values():
            self.tally[f"text/{text}"] += 1
        if _is_cut_off(match) and all(map(self._is_cut_off_again, range(SECOND_CHANCES))):
            cure = "Call table.end(), or raise max_steps."
            raise Broken(Law.length, f"It was cut off at max_steps, like the next {SECOND_CHANCES}. {cure}")

    def _next_action(self) -> Command:
        match, random = self._match, self._random
        if match.state.awaits_referee:
            # A referee may think for seconds, so mostly its fallback answers.
            return (
                self._bot_command(None, None)
                if random.random() < 0.2
                else self._act(None, dump_action(match.offered(None)[0]))
            )
        if not match.state.active:
            return self._script.time_up()
        seat = random.choice(match.state.active)
        if self._steps_by_easy and random.random() < 0.9:
            self._steps_by_easy -= 1
            return self._bot_command(seat, "easy")
        for level in _levels_to_try(self._game):
            if random.random() < 0.04 and self._bot_turns[level] < _MOST_BOT_TURNS[level]:
                self._bot_turns[level] += 1
                self._bot_command(seat, level)
        return self._act(seat, self._filled_in_anew(seat, random.choice(self._legal[seat])))

    def _filled_in_anew(self, seat: int, sample: ActionJson) -> ActionJson:
        """Half of the time, replaces a sample of an open move by any other action that fits one of its forms."""
        if seat in self._forms and self._random.random() < 0.5:
            open_moves = offers(self._game, self._match.view(seat)).open_moves
            if same_type := [move for move in open_moves if move.description["type"] == sample["type"]]:
                return dump_action(action) if (action := self._random.choice(same_type).draw(self._random)) else sample
        return sample

    def _bot_command(self, seat: int | None, level: Level | None) -> Command:
        snapshot = self._match.snapshot(REFEREE if seat is None else seat_viewer(seat))
        budget = _GENERIC_BUDGET if level == "strong" and level not in self._game.bots else QUICK_BUDGET
        try:
            action = think(self._game, snapshot, level, Random(self._random.random()), budget=budget)
            command = self._act(seat, dump_action(action))
            self._match.decide(command)
        except Exception as error:
            who = f"The {level} bot of seat {seat}" if level else "The referee"
            raise Broken(Law.bots, f"{who} failed after the last command: {error!r}") from error
        self.tally["bots"] += 1
        return command

    def _step(self, command: Command, *, listed: bool) -> None:
        match = self._match
        match.forget_lines()
        self._try_forgery()
        before, variables = match.state, to_json(match.state.vars)
        self.commands.append(command)
        outcome = self._outcome(command, Law.listed)
        if to_json(before.vars) != variables:
            raise Broken(Law.replay, "A variable was changed in place. Use table.set(...).")
        if isinstance(outcome, Refused):
            if listed:
                raise Broken(Law.listed, f"The last command was refused: {outcome.message}")
            self._leaks.check_refusal(command, outcome)
            self.commands.pop()
            return
        try:
            require_fit(self._game.kind, outcome)
        except RulesError as error:
            raise Broken(Law.size, str(error)) from None
        self._look.check_step(outcome)
        check_absence(self._game, command, before, outcome.state)
        state_laws.check_components(outcome.state, match.history.layout)
        self._check_replay(outcome)
        check_secret_turn(match, outcome, self._open_layout)
        self._leaks.check_step(outcome)
        self._pile_order.check_step(outcome)
        if rival := self._rival(command):
            self._sealed.check(outcome, rival)
        self.learnt = merged(self.learnt, learnt_from(match, outcome))
        updates = match.commit(outcome)
        for viewer in match.history.viewers():
            self._followers[viewer].follow(updates.get(viewer), before, match.state)
        self._observations.note(match.state, self._followers)
        self._reloaded.history.add(from_json(to_json(outcome.record)))
        if self._reloaded.state != match.state:
            raise Broken(Law.replay, f"When loaded, {difference(self._reloaded.state, match.state)}")
        state_laws.check_turns(match, outcome)
        check_talk(match)
        if match.state.status == "playing" and match.state.steps > 0 and match.state.steps >= _max_steps(match):
            raise Broken(Law.length, f"It goes on after {match.state.steps} actions.")
        self._legal, self._forms = outcome.legal, outcome.forms
        if command.get("action", {}).get("type") in self._game.actions:
            self._earlier.append(command["action"])
        self.tally["steps"] += 1

    def _outcome(self, command: Command, law: Law) -> Decision | Refused:
        """Decides a command. `law` is the law that counts as broken if the rules raise an error."""
        try:
            return self._match.decide(command)
        except Refused as refusal:
            return refusal
        except RulesError as error:
            if self.commands[-1] is not command:
                self.commands[-1:] = [command]
            raise Broken(_LAWS.get(type(error.__cause__), law), str(error)) from error

    def _try_forgery(self) -> None:
        match, random = self._match, self._random
        if not match.state.active:
            return
        seat = random.choice(match.state.active) if random.random() < 0.85 else random.randrange(len(match.state.seats))
        legal, variables = self._legal.get(seat, []), to_json(match.state.vars)
        models = random.choice([self._earlier, legal]) or self._legal[match.state.active[0]]
        command = self._act(seat, forge(match, random.choice(models), random))
        self.commands.append(command)
        outcome = self._outcome(command, Law.listed if command["action"] in legal else Law.unlisted)
        if not isinstance(outcome, Refused):
            if not is_allowed(match, seat, command["action"], legal, self._forms.get(seat, [])):
                raise Broken(Law.unlisted, "The last action is not in `legal`, but was accepted.")
        elif to_json(match.state.vars) != variables:
            raise Broken(Law.unlisted, "The last action was refused, but changed a variable in place.")
        else:
            self._leaks.check_refusal(command, outcome)
            self.tally["refused"] += 1
        self.commands.pop()

    def _rival(self, command: Command) -> Decision | None:
        """Returns what a similar action of the same seat would have done, if there is such an action."""
        seat, action = command.get("seat"), command.get("action", {})
        model = self._game.actions.get(action.get("type", ""))
        if seat is None or model is None:
            return None
        on_offer = self._legal[seat] if model.listed else unlisted_samples(self._match, seat)
        any_type = self._game.phase(self._match.state.phase).sealed or len(self._match.state.active) > 1
        others = [other for other in on_offer if (any_type or other["type"] == action["type"]) and other != action]
        if not others:
            return None
        nearest = min(
            self._random.choices(others, k=4), key=lambda other: sum(other[k] != action.get(k) for k in other)
        )
        rival: Command = {**command, "action": nearest}
        outcome = self._outcome(rival, Law.listed)
        if isinstance(outcome, Refused) and model.listed:
            self.commands[-1] = rival
            raise Broken(Law.listed, f"The last command was refused: {outcome.message}")
        return None if isinstance(outcome, Refused) else outcome

    def _check_replay(self, decision: Decision) -> None:
        cure = "Rules must not use `random`, the time, or anything kept outside the table."
        try:
            again = self._reloaded.decide(from_json(to_json(decision.record["command"])))
        except (Refused, RulesError) as error:
            raise Broken(Law.replay, f"The last command failed when it was replayed: {error} {cure}") from error
        if (again.record["events"], again.legal) != (decision.record["events"], decision.legal):
            raise Broken(Law.replay, f"The last command gave other events or offers when it was replayed. {cure}")

    def _act(self, seat: int | None, action: ActionJson) -> Command:
        return self._script.act(self._match, seat, action)

    def _is_cut_off_again(self, seed: int) -> bool:
        position = Position(self._game, seats=self._seats, options=self.options, seed=seed)
        while not position.result:
            position.step()
        return _is_cut_off(position.match)


def _levels_to_try(game: Game) -> list[Level]:
    """Returns the levels to try: those of the game's own bots, and `strong` even if that is the generic search."""
    return [*game.bots] if "strong" in game.bots else [*game.bots, "strong"]


def _max_steps(match: Match) -> int:
    return max_steps(match.game, match.new_writer(moment(START)).table())


def _is_cut_off(match: Match) -> bool:
    result = match.state.result
    return result is not None and result["reason"] == "move_limit" and match.state.steps >= _max_steps(match)
