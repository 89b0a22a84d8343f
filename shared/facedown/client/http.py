"""The `Client`, whose methods call the routes that players and bots need."""

import secrets
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, Self
from urllib.parse import quote

from facedown.client import keys, lists
from facedown.client.addresses import game_path, tournament_path
from facedown.client.connection import Connection
from facedown.client.following import Following
from facedown.client.notices import Notices
from facedown.client.talk import TalkFollower
from facedown.protocol.chat import TABLE, Chat, ChatMessage
from facedown.protocol.logins import Device
from facedown.protocol.messages import GameMessage, GameRecord, Update
from facedown.protocol.people import Person, Profile
from facedown.protocol.ratings import Standing
from facedown.protocol.rules import Kind, Rules
from facedown.protocol.teaching import Hint, ReviewedMove
from facedown.protocol.tournaments import Tournament, TournamentSummary
from facedown.protocol.views import ActionJson, Level, Snapshot, Status, Summary, User


class Receipt(NamedTuple):
    commitment: str
    entropy: str


class Client:
    """`url` is the server's address, or several of one server. An outage is ridden out for `patience` seconds."""

    def __init__(
        self, url: str | Sequence[str], token: str | None = None, *, key: str | None = None, patience: float = 60
    ) -> None:
        self.receipts: dict[str, Receipt] = {}
        """By game: what to hold against its record."""
        self._connection = Connection([url] if isinstance(url, str) else url, token, key, patience)
        self._request = self._connection.request

    @property
    def token(self) -> str | None:
        return self._connection.token

    @token.setter
    def token(self, token: str | None) -> None:
        self._connection.token = token

    @property
    def key(self) -> str | None:
        return self._connection.key

    @key.setter
    def key(self, key: str | None) -> None:
        self._connection.key = key

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._connection.close()

    async def log_in(self, name: str, *, invite: str | None = None, bot: bool = False) -> User:
        """As a new user, which on a members-only site needs an `invite`. Keep `token`, or a key, to stay that user.

        `bot` marks the account as a program's, for good.
        """
        # An older server refuses these fields, even if they are empty.
        extras = {field: value for field, value in (("invite", invite), ("bot", bot)) if value}
        return await self._become("/sessions", name=name, **extras)

    async def log_in_by_recovery_code(self, code: str) -> User:
        return await self._become("/sessions/recovery", code=code)

    async def log_in_by_link(self, link: str) -> User:
        """As a new device of the user who made the link."""
        return await self._become("/sessions/link", secret=link.strip().rpartition("#link=")[2])

    async def log_out(self) -> None:
        await self._request("DELETE", "/sessions/current")
        self.token = self.key = None

    async def user(self) -> User:
        user: User = (await self._request("GET", "/sessions/current"))["user"]
        return user

    async def set_plays(self, kinds: Sequence[str]) -> None:
        """Tells people which games this bot takes invitations to."""
        await self._request("POST", "/me/plays", json={"kinds": _as_list(kinds)})

    async def rename(self, name: str) -> User:
        user: User = (await self._request("PATCH", "/sessions/current", json={"name": name}))["user"]
        return user

    async def add_key(self) -> str:
        """Returns a secret. A client that has it as `key` gets itself a token whenever it has no good one."""
        key = keys.new_key(await lists.own_id(self._connection))
        await self._connection.prove(key, "add key", "/devices/key")
        self.key = key
        return key

    async def device_link(self) -> str:
        """An address that logs one more device in as you."""
        secret = (await self._request("POST", "/devices/link"))["secret"]
        return f"{self._connection.urls[0].removesuffix('/api/v1')}/lobby#link={secret}"

    async def devices(self) -> list[Device]:
        devices: list[Device] = (await self._request("GET", "/devices"))["devices"]
        return devices

    async def revoke(self, device_id: str) -> None:
        await self._request("DELETE", f"/devices/{quote(device_id, safe='')}")

    async def users(self, q: str = "", *, online: bool = False, plays: str = "") -> AsyncIterator[Person]:
        """Those whose name contains `q`, in any case and with or without accents, through all pages.

        With `plays`, only the bots that play that kind.
        """
        query: dict[str, object] = {"q": q, "online": online, "plays": plays}
        async for person in self._through_pages("/users", "users", query):
            yield person

    async def profile(self, user_id: str) -> Profile:
        profile: Profile = await self._request("GET", f"/users/{quote(user_id, safe='')}")
        return profile

    async def standings(self, kind: str, *, since: str = "", until: str = "") -> list[Standing]:
        """Best first. `since` and `until` are dates or times, such as "2026-09-01"."""
        page = await self._request("GET", "/standings", params={"kind": kind, "since": since, "until": until})
        standings: list[Standing] = page["standings"]
        return standings

    async def tournaments(self, *, mine: bool = False) -> AsyncIterator[TournamentSummary]:
        """The unfinished ones first, through all pages."""
        query: dict[str, object] = {"mine": mine}
        async for tournament in self._through_pages("/tournaments", "tournaments", query):
            yield tournament

    async def tournament(self, tournament_id: str) -> Tournament:
        tournament: Tournament = await self._request("GET", tournament_path(tournament_id))
        return tournament

    async def join_tournament(self, tournament_id: str) -> Tournament:
        """Each round's table then comes as an invitation."""
        tournament: Tournament = await self._request("POST", tournament_path(tournament_id, "/join"))
        return tournament

    async def block(self, user_id: str) -> None:
        await self._request("POST", f"/me/blocks/{quote(user_id, safe='')}")

    async def unblock(self, user_id: str) -> None:
        await self._request("DELETE", f"/me/blocks/{quote(user_id, safe='')}")

    async def blocked(self) -> list[User]:
        users: list[User] = (await self._request("GET", "/me/blocks"))["users"]
        return users

    def notices(self, *, catch_up: bool = True) -> Notices:
        """Use it in `async with`, and read it with `async for`. Without `catch_up`, what was missed stays missed."""
        return Notices(self._connection, catch_up)

    async def push_key(self) -> str:
        key: str = (await self._request("GET", "/push/key"))["key"]
        return key

    async def subscribe_push(self, subscription: Mapping[str, Any]) -> None:
        """`subscription` has an `endpoint` and `keys`, as a browser's does. It replaces this device's last."""
        await self._request("POST", "/me/push", json=dict(subscription))

    async def unsubscribe_push(self) -> None:
        await self._request("DELETE", "/me/push")

    async def time(self) -> str:
        """The server's time of day, by which timers end."""
        now: str = (await self._request("GET", "/time"))["now"]
        return now

    async def kinds(self) -> list[Kind]:
        kinds: list[Kind] = (await self._request("GET", "/kinds"))["kinds"]
        return kinds

    async def games(
        self, *, status: Status | None = None, kind: str | None = None, mine: bool = False, user: str | None = None
    ) -> AsyncIterator[Summary]:
        """Newest first, through all pages."""
        async for game in lists.games(self._connection, status=status, kind=kind, mine=mine, user=user):
            yield game

    async def invitations(self) -> list[Summary]:
        """The tables at which somebody keeps a seat for you, which include offers of a rematch."""
        return await lists.invitations(self._connection, await lists.own_id(self._connection))

    async def my_turns(self) -> list[Summary]:
        """The games that wait for you to decide, soonest deadline first."""
        return await lists.turns(self._connection, await lists.own_id(self._connection))

    async def open(
        self,
        kind: str,
        *,
        seats: int | None = None,
        seat: int | None = 0,
        bots: Sequence[Level] = (),
        options: Mapping[str, Any] | None = None,
        invite: Sequence[str] = (),
    ) -> Snapshot:
        table: dict[str, Any] = {
            "kind": kind,
            "seats": seats,
            "seat": seat,
            "bots": _as_list(bots),
            "options": dict(options or {}),
        }
        # An older server refuses the field, even if it is empty.
        if invite:
            table["invite"] = _as_list(invite)
        opened = await self._command("/games", **table, reserve=seat is not None)
        return opened if seat is None else await self._sit(opened, seat)

    async def join(self, game_id: str, seat: int | None = None) -> Snapshot:
        return await self._sit(await self.snapshot(game_id), seat)

    async def observe(self, game_id: str) -> Snapshot:
        return await self._command(game_path(game_id, "/join"), role="observer")

    async def add_bot(self, game_id: str, level: Level = "easy", seat: int | None = None) -> Snapshot:
        return await self._command(game_path(game_id, "/bots"), level=level, seat=seat)

    async def invite(self, game_id: str, user_ids: Sequence[str]) -> Snapshot:
        """Each of them accepts with `join`, or declines with `leave`."""
        return await self._command(game_path(game_id, "/invite"), users=_as_list(user_ids))

    async def remove(self, game_id: str, user_id: str) -> Snapshot:
        return await self._command(game_path(game_id, "/remove"), user=user_id)

    async def reseat(self, game_id: str, user_id: str, seat: int) -> Snapshot:
        return await self._command(game_path(game_id, "/reseat"), user=user_id, seat=seat)

    async def start(self, game_id: str) -> Snapshot:
        return await self._command(game_path(game_id, "/start"))

    async def leave(self, game_id: str, *, before_start: bool = False) -> None:
        """At a rated, slow or tournament table this resigns. With `before_start`, it is refused once play has begun."""
        await self._command(game_path(game_id, "/leave"), **({"before_start": True} if before_start else {}))

    async def rematch(self, game_id: str) -> Snapshot:
        """Offers a rematch of a finished game, or accepts the one on offer. Returns the new table, with you seated."""
        return await self._sit(await self._command(game_path(game_id, "/rematch")), None)

    async def act(self, game_id: str, action: ActionJson, version: int | None = None) -> Snapshot:
        return await self._command(game_path(game_id, "/actions"), action=action, version=version)

    async def snapshot(self, game_id: str) -> Snapshot:
        snapshot: Snapshot = await self._request("GET", game_path(game_id))
        return snapshot

    async def rules(self, game_id: str) -> Rules:
        """The game's declarations, as they were when the table was opened."""
        rules: Rules = await self._request("GET", game_path(game_id, "/rules"))
        return rules

    async def updates(self, game_id: str, after: int = 0) -> AsyncIterator[Update]:
        """Your own, up to now."""
        cursor: int | None = after
        while cursor is not None:
            page = await self._request("GET", game_path(game_id, "/updates"), params={"after": cursor})
            cursor = page["next"]
            for update in page["updates"]:
                yield update

    async def record(self, game_id: str) -> GameRecord:
        record: GameRecord = await self._request("GET", game_path(game_id, "/record"))
        return record

    async def hint(self, game_id: str) -> Hint:
        """What `strong` would play in your place. It needs an unrated game against built-in bots alone."""
        hint: Hint = await self._request("GET", game_path(game_id, "/hint"))
        return hint

    async def review(self, game_id: str, seat: int | None = None) -> AsyncIterator[ReviewedMove]:
        """A seat's decisions in a finished game, by default your own, as fast as `strong` gets through them."""
        query: dict[str, object] = {} if seat is None else {"seat": seat}
        async for move in self._through_pages(game_path(game_id, "/review"), "moves", query):
            yield move

    async def say(self, game_id: str, text: str, channel: str = TABLE) -> ChatMessage:
        body = {"text": text, "channel": channel, "id": secrets.token_hex(8)}
        message: ChatMessage = await self._request("POST", game_path(game_id, "/chat"), json=body)
        return message

    async def chat(self, game_id: str) -> Chat:
        chat: Chat = await self._request("GET", game_path(game_id, "/chat"))
        return chat

    def follow(
        self,
        game_id: str,
        on_message: Callable[[GameMessage], None] | None = None,
        on_chat: Callable[[ChatMessage], None] | None = None,
    ) -> Following:
        """Use it in `async with`. `on_message` gets each message, after the view has taken it in.

        `on_chat` gets each message of the talk once, beginning with the history.
        """
        talk = TalkFollower(partial(self.chat, game_id), on_chat) if on_chat else None
        return Following(self._connection, game_path(game_id, "/ws"), on_message, talk)

    async def _sit(self, table: Snapshot, seat: int | None) -> Snapshot:
        """The entropy is made only once the commitment is known, so the seed cannot have been chosen to suit it."""
        entropy = ""
        if table["status"] == "waiting" and table["phase"] is None and table["you"]["seat"] is None:
            receipt = Receipt(table["commitment"], secrets.token_hex(16))
            entropy = self.receipts.setdefault(table["id"], receipt).entropy
        return await self._command(game_path(table["id"], "/join"), seat=seat, entropy=entropy)

    async def _become(self, path: str, **body: object) -> User:
        session = await self._request("POST", path, json={**body, "cookie": False})
        self.token, self.key = session["token"], None
        user: User = session["user"]
        return user

    async def _command(self, path: str, **body: Any) -> Snapshot:
        snapshot: Snapshot = await self._request("POST", path, json={**body, "id": secrets.token_hex(8)})
        return snapshot

    async def _through_pages(self, path: str, key: str, query: dict[str, object]) -> AsyncIterator[Any]:
        while True:
            page = await self._request("GET", path, params=query)
            for item in page[key]:
                yield item
            if page["next"] is None:
                return
            query = {**query, "cursor": page["next"]}


def _as_list(items: Sequence[str]) -> list[str]:
    """A string is a sequence too, but one id, kind or level is meant, and not its letters."""
    return [items] if isinstance(items, str) else list(items)
