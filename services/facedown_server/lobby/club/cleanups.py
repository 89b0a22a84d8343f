"""Bringing everything into line with an account that has been banned, renamed by an admin, or deleted.

That takes other services, which may be down. So a note is stored first, and any lobby works on it until it is done.
Every step goes by the account as it is now, and can be repeated.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Literal

from typing_extensions import TypedDict

from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import unavailable
from facedown_server.contracts import log_calls
from facedown_server.contracts.games import dismiss_user
from facedown_server.lobby.accounts.store import Accounts
from facedown_server.lobby.tables.listing import Listing
from facedown_server.lobby.talk import Talk
from facedown_server.lobby.tournaments.requests import Tournaments
from facedown_server.stores.documents import Documents
from facedown_server.stores.renames import FOR_EVER, Rename

_SETTLE_SECONDS = log_calls.TIMEOUT
"""What was under way at the change, such as a join or an archiving, has landed after this. Then comes a last pass."""
_BATCH_SECONDS = 30
"""A lobby that has got no further with a pass in this time may have died, and another makes the next."""
_RETRY_SECONDS = 2
_CALLERS_PATIENCE = 5


class Cleanup(TypedDict):
    """The times are in seconds since the epoch."""

    settled_at: float
    next_pass_at: float


class Cleanups:
    def __init__(
        self,
        bus: Bus,
        notes: Documents[Cleanup],
        renames: Documents[Rename],
        accounts: Accounts,
        listing: Listing,
        talk: Talk,
        tournaments: Tournaments,
    ) -> None:
        self._bus = bus
        self._notes = notes
        self._renames = renames
        self._accounts = accounts
        self._listing = listing
        self._talk = talk
        self._tournaments = tournaments

    @asynccontextmanager
    async def after(self, user_id: str) -> AsyncIterator[None]:
        """Goes around the change. It then waits a moment for the first pass, so the caller mostly finds all done."""
        now = time.time()
        await self._notes.put(user_id, {"settled_at": now + _SETTLE_SECONDS, "next_pass_at": now + _SETTLE_SECONDS})
        yield
        await asyncio.wait([self._bus.spawn(self._make_pass(user_id, even_if_early=True))], timeout=_CALLERS_PATIENCE)

    async def replace_name(self, user_id: str, rename: Rename) -> None:
        await self._renames.edit(user_id, lambda old: old if old and old["until"] == FOR_EVER else rename)

    async def make_due_passes(self) -> None:
        for user_id, note in list((await self._notes.all()).items()):
            if note["next_pass_at"] <= time.time():
                await self._make_pass(user_id)

    async def _make_pass(self, user_id: str, *, even_if_early: bool = False) -> None:
        began, (note, revision) = time.time(), await self._notes.read(user_id)
        if note is None or (note["next_pass_at"] > began and not even_if_early):
            return
        claim: int | None = revision

        async def renew_claim() -> None:
            """Of the lobbies that want to make this pass, one succeeds here."""
            nonlocal claim
            claim = await self._notes.write(user_id, {**note, "next_pass_at": time.time() + _BATCH_SECONDS}, claim or 0)
            if claim is None:
                raise unavailable()

        left: Cleanup | None = {**note, "next_pass_at": time.time() + _RETRY_SECONDS}
        with suppress(Refused):
            await renew_claim()
            await self._clean_up(user_id, renew_claim)
            left = None if began >= note["settled_at"] else {**note, "next_pass_at": note["settled_at"]}
        if claim:
            await self._notes.write(user_id, left, claim)

    async def _clean_up(self, user_id: str, renew_claim: Callable[[], Awaitable[None]]) -> None:
        rename, account = await self._renames.get(user_id), await self._accounts.find(user_id)
        is_deleted = rename is not None and rename["until"] == FOR_EVER
        if is_deleted:
            await self._accounts.remove(user_id)
            await self._talk.remove_all_of(user_id)
        if is_deleted or (account and account.banned):
            reason: Literal["resigned", "forfeit"] = "resigned" if is_deleted else "forfeit"
            for game_id in await self._listing.live_games_of(user_id):
                await dismiss_user(self._bus, {"game": game_id, "user": user_id, "reason": reason})
            await self._tournaments.take_out(user_id)
        if rename:
            for call in (log_calls.RENAME_IN_GAMES, log_calls.RENAME_IN_RESULTS):
                after: str | None = ""
                while after is not None:
                    await renew_claim()
                    after = await call.call(self._bus, {"user": user_id, "after": after})
