"""The tables that the model has used in this process, and which one a call means."""

from facedown.client.addresses import id_in
from facedown.protocol.views import taken_seat
from facedown_server.cli.mcp.account import Account
from facedown_server.cli.mcp.problems import Problem
from facedown_server.cli.mcp.table import Table


class Tables:
    def __init__(self, account: Account) -> None:
        self._account = account
        self._tables: dict[str, Table] = {}
        self._last = ""
        """It stays after leaving, so that a repeated call cannot fall on another game."""

    async def get(self, named: str | None) -> Table:
        """`named` is an id or a page's address. By default it is the table that was used last."""
        game_id = id_in(named or "") or self._last or await self._only_game()
        if game_id not in self._tables:
            table = Table(self._account, game_id, await self._account.client.rules(game_id))
            self._tables.setdefault(game_id, table)
            # A login may hold only so many sockets.
            for other in [each for each in self._tables.values() if each.is_over]:
                await self.drop(other)
        self._last = game_id
        return self._tables[game_id]

    async def drop(self, table: Table) -> None:
        self._tables.pop(table.id, None)
        await table.presence.close()

    async def close(self) -> None:
        for table in list(self._tables.values()):
            await self.drop(table)

    async def _only_game(self) -> str:
        """After a restart, the server still knows where this user sits."""
        account = self._account
        mine = [
            game["id"]
            for status in ("playing", "waiting")
            async for game in account.client.games(status=status, mine=True)
            if taken_seat(game["seats"], account.user_id) is not None
        ]
        if not mine:
            raise Problem("You have no seat in an unfinished game. Call open_table, or list_tables and join_table.")
        if len(mine) > 1:
            raise Problem(f"You sit at several tables. Say which, with table: {', '.join(mine)}.")
        return mine[0]
