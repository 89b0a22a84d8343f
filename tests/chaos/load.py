"""Players who keep tables of every kind going through `facedown.client`, and write down all that they see."""

import asyncio
import time
from contextlib import AsyncExitStack
from functools import partial
from random import Random

from facedown.client import Client, Refused
from tests.chaos.notes import Notes
from tests.chaos.slow_tables import SlowPair
from tests.chaos.talk import say_something

CLOCK = {"initial": 3600}
OPTIONS = {
    "werewolf": {"night_seconds": 2, "clock": CLOCK},
    "holdem": {"hands": 5},
    "zing": {"target": 0, "clock": CLOCK},
    "phantom_go": {"size": 5, "clock": CLOCK},
}
PATIENCE = 180
TALK_A_MOVE = 0.1


def _is_done(view):
    """A player who is out leaves the rest of the game to the others."""
    return view["result"] or "out" in view["seats"][view["you"]["seat"]]


class Load:
    def __init__(self, edges, seed, think, longest):
        self.notes = Notes()
        self.live = 0
        self._edges = edges
        self._seed = seed
        self._think = think
        self._longest = longest
        self._stopping = False

    async def start(self, tables, slow_tables, push_service):
        async with Client(self._edges) as client:
            kinds = await client.kinds()
        self._tasks = [asyncio.create_task(self._keep_playing(n, kinds[n % len(kinds)])) for n in range(tables)]
        for n in range(slow_tables):
            random = Random(f"{self._seed}/slow/{n}")
            pair = SlowPair(partial(self._log_in, random), push_service, self.notes, random)
            self._tasks.append(asyncio.create_task(pair.keep_playing(lambda: self._stopping)))

    async def finish(self, patience):
        """Each game must still take a move. It is then resigned."""
        self._stopping = True
        _, pending = await asyncio.wait(self._tasks, timeout=patience)
        for task in self._tasks:
            if task in pending:
                task.cancel()
                self.notes.stuck.append(task.get_name())
            elif task.exception():
                self.notes.stuck.append(f"{task.get_name()}: {task.exception()!r}")

    async def _log_in(self, random, stack):
        edges = random.sample(self._edges, len(self._edges))
        client = await stack.enter_async_context(Client(edges, patience=PATIENCE))
        return client, await client.log_in("Chaos")

    async def _keep_playing(self, number, kind):
        random = Random(f"{self._seed}/{number}")
        async with AsyncExitStack() as stack:
            clients, users = zip(*[await self._log_in(random, stack) for _ in range(2)], strict=True)
            while not self._stopping:
                seats = random.choice(kind["seat_counts"])
                people = random.choice([1, 2, 2])
                bots = ["random"] * (seats - people)
                game = await clients[0].open(kind["kind"], seats=seats, bots=bots, options=OPTIONS.get(kind["kind"]))
                asyncio.current_task().set_name(f"{game['kind']} {game['id']}")
                if people == 2:
                    await clients[1].join(game["id"])
                self.live += 1
                await asyncio.gather(*(self._play(clients[n], users[n], game["id"], random) for n in range(people)))
                self.live -= 1

    async def _play(self, client, user, game_id, random):
        def note(message):
            if message["type"] in ("update", "snapshot"):
                self.notes.seen[game_id].append((following.view["you"]["seat"], message))

        async def act(action):
            started = time.monotonic()
            try:
                await following.act(action)
                self.notes.accepted[game_id, user["id"]] += 1
            except Refused as refusal:
                # A deadline, a knock-out or the other player's resignation may come first.
                if refusal.code not in ("STALE_VERSION", "NOT_YOUR_TURN", "GAME_OVER", "GAME_STARTED"):
                    raise
                await following.wait_for(lambda now: now["version"] > view["version"] or _is_done(now))
            self.notes.stalls.append(time.monotonic() - started)

        following = client.follow(game_id, note, partial(self.notes.hear, game_id))
        async with following:
            moves = 0
            while not _is_done(await following.wait_for(lambda now: now["legal"] or _is_done(now))):
                view, last = following.view, self._stopping or moves >= self._longest
                if moves < self._longest:
                    await asyncio.sleep(random.uniform(0, 2 * self._think))
                    if following.view["legal"]:
                        await act(random.choice(following.view["legal"]))
                    if random.random() < TALK_A_MOVE:
                        await say_something(client, game_id, self.notes)
                moves += 1
                if last and not _is_done(following.view):
                    await act({"type": "resign"})
                    # With more seats, bots would play it out; the checker has the operator end it instead.
                    return
