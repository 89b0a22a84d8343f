"""What happens at a random table: the options, the seating, the actions, and now and then a mishap."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

from pydantic import ValidationError

from facedown.kit.battery.laws import Broken, Law
from facedown.kit.core.record import Command, timer_name
from facedown.kit.core.state import is_person, is_playing
from facedown.kit.play.match import Match
from facedown.kit.play.simulation import player
from facedown.kit.rules.actions import dump_action
from facedown.kit.rules.forms import Form
from facedown.kit.rules.game import Game
from facedown.protocol.errors import Refused
from facedown.protocol.moments import moment
from facedown.protocol.views import ActionJson, Seat, User

START = 1_800_000_000
_LONG_CLOCK = {"initial": 86400, "increment": 1}
"""A clock that is so long that it runs out only when the script says so."""


def random_options(game: Game, random: Random) -> dict[str, Any]:
    """Returns the defaults half of the time, and otherwise changes some options and perhaps adds clocks."""
    chosen: dict[str, Any] = {}
    if random.random() < 0.5:
        for name, schema in game.options.model_json_schema()["properties"].items():
            least = [schema["minimum"]] if "minimum" in schema else []
            values = [True, False] if schema.get("type") == "boolean" else schema.get("enum", least)
            if values and random.random() < 0.7:
                chosen[name] = random.choice(values)
        if random.random() < 0.5:
            chosen["clock"] = _LONG_CLOCK
    try:
        game.read_options(chosen)
    except Refused:
        return {}
    return chosen


class Script:
    """Makes up the commands of one random game. Each command fits the match as it is when the command is asked for."""

    def __init__(self, game: Game, seats: int, random: Random) -> None:
        self._game = game
        self._seats = seats
        self._random = random
        self._now = START
        self._mishaps = random.choice([0, 0, 0.03, 0.1])
        self._resigning = random.random() < 0.3
        self._in_trouble = False
        self._people = 0
        self.places = max(game.seats) if random.random() < 0.25 else seats
        """How many seats the table opens with. If that is more than will play, the game is started early."""

    def seating(self, match: Match) -> Iterator[Command]:
        first, *others = self._random.sample(range(self.places), self._seats)
        host = self._newcomer()
        yield self._command("open", host, seat=first, entropy=str(self._random.random()))
        for seat in others:
            if match.state.seats[first]["connected"] and self._random.random() < self._mishaps * 3:
                yield self._command("depart", None, seat=first, seconds=30)
            if self._random.random() < 0.2:
                yield self._command("add_bot", host, seat=seat, bots=["easy"])
            else:
                yield self._command("join", self._newcomer(), seat=seat)
        if self.places != self._seats:
            yield self._command("start", host)

    def act(self, match: Match, seat: int | None, action: ActionJson) -> Command:
        """Returns the command for an action. It comes from the seat's user, unless a bot plays the seat."""
        sitter = None if seat is None else match.state.seats[seat]
        return self._command("act", sitter["user"] if sitter and not sitter["bot"] else None, seat=seat, action=action)

    def time_up(self) -> Command:
        return self._command("time_up", None, timer="round")

    def interruption(self, match: Match) -> Command | None:
        """Now and then, and always in a pause, returns a command other than a listed action. It may be refused."""
        state, random = match.state, self._random
        # One mishap often brings another, or everybody would hardly ever be away at once.
        self._in_trouble = random.random() < (0.6 if self._in_trouble else self._mishaps / 2)
        if state.status == "waiting" or self._in_trouble:
            return random.choice(list(self._mishaps_at(match, random.choice(state.seats))))
        if ("round", None) in state.timers and random.random() < 0.08:
            return self.time_up()
        if random.random() < 0.15 and (samples := unlisted_samples(match, seat := random.randrange(len(state.seats)))):
            return self.act(match, seat, random.choice(samples))
        return None

    def _mishaps_at(self, match: Match, seat: Seat) -> Iterator[Command]:
        state, number, user = match.state, seat["seat"], seat["user"]
        # Most of the games that a mishap can end should still be played out.
        ending = self._resigning and self._random.random() < 0.2
        remaining = {
            timer_name(*key): timer["seconds"] if key[0] == "clock" else 5 for key, timer in state.timers.items()
        }
        yield self._command("resume", None, remaining=remaining)
        if match.history.opening["options"].get("observers"):
            yield self._command("observe", self._newcomer())
        if state.status == "waiting" and ("round", None) in state.timers:
            yield self._command("time_up", None, timer="round")
        if ending and self._random.random() < 0.1:
            yield self._command("time_up", None, timer="expiry")
        is_anybody_here = any(is_playing(each) and each["connected"] for each in state.seats)
        if ending and ("clock", number) in state.timers:
            yield self._command("time_up", None, timer="clock", seat=number)
        if user is None:
            yield self._command("join", self._newcomer(), seat=number)
        elif is_person(seat):
            yield self._command("depart" if seat["connected"] else "arrive", None, seat=number, seconds=30)
            yield self._command("act", user, seat=number, action={"type": "pace", "speed": 2})
            may_go = ending or self._game.away != "forfeit"
            if may_go:
                yield self._command("leave", user)
            if ("grace", number) in state.timers and (may_go or not is_anybody_here):
                yield self._command("time_up", None, timer="grace", seat=number)
            if ending:
                yield self._command("act", user, seat=number, action={"type": "resign"})
                if ("claim", number) in state.timers:
                    self._now += 600
                    yield self._command("act", user, seat=number, action={"type": "claim"})

    def _newcomer(self) -> User:
        self._people += 1
        return player(self._people)

    def _command(self, kind: Any, user: User | None, **fields: Any) -> Command:
        self._now += 1
        return {"type": kind, "at": moment(self._now), "user": user, **fields}  # type: ignore[typeddict-item]


def unlisted_samples(match: Match, seat: int) -> list[ActionJson]:
    samples: list[ActionJson] = []
    for model in match.game.phase(match.state.phase).actions:
        if not model.listed:
            # An action with fields and no `offer` of its own has no samples.
            with suppress(ValidationError):
                for sample in model.offer(match.view(seat)):
                    if isinstance(sample, Form):
                        cure = "Only `check` guards it, so check its fields there, and offer whole samples."
                        raise Broken(Law.unlisted, f"{model.__name__} is not listed, but offers a Form. {cure}")
                    samples.append(dump_action(sample))
    return samples
