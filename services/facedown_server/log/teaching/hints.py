"""Who may have a hint, and getting one."""

from msgspec.json import decode

from facedown.kit.core.history import History
from facedown.protocol.errors import Refused
from facedown.protocol.teaching import GuidedAction, Hint
from facedown.protocol.views import is_built_in_bot
from facedown_server.bus.connection import Bus
from facedown_server.contracts import teacher_calls
from facedown_server.contracts.log_calls import HintRequest
from facedown_server.log.record_cache import CachedGame, RecordCache
from facedown_server.log.teaching.advice import AdviceStore
from facedown_server.log.teaching.positions import position_at
from facedown_server.log.teaching.shared_jobs import SharedJobs
from facedown_server.log.teaching.table_talk import talk_at


class Hints:
    def __init__(self, bus: Bus, cache: RecordCache, store: AdviceStore) -> None:
        self._bus = bus
        self._cache = cache
        self._store = store
        self._jobs = SharedJobs[GuidedAction](bus)

    async def answer(self, request: HintRequest) -> Hint:
        game = await self._cache.get(request["game"])
        moment = len(game.records)
        position = position_at(game, seat_to_advise(game.history, request["user"]), moment)
        advice = await self._jobs.answer(position["seed"], lambda: self._advice(game, moment, position))
        return {**advice, "version": position["snapshot"]["version"]}

    async def _advice(self, game: CachedGame, moment: int, position: teacher_calls.Position) -> GuidedAction:
        if given := await hint_given(self._store, position["seed"]):
            return given
        position["talk"] = await talk_at(self._bus, game, moment)
        return await self._store.keep(_key(position["seed"]), await teacher_calls.ADVISE.call(self._bus, position))


async def hint_given(store: AdviceStore, position_name: str) -> GuidedAction | None:
    stored = await store.find(_key(position_name))
    return decode(stored) if stored else None


def seat_to_advise(history: History, user_id: str) -> int:
    """Returns the user's seat, if they may have a hint now. Raises `Refused`."""
    state = history.state
    if (seat := state.seat_of(user_id)) is None:
        raise Refused("Only a player can ask for a hint.", "FORBIDDEN")
    if state.status == "finished":
        raise Refused("The game is over. Its review shows what the bot would have played.", "GAME_OVER")
    if history.is_rated or history.tournament:
        raise Refused(f"A {'tournament' if history.tournament else 'rated'} game has no hints.", "FORBIDDEN")
    if state.status == "waiting":
        raise Refused("The game is waiting for a player.", "GAME_NOT_STARTED")
    if not all(is_built_in_bot(other) for other in state.seats if other["seat"] != seat):
        raise Refused("Hints are only for games in which all the other players are built-in bots.", "FORBIDDEN")
    if "resigned" in state.seats[seat]:
        raise Refused("You have resigned, and a bot is playing your seat.", "FORBIDDEN")
    if seat not in state.active:
        raise Refused("It is not your turn.", "NOT_YOUR_TURN")
    return seat


def _key(position_name: str) -> str:
    return f"hint-{position_name}"
