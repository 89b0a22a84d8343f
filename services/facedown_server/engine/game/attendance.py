"""Writing `arrive` and `depart` commands, so that a game's log agrees with the sockets that are open on it."""

from facedown.kit.core.state import is_person
from facedown_server.engine.commands import Arrive, Depart
from facedown_server.engine.game.dependencies import Dependencies
from facedown_server.engine.game.live_game import LiveGame


def next_change(game: LiveGame, deps: Dependencies) -> Arrive | Depart | None:
    """The command for the first seat on which the log and the sockets disagree, if there is one."""
    state, presence = game.state, deps.presence
    if game.log_copy.is_over or game.unplayable_reason or game.history.is_slow:
        return None
    for seat in state.seats:
        if seat["user"] and is_person(seat):
            user = seat["user"]["id"]
            attached = user in state.attached
            if presence.has_socket(game.id, user):
                if not attached:
                    return {"type": "arrive", "seat": seat["seat"]}
            elif attached and presence.has_all_reports and user not in presence.cut_off(game.id):
                return {"type": "depart", "seat": seat["seat"], "seconds": deps.settings.grace_seconds}
    return None


async def write_changes(game: LiveGame, deps: Dependencies) -> None:
    while next_change(game, deps) and await game.submit(lambda: next_change(game, deps)):
        pass
