"""The tools. A method's docstring and its parameters' descriptions are what the model reads."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StrictInt

from facedown.client import Refused
from facedown.kit.words.description import RECENT_MOVES
from facedown.kit.words.quoting import quoted
from facedown.protocol.chat import TABLE
from facedown.protocol.rules import Kind
from facedown.protocol.views import Level, Summary, reserved_seat
from facedown_server.cli.mcp import listings
from facedown_server.cli.mcp.account import Account
from facedown_server.cli.mcp.problems import Problem, explained
from facedown_server.cli.mcp.table import Table
from facedown_server.cli.mcp.tables import Tables
from facedown_server.cli.mcp.talk import channels_line

LONGEST_WAIT = 45
"""Many clients give up on a call after 60 seconds."""
_MOST_LISTED = 20


def _as_levels(sent: object) -> object:
    """Models also send "easy, strong", a number of bots, or null."""
    if isinstance(sent, str):
        sent = int(sent) if re.fullmatch("[0-9]{1,2}", sent) else re.findall(r"\w+", sent.lower())
    return ["easy"] * sent if type(sent) is int and 0 <= sent < 100 else sent or []


Bots = Annotated[
    Sequence[Level], BeforeValidator(_as_levels), Field(description='A level for each bot, such as ["easy", "easy"].')
]
GameName = Annotated[str, Field(description="A game's name from list_games, such as hearts.")]
WhichTable = Annotated[str | None, Field(description="A table's id or address. By default, the one you used last.")]
WhichSeat = Annotated[int | None, Field(description="Counted from 0. By default, the first free seat.")]


class Tools:
    def __init__(self, account: Account, tables: Tables) -> None:
        self._account, self._client, self._tables = account, account.client, tables
        self._opening = asyncio.Lock()
        self._last_opened: tuple[object, Table] | None = None

    async def list_games(self) -> str:
        """List the games that can be played on this server."""
        lines = [listings.kind_line(kind) for kind in await self._client.kinds()]
        return "\n".join([*lines, "Next: read_rules, open_table or list_tables."])

    async def read_rules(self, game: GameName) -> str:
        """Read a game's rules, how many can play it, and its options."""
        return listings.kind_page(await self._kind(game))

    async def list_tables(self, game: Annotated[str | None, Field(description="Only this game's.")] = None) -> str:
        """List your unfinished games and invitations, and the tables that have a free seat."""
        kind = (await self._kind(game))["kind"] if game else None
        games, user_id = self._client.games, self._account.user_id
        mine = await _first(games(status="playing", kind=kind, mine=True))
        mine += await _first(games(status="waiting", kind=kind, mine=True))
        ids = {each["id"] for each in mine}
        joinable = await _first(
            each
            async for each in games(status="waiting", kind=kind)
            if each["id"] not in ids and any(not (seat["user"] or "reserved" in seat) for seat in each["seats"])
        )
        sections = {"Your tables": mine, "Tables with a free seat, newest first": joinable}
        parts = [listings.section(name, [listings.table_line(t, user_id) for t in ts]) for name, ts in sections.items()]
        return "\n\n".join([*parts, "Quoted names were typed by players. Next: join_table, look or open_table."])

    async def open_table(
        self,
        game: GameName,
        bots: Bots = (),
        seats: Annotated[
            int | None, Field(description="How many play. By default you and the bots, or else as many as can.")
        ] = None,
        options: Annotated[dict[str, Any] | None, Field(description="As read_rules lists them.")] = None,
    ) -> str:
        """Open a table and sit down in seat 0. The game starts when every seat is taken."""
        kind = await self._kind(game)
        if seats is None and bots and len(bots) + 1 in kind["seat_counts"]:
            seats = len(bots) + 1
        if len(bots) >= (seats or max(kind["seat_counts"])):
            raise Problem(f"That leaves no seat for you. {kind['title']} is for {listings.seat_counts(kind)} players.")
        request = kind["kind"], bots, seats, options
        async with self._opening:
            if self._last_opened and self._last_opened[0] == request and await self._is_unused(self._last_opened[1]):
                table = await self._tables.get(self._last_opened[1].id)
                return f"You have opened this table already, so no other was opened.\n\n{await table.look()}"
            try:
                opened = await self._client.open(kind["kind"], seats=seats, bots=bots, options=options)
            except Refused as refusal:
                if refusal.code != "INVALID_REQUEST":
                    raise
                why = explained(refusal, self._account.url)
                raise Problem(f"{why} read_rules lists this game's seats, bots and options.") from None
            table = await self._tables.get(opened["id"])
            self._last_opened = request, table
        return await table.look(opened)

    async def join_table(
        self,
        table: Annotated[str, Field(description="A table's id from list_tables, or its address.")],
        seat: WhichSeat = None,
    ) -> str:
        """Take a seat at a table, or accept an invitation. At a table where you sit already, this only shows it."""
        view = await self._client.snapshot(table)
        if view["you"]["seat"] is None:
            view = await self._client.join(table, seat)
        return await (await self._tables.get(view["id"])).look(view)

    async def add_bot(
        self,
        seat: Annotated[int, Field(ge=0, description="A free seat, counted from 0.")],
        level: Level = "easy",
        table: WhichTable = None,
    ) -> str:
        """Seat one bot at a table that has not started."""
        # The seat must be named, or a call that comes twice could not be told from a call for a second bot.
        chosen = await self._tables.get(table)
        try:
            return await chosen.look(await self._client.add_bot(chosen.id, level, seat))
        except Refused as refusal:
            if refusal.code not in ("SEAT_TAKEN", "GAME_STARTED"):
                raise
            view = await self._client.snapshot(chosen.id)
            if not any(each["seat"] == seat and each["bot"] == level for each in view["seats"]):
                raise
        return f"That bot has seat {seat} already, so no other was added.\n\n{await chosen.look(view)}"

    async def start_game(self, table: WhichTable = None) -> str:
        """Start with the seats that are taken. A full table starts by itself."""
        chosen = await self._tables.get(table)
        view = await self._client.snapshot(chosen.id)
        return await chosen.look(await self._client.start(chosen.id) if view["status"] == "waiting" else view)

    async def look(
        self,
        table: WhichTable = None,
        rules: Annotated[bool, Field(description="Include the rules again.")] = False,
        moves: Annotated[int, Field(ge=0, le=500, description="How many of the last moves to tell.")] = RECENT_MOVES,
    ) -> str:
        """See a table now: the last moves, all that you may see, your choices, and the talk."""
        return await (await self._tables.get(table)).look(rules=rules, moves=moves)

    async def wait_for_turn(
        self,
        table: WhichTable = None,
        seconds: Annotated[float, Field(ge=0, description=f"The longest wait, up to {LONGEST_WAIT}.")] = 25,
        until: Annotated[
            Literal["turn", "talk"],
            Field(description="With talk, it also returns when somebody speaks, and waits for that on your own turn."),
        ] = "turn",
    ) -> str:
        """Wait until you must decide or the game is over. Tells what has happened, new talk, and your choices.

        If the time runs out first, call it again.
        """
        return await (await self._tables.get(table)).wait(min(seconds, LONGEST_WAIT), until == "talk")

    async def act(
        self,
        action: Annotated[
            dict[str, Any] | StrictInt | str,
            Field(description='The number of a choice, or an action as JSON, such as {"type":"play","card":"QS"}.'),
        ],
        table: WhichTable = None,
    ) -> str:
        """Make one move, out of the choices that you were last shown. Then call wait_for_turn."""
        return await (await self._tables.get(table)).act(action)

    async def say(
        self,
        text: Annotated[str, Field(description="Up to 500 characters.")],
        channel: Annotated[str, Field(description="Everybody reads table. Some games have private ones.")] = TABLE,
        table: WhichTable = None,
    ) -> str:
        """Say something to the other players. It uses no turn."""
        chosen = await self._tables.get(table)
        await chosen.presence.connect()
        try:
            return await chosen.talk.say(text, channel)
        except Refused as refusal:
            if refusal.code != "FORBIDDEN":
                raise
            why = explained(refusal, self._account.url)
        with suppress(Refused):
            why += "\n" + channels_line((await self._client.chat(chosen.id))["channels"])
        raise Problem(why)

    async def leave_table(self, table: WhichTable = None) -> str:
        """Give up a seat before the start, decline an invitation, or stop watching. To give up a game, use resign."""
        chosen = await self._tables.get(table)
        view = await self._client.snapshot(chosen.id)
        seat, user_id = view["you"]["seat"], self._account.user_id
        is_invited = reserved_seat(view["seats"], user_id) is not None
        is_playing = seat is not None and not view["seats"][seat].keys() & {"resigned", "out"}
        if not view["result"] and (is_playing or is_invited):
            try:
                await self._client.leave(chosen.id, before_start=True)
            except Refused as refusal:
                if refusal.code != "GAME_STARTED":
                    raise
                raise Problem("The game has started, so you still have your seat. Play on, or call resign.") from None
        await self._tables.drop(chosen)
        self._last_opened = None
        return f"You have left table {chosen.id}."

    async def resign(self, table: WhichTable = None) -> str:
        """Give up a game that has started. You lose it, and this cannot be undone."""
        chosen = await self._tables.get(table)
        view = await self._client.snapshot(chosen.id)
        if (seat := view["you"]["seat"]) is None or view["phase"] is None:
            raise Problem(f"You are not playing a game at table {chosen.id}. To get up from it, call leave_table.")
        if view["result"] or view["seats"][seat].keys() & {"resigned", "out"}:
            return f"Your part in this game is over already.\n\n{await chosen.look(view, moves=5)}"
        view, chosen.has_acted = await self._client.act(chosen.id, {"type": "resign"}), True
        return f"You have resigned.\n\n{await chosen.look(view, moves=5)}"

    async def _kind(self, name: str) -> Kind:
        kinds = await self._client.kinds()
        by_title = {_letters(kind["title"]): kind for kind in kinds}
        by_name = by_title | {_letters(kind["kind"]): kind for kind in kinds}
        if kind := next((each for each in kinds if each["kind"] == name), by_name.get(_letters(name))):
            return kind
        raise Problem(f"There is no game {quoted(name[:80])}. There are: {', '.join(each['kind'] for each in kinds)}.")

    async def _is_unused(self, table: Table) -> bool:
        """Whether the model still sits at this table and has not played there, as when a call is repeated."""
        if table.has_acted:
            return False
        try:
            view = await self._client.snapshot(table.id)
        except Refused as refusal:
            if refusal.code != "GAME_NOT_FOUND":
                raise
            return False
        return view["you"]["seat"] is not None and not view["result"]


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


async def _first(games: AsyncIterator[Summary]) -> list[Summary]:
    found: list[Summary] = []
    async for game in games:
        found.append(game)
        if len(found) == _MOST_LISTED:
            break
    return found
