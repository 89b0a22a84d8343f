"""Reading a table's talk for its bots."""

import asyncio
from collections import Counter

from msgspec.json import encode

from facedown.protocol.views import BOT_PREFIX
from facedown_server.bus.answers import Endpoint
from facedown_server.contracts.bot_talk_calls import FOLLOW_UP, HEAR, FollowUpRequest, HearRequest, Line
from facedown_server.lobby.accounts.store import Accounts
from facedown_server.lobby.talk import Talk

MOST_BYTES = 60_000
"""The seats share these equally, so that nobody can push another's words out by saying much."""


class BotTalk:
    def __init__(self, talk: Talk, accounts: Accounts, is_on: bool) -> None:
        self._is_on = is_on
        self._talk = talk
        self._accounts = accounts

    def endpoints(self) -> list[Endpoint]:
        return [HEAR.handled_by(self._hear), FOLLOW_UP.handled_by(self._follow_up)]

    async def _hear(self, request: HearRequest) -> list[Line]:
        if not self._is_on:
            return []
        await self._talk.stream.require()
        players = request["players"]
        messages = await self._talk.store.history(request["game"], request["channels"])
        speakers = {each["user"]["id"] for each in messages}
        people = [user for user in players if user and user in speakers and not user.startswith(BOT_PREFIX)]
        accounts = await asyncio.gather(*map(self._accounts.find, people))
        muted = {user for user, account in zip(people, accounts, strict=True) if account and account.muted}
        lines: list[Line] = [
            {"seat": seat, "text": each["text"], "channel": each["channel"], "at": each["at"]}
            for each in messages
            if (seat := each["seat"]) is not None
            and each["user"]["id"] in players[seat : seat + 1]
            and each["user"]["id"] not in muted
            and each["at"] >= request["since"]
        ]
        return newest_of_each_seat(lines, MOST_BYTES // len(players))

    async def _follow_up(self, request: FollowUpRequest) -> None:
        await self._talk.stream.require()
        message = request["message"]
        if await self._talk.store.find(message["game"], message["user"]["id"], request["follows"]):
            await self._talk.say_for_bot(message)


def newest_of_each_seat(lines: list[Line], most_bytes: int) -> list[Line]:
    used: Counter[int] = Counter()
    kept = []
    for line in reversed(lines):
        used[line["seat"]] += len(encode(line))
        if used[line["seat"]] <= most_bytes:
            kept.append(line)
    return kept[::-1]
