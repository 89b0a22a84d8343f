"""`Env`: one game, stepped by a program."""

import secrets
from collections.abc import Mapping
from random import Random
from typing import Any, Self

from facedown.env.finding import GameName, find_game, find_setting
from facedown.env.pickling import packed, unpacked
from facedown.kit.bots.simulated import at_next_choice, turn_of
from facedown.kit.bots.thinking import Budget, ask_bot, bot_for, warm_up
from facedown.kit.core.declarations import RulesError, as_json
from facedown.kit.play.simulation import Simulation, seed_bytes
from facedown.kit.rules.actions import TABLE_ACTIONS, Action, dump_action
from facedown.kit.rules.bot_turn import Turn
from facedown.kit.table.view import View, viewpoint_of
from facedown.kit.training.describing import describe_seat
from facedown.kit.training.information import information_state
from facedown.kit.training.resampling import guessed, resampled
from facedown.protocol.errors import Refused
from facedown.protocol.views import ActionJson, Form, Level, Result


class Env:
    """A game under its real rules, with no server, no clocks and nobody away."""

    __slots__ = ("_listed", "_now")

    def __init__(
        self,
        game: GameName,
        seats: int | None = None,
        options: Mapping[str, Any] | None = None,
        seed: int | None = None,
    ) -> None:
        secret = secrets.token_bytes(32) if seed is None else seed_bytes(seed)
        self._go_to(Simulation.start(find_setting(game, seats, options), secret))

    @classmethod
    def from_turn(cls, game: GameName, turn: Turn) -> Self:
        """Returns a guess at the game in which a bot has this turn. Its seat could not tell the two apart."""
        view, game = turn.view, find_game(game)
        if (title := viewpoint_of(view).layout.rules["title"]) != game.title:
            raise ValueError(f"This turn is in a game of {title}, and not of {game.title}.")
        setting = find_setting(game, len(view.seats), view.options.model_dump(mode="json"))
        return cls._at(guessed(setting, view, turn.actions, turn.random))

    @property
    def seats(self) -> range:
        return range(self._now.setting.seats)

    @property
    def active(self) -> list[int]:
        """The seats that must act, including any that were asked in secret."""
        return list(self._now.state.active)

    @property
    def result(self) -> Result | None:
        result: Result | None = as_json(self._now.state.result)
        return result

    def legal(self, seat: int) -> list[ActionJson]:
        """Returns the actions that the seat may take, with a few samples of each open move."""
        if self._seat(seat) not in self._now.state.active:
            return []
        self._listed[seat] = listed = list(map(dump_action, self._now.offers(seat).actions))
        return list(listed)

    def forms(self, seat: int) -> list[Form]:
        moves = self._now.offers(seat).open_moves if self._seat(seat) in self._now.state.active else []
        return [as_json(move.description) for move in moves]

    def step(self, action: ActionJson | Action, seat: int | None = None) -> None:
        """Takes an action, by default for the first active seat. Raises `Refused` as a table would."""
        now = self._now
        if now.state.result:
            raise Refused("This game is over.", "GAME_OVER")
        seat = now.state.active[0] if seat is None else self._seat(seat)
        # An action that comes straight from `legal` needs no second check, unless the caller has changed it.
        for at, listed in enumerate(self._listed.get(seat, ())):
            if listed is action and dump_action(offered := now.offers(seat).actions[at]) == action:
                self._go_to(now.after(offered, seat))
                return
        self._go_to(now.after_checking(_as_sent(action), seat))

    def view(self, seat: int) -> View:
        return self._now.view(self._seat(seat))

    def clone(self) -> Self:
        """Returns a copy, which will meet the same shuffles and rolls."""
        return self._at(self._now)

    def information_state(self, seat: int) -> str:
        """Returns a string that is equal exactly when the seat has seen and done the same."""
        return information_state(self._now, self._seat(seat))

    def resample(self, seat: int, random: Random) -> Self:
        """Returns a game with other secrets and other luck to come, which the seat could not tell from this one."""
        if not hasattr(random, "randbytes"):
            raise TypeError(f"Give a random.Random, such as Random(1), and not {random!r:.60}.")
        return self._at(resampled(self._now, self._seat(seat), random))

    def describe(self, seat: int) -> str:
        """Returns the rules, the seat's view, what has happened and the seat's choices, in plain words."""
        return describe_seat(self._now, self._seat(seat))

    def bot_action(
        self, seat: int, level: Level = "easy", *, random: Random | None = None, playouts: int = 200
    ) -> ActionJson:
        """Returns what one of the game's own bots would do. A search does so many `playouts`, whatever the time."""
        game = self._now.setting.game
        if level not in ("random", "easy", "strong"):
            raise ValueError(f"There is no bot {level!r}. Name random, easy or strong.")
        if self._seat(seat) not in self._now.state.active:
            raise Refused("It is not your turn.", "NOT_YOUR_TURN")
        if level == "strong":
            warm_up(game)
        turn = turn_of(self._now, seat, random or Random(), Budget(playouts=playouts))
        return dump_action(ask_bot(bot_for(game, level), turn))

    def __copy__(self) -> Self:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Self:
        return self.clone()

    def __getstate__(self) -> tuple[Any, ...]:
        return packed(self._now)

    def __setstate__(self, parts: tuple[Any, ...]) -> None:
        self._go_to(unpacked(parts))

    @classmethod
    def _at(cls, simulation: Simulation) -> Self:
        env = cls.__new__(cls)
        env._go_to(simulation)  # noqa: SLF001 - another `Env`
        return env

    def _go_to(self, simulation: Simulation) -> None:
        self._now = simulation if simulation.state.active else at_next_choice(simulation)
        self._listed: dict[int, list[ActionJson]] = {}

    def _seat(self, seat: int) -> int:
        if seat not in self.seats:
            raise ValueError(f"There is no seat {seat!r}: seats here run from 0 to {self.seats[-1]}.")
        # A seat that comes from a NumPy array must not reach the events as such.
        return int(seat)


def _as_sent(action: object) -> ActionJson:
    if isinstance(action, Action):
        return dump_action(action)
    if not isinstance(action, dict):
        raise Refused(f"An action is a dict with a “type”, such as one of legal(seat), and not {action!r:.60}.")
    if action.get("type") in TABLE_ACTIONS:
        raise Refused(f"“{action['type']}” is for tables on a server. Here, only the game's own actions can be taken.")
    try:
        sent: ActionJson = as_json(action)
    except RulesError:
        raise Refused(f"{action!r:.80} cannot be sent as JSON. Use plain numbers, strings, lists and dicts.") from None
    return sent
