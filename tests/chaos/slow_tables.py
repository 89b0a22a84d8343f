"""Pairs of players who meet by invitation and play slow games. They open no game's socket, so the games sleep."""

import asyncio
from contextlib import AsyncExitStack

from facedown.client import Refused
from tests.chaos.talk import say_something

KINDS = {"war": {}, "goofspiel": {}, "zing": {"target": 0}, "phantom_go": {"size": 5}}
AMPLE_SECONDS = 120
"""The time for a move in a game that is played. Only an outage that is not given back could use it up."""
SHORT_SECONDS = (5, 15)
"""The least and the most time for a move in a game that is left to time out."""
_LONGEST_PAUSE = 4
_MOVES = 4


class SlowPair:
    """`log_in` returns a new client and its user. `push_service` gives the guest a browser."""

    def __init__(self, log_in, push_service, notes, random):
        self._log_in = log_in
        self._browser = push_service.new_browser()
        self._notes = notes
        self._random = random

    async def keep_playing(self, is_stopping):
        async with AsyncExitStack() as stack:
            host, guest = [await self._log_in(stack) for _ in range(2)]
            await guest[0].subscribe_push(self._browser.subscription)
            while not is_stopping():
                await self._walk_away_from_a_game()
                await self._play_a_game(host, guest, is_stopping)

    async def _open(self, host, guest, move_seconds):
        kind = self._random.choice(list(KINDS))
        options = KINDS[kind] | {"move_seconds": move_seconds, "host_only": True}
        game_id = (await host.open(kind, seats=2, invite=[guest["id"]], options=options))["id"]
        asyncio.current_task().set_name(f"slow {kind} {game_id}")
        return game_id

    async def _walk_away_from_a_game(self):
        """Its players are new, since reading a player's own list would wake the game."""
        async with AsyncExitStack() as stack:
            (host, _), (guest, guest_user) = [await self._log_in(stack) for _ in range(2)]
            game_id = await self._open(host, guest_user, self._random.randint(*SHORT_SECONDS))
            view = await guest.join(game_id)
        self._notes.seen[game_id].append((view["you"]["seat"], view))
        self._notes.left_to_time_out.add(game_id)

    async def _play_a_game(self, host, guest, is_stopping):
        async with host[0].notices() as of_host, guest[0].notices() as of_guest:
            game_id = await self._open(host[0], guest[1], AMPLE_SECONDS)
            self._notes.invited.append((game_id, self._browser))
            await _hear(of_guest, game_id, "invited")
            await guest[0].join(game_id)
            async with asyncio.TaskGroup() as tasks:
                for player, notices in ((host, of_host), (guest, of_guest)):
                    tasks.create_task(self._answer_notices(*player, notices, game_id, is_stopping))

    async def _answer_notices(self, client, user, notices, game_id, is_stopping):
        """The player looks at the game only when told to. If a notice is lost, the game is lost on time."""
        moves = 0
        while True:
            await _hear(notices, game_id, "your_turn", "finished")
            await asyncio.sleep(0 if is_stopping() else self._random.uniform(0, _LONGEST_PAUSE))
            view = await client.snapshot(game_id)
            if view["legal"]:
                moves += 1
                await say_something(client, game_id, self._notes)
                action = {"type": "resign"} if moves > _MOVES or is_stopping() else self._random.choice(view["legal"])
                view = await self._act(client, user, view, action)
            self._notes.seen[game_id].append((view["you"]["seat"], view))
            if view["result"]:
                return

    async def _act(self, client, user, view, action):
        try:
            view = await client.act(view["id"], action)
        except Refused as refusal:
            if refusal.code != "GAME_OVER":
                raise
            return await client.snapshot(view["id"])
        self._notes.accepted[view["id"], user["id"]] += 1
        return view


async def _hear(notices, game_id, *types):
    """A `finished` that was lost is not made up for, but the server says when one may have been."""
    async for notice in notices:
        if notice["type"] in types and notice["game_id"] == game_id:
            return
        if "finished" in types and notice == {"type": "changed", "game_id": None}:
            return
