"""The record of a simulated game, as a server would have exported it."""

from collections.abc import Sequence
from typing import Any

from facedown.kit.core.export import whole_record
from facedown.kit.core.record import Record
from facedown.kit.play.match import Match
from facedown.kit.play.simulation import Simulation, player
from facedown.kit.table.viewpoint import NOBODY
from facedown.protocol.messages import GameRecord
from facedown.protocol.views import User


def record_of(ended: Simulation, game_id: str, names: Sequence[str], at: str) -> GameRecord:
    """Plays the same actions at a real table, where no time passes except in the phases that last a fixed time."""
    setting, records = ended.setting, list[Record]()
    match = Match.new(setting.game, game_id, ended.seed, at, setting.seats, setting.options.model_dump(mode="json"))
    users: list[User] = [{**player(seat), "name": name} for seat, name in enumerate(names)]

    def send(**command: Any) -> None:
        nonlocal at
        while True:
            match.commit(decision := match.decide({"at": at, **command}))  # type: ignore[typeddict-item]
            records.append(decision.record)
            state = match.state
            if state.status != "playing" or state.active or state.awaits_referee:
                return
            at, command = state.timers["round", None]["ends_at"], {"type": "time_up", "user": None, "timer": "round"}

    for seat, user in enumerate(users):
        send(type="join" if seat else "open", user=user, seat=seat)
    for seat, action in ended.past.actions():
        send(type="act", action=action, **{"user": None, "seat": None} if seat == NOBODY else {"user": users[seat]})
    return whole_record(records, match.history)
