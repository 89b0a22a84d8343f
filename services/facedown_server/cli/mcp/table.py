"""One table as the model knows it: what it has been told, and the choices that it was last shown."""

import asyncio
from contextlib import suppress

from facedown.client import Refused, Snapshot
from facedown.client.retrying import PASSING
from facedown.kit.words.description import RECENT_MOVES, describe, describe_choices, describe_news
from facedown.kit.words.quoting import as_json
from facedown.protocol.rules import Rules
from facedown.protocol.views import ActionJson
from facedown_server.cli.mcp.account import Account
from facedown_server.cli.mcp.actions import Sent, read_action
from facedown_server.cli.mcp.presence import Presence
from facedown_server.cli.mcp.problems import Problem, explained
from facedown_server.cli.mcp.talk import Talk

_MOST_NEW_MOVES = 60
_CATCH_UP_SECONDS = 5
_WRONG_ACTION = ("INVALID_ACTION", "INVALID_REQUEST", "TOO_LARGE")
_STALE = "Nothing was done: the game has moved on since you were last shown your choices. This is how it stands now."


class Table:
    """An action is sent with the version at which the model was shown its choices, and `act` shows no new ones.

    So an action that comes late or twice is refused, and is never taken for a turn that the model has not seen.
    """

    def __init__(self, account: Account, game_id: str, rules: Rules) -> None:
        self.id = game_id
        self.presence = Presence(account.client, game_id)
        self.talk = Talk(account, game_id, self.presence)
        self.has_acted = False
        self._account, self._rules = account, rules
        self._shown: Snapshot | None = None
        self._events_told = 0
        self._last_sent: Sent | None = None
        """What was taken since the choices were last shown."""
        self._one_at_a_time = asyncio.Lock()

    @property
    def is_over(self) -> bool:
        return bool(self._shown and self._shown["result"])

    async def catch_up(self, answer: Snapshot) -> Snapshot:
        """Waits for the socket to bring what the answer to a command has shown."""
        await self.presence.connect()
        try:
            async with asyncio.timeout(_CATCH_UP_SECONDS):
                return await self.presence.until(
                    lambda view: view["stream"] == answer["stream"] and view["version"] >= answer["version"]
                )
        except TimeoutError:
            return answer

    async def look(self, answer: Snapshot | None = None, *, rules: bool = False, moves: int = RECENT_MOVES) -> str:
        async with self._one_at_a_time:
            # A socket that is being made again has an old view, and a look must not pass that off as the present.
            view = await self.catch_up(answer or await self._account.client.snapshot(self.id))
            return await self._report(view, in_full=True, rules=rules, moves=moves)

    async def wait(self, seconds: float, for_talk: bool) -> str:
        def is_worth_telling(view: Snapshot) -> bool:
            if self._is_new_to_model(view) or view["result"]:
                return True
            shown = self._shown
            if for_talk and shown:
                is_same_turn = self._last_sent is None and (view["legal"], view["phase"]) == (
                    shown["legal"],
                    shown["phase"],
                )
                return self.talk.has_news() or bool(view["legal"] and not is_same_turn)
            return bool(view["legal"])

        await self.presence.connect()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.presence.until(is_worth_telling)
        async with self._one_at_a_time:
            return await self._report(await self.presence.connect())

    async def act(self, sent: Sent) -> str:
        async with self._one_at_a_time:
            view, shown = await self.presence.connect(), self._shown
            if view["you"]["seat"] is None:
                raise Problem(f"You have no seat at table {self.id}. Take one with join_table.")
            if self._last_sent is not None and sent == self._last_sent and not view["result"]:
                raise Problem("That action has been taken already, and was not taken again. Call wait_for_turn.")
            if shown is None or self._is_new_to_model(view) or (view["legal"] and not shown["legal"]):
                raise Problem(f"{_STALE}\n\n{await self._report(view)}")
            try:
                action = read_action(sent, shown)
            except Problem as problem:
                why = str(problem) if view["legal"] else "You have nothing to choose now."
                raise Problem(f"{why}\n\n{await self._help(view)}") from None
            view = await self._send(action, shown["version"])
            self._last_sent, self.has_acted = sent, True
            return f"Done: {as_json(action)}\n{await self._aftermath(view)}"

    async def _send(self, action: ActionJson, version: int) -> Snapshot:
        client = self._account.client
        try:
            return await self.catch_up(await client.act(self.id, action, version))
        except Refused as refusal:
            if refusal.code in (*PASSING, "UNAUTHENTICATED", "GAME_NOT_FOUND"):
                raise
            why = _STALE if refusal.code == "STALE_VERSION" else explained(refusal, self._account.url)
            view = await self.catch_up(await client.snapshot(self.id))
            more = self._help(view) if refusal.code in _WRONG_ACTION else self._report(view)
            raise Problem(f"{why}\n\n{await more}") from None

    async def _help(self, view: Snapshot) -> str:
        """Lists the choices again, and the table too if it has changed."""
        if self._shown is None or self._shown["version"] != view["version"]:
            return await self._report(view)
        return describe_choices(self._rules, view, await self.presence.history.up_to(view), time=self._account.time())

    async def _aftermath(self, view: Snapshot) -> str:
        if view["result"]:
            return f"\n{await self._report(view)}"
        events = await self.presence.history.up_to(view)
        news = describe_news(self._rules, view, events, since=self._events_told, recent=_MOST_NEW_MOVES)
        self._events_told = len(events)
        return "\n".join(filter(None, [news, "Call wait_for_turn for your next choices."]))

    def _is_new_to_model(self, view: Snapshot) -> bool:
        """Whether this process has not shown the table yet, or has shown it from another seat."""
        return self._shown is None or self._shown["stream"] != view["stream"]

    async def _report(
        self, view: Snapshot, *, in_full: bool = False, rules: bool = False, moves: int = RECENT_MOVES
    ) -> str:
        """Tells what is new, or `in_full` all that matters. Nothing counts as told until all of it has been fetched."""
        is_new, shown = self._is_new_to_model(view), self._shown
        events, time = await self.presence.history.up_to(view), self._account.time()
        talk = await self.talk.section(in_full=in_full or is_new)
        if in_full or is_new:
            body = describe(self._rules, view, events, with_rules=rules or shown is None, recent=moves, time=time)
        elif shown and shown["version"] == view["version"]:
            body = f"Nothing has changed on the table.\n{describe_choices(self._rules, view, events, time=time)}"
        else:
            since = self._events_told
            body = describe(self._rules, view, events, with_rules=False, since=since, recent=_MOST_NEW_MOVES, time=time)
        self._shown, self._events_told, self._last_sent = view, len(events), None
        # The server's own words come last, so that no message is the last thing that the model reads.
        return "\n\n".join(filter(None, [body, talk, f"Table {self.id}. {self._next_step(view)}"]))

    def _next_step(self, view: Snapshot) -> str:
        seat = view["you"]["seat"]
        has_room = view["status"] == "waiting" and any(each["user"] is None for each in view["seats"])
        if view["result"]:
            return "There is nothing more to play here."
        if view["legal"]:
            return "Next: act, with a choice's number or its JSON."
        if seat is None:
            return "You have no seat here. Next: join_table, or wait_for_turn to watch."
        if has_room:
            page = f"{self._account.url}/game/{self.id}"
            return f"Next: add_bot, start_game, or wait_for_turn while people join at {page}"
        if view["seats"][seat].keys() & {"resigned", "out"}:
            return "You will not be asked again. You can go, or call wait_for_turn to see the end."
        return "Next: wait_for_turn."
