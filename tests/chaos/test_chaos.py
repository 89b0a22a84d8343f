"""Short runs of `make chaos`."""

import asyncio
from collections import Counter

from facedown.client import Client, Refused
from facedown.games.catalog import installed_games
from tests.chaos import faults
from tests.chaos.rig import running
from tests.chaos.run import leftovers, under_faults

FEWER = {"lobby": 1, "ai": 1, "log": 1}


async def winners_of_a_race_for_one_seat(edges):
    host, *racers = clients = [Client(edges[n % 2]) for n in range(21)]
    await asyncio.gather(*(client.log_in("Racer") for client in clients))
    game = (await host.open("war"))["id"]
    answers = await asyncio.gather(*(racer.join(game) for racer in racers), return_exceptions=True)
    await asyncio.gather(*(client.close() for client in clients))
    assert {answer.code for answer in answers if isinstance(answer, Refused)} == {"GAME_STARTED"}
    return sum(isinstance(answer, dict) for answer in answers)


async def test_on_three_nodes_nothing_seen_is_lost_and_nothing_is_left_behind(tmp_path):
    async def one_of_each(rig, random, count, pause):
        ways = faults.all_faults(rig)
        chosen = [
            ("engine-0", "kill"),
            ("nats-1", "kill"),
            ("engine-1", "freeze"),
            ("postgres", "crash_postgres"),
            ("edge-0 to NATS", "sever"),
            ("edge-1", "restart"),
            ("password of engine", "close_connections"),
        ]
        for target, name in chosen:
            await ways[target][name](2.5)
        return Counter(name for _, name in chosen)

    async with running(tmp_path, nodes=3, **FEWER) as rig:
        findings = await under_faults(rig, one_of_each, count=7, tables=len(installed_games()), slow_tables=2)
        assert findings.problems == {}
        assert min(findings.moves_seen, findings.messages_seen, findings.invitations, findings.deadlines) > 0
        assert await winners_of_a_race_for_one_seat(rig.edges) == 1
        before, after = await leftovers(rig, 5), await leftovers(rig, 25)
    assert after["facedown_tasks"] < before["facedown_tasks"] + 10
    for name in ("facedown_games", "facedown_sockets", "consumers", "records"):
        assert after[name] == 0
    assert after["facedown_subscriptions"] == before["facedown_subscriptions"]


async def test_the_checker_catches_an_engine_that_shows_a_move_before_storing_it(tmp_path):
    async def kill_the_engine(rig, random, count, pause):
        await faults.kill(rig.processes["engine-0"], 0)
        return Counter(["kill"])

    async with running(tmp_path, reckless=True, edge=1, engine=1, **FEWER) as rig:
        # A client that was shown a move which never happened may wait for ever.
        findings = await under_faults(rig, kill_the_engine, count=1, tables=10, think=0, patience=10)
    assert findings.lost
