"""Saves all that a club's server and its bots keep on disk, as one sample: `python -m tests.samples.record_site NAME`.

| In `NAME/site.tar.xz` | |
|---|---|
| `data/` | The data folder of the stopped server |
| `state/` | The `XDG_STATE_HOME` of `facedown bot --stay` and `facedown mcp` |
| `arena/` | What `facedown arena --records` wrote |
| `backup.jsonl`, `postgres.sql` | A backup of the same server, unzipped, and its archive in Postgres |
| `expiring.json` | A copy of the messages that NATS drops from the folder as the sample grows old |
| `shown.json` | What the players were shown |
"""

import asyncio
import gzip
import json
import subprocess
import sys
import tarfile
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random

from facedown.client import Client
from facedown.games.catalog import installed_games
from facedown.protocol.subjects import RESULTS_STREAM
from facedown_server.stores.streams import get_message
from tests.samples import record_club
from tests.samples.record import given_up, played
from tests.samples.record_folder import consume
from tests.support.club import ChatRoom, ClubServer
from tests.support.commands import facedown
from tests.support.mcp_player import over_stdio, table_in
from tests.support.players import Player, ok
from tests.support.postgres import LocalPostgres
from tests.support.push_service import PushService
from tests.support.stack import FACEDOWN, until
from tests.support.standing_bots import StandingBot, play_a_round, wait_for_turn
from tests.support.talk import channels, chat, say
from tests.support.teaching import hint, review
from tests.support.uptime import let_pass

BOT, MODEL = "Robo", "Model é"
SLOW = {"move_seconds": 86400}


async def one_of_each_kind(server, people):
    """A finished and a live game of each kind."""
    shown, random = {"finished": [], "records": [], "live": []}, Random(0)
    async with AsyncExitStack() as stack:
        clients = [await stack.enter_async_context(Client(server.url, each.token)) for each in people]
        for game in installed_games().values():
            short_night = {"night_seconds": 5} if game.kind == "werewolf" else {}
            table = await played(clients, game, random, **short_night)
            shown["finished"].append(await given_up(clients, table))
            shown["records"].append(await clients[0].record(table))
        for game in installed_games().values():
            shown["live"].append(await clients[0].snapshot(await played(clients, game, random)))
    return shown


def talk_everywhere(people, game):
    """Each says something in every channel that they may write to. Returns what each can then read."""
    for player in people:
        for channel in (name for name, can_write in channels(player, game).items() if can_write):
            ok(say(player, game, f"Psst, {channel} é", channel))
    return [chat(player, game)["messages"] for player in people]


def talk_of_bots(ada):
    """A bot's message that names a person is stored with that person's id."""
    while True:
        game = ada.open("werewolf", seats=5, bots=["strong"] * 4, options={"night_seconds": 5})
        while not (view := ada.view(game))["result"]:
            if view["legal"]:
                ada.act(game, view["legal"][0])
            time.sleep(0.1)
        if any(ada.name in each["text"] for each in chat(ada, game)["messages"]):
            return {"game": game, "messages": chat(ada, game)["messages"]}


def advice(ada):
    finished, live = (ada.open("goofspiel", seats=2, bots=["easy"], options={"bid_seconds": 3600}) for _ in range(2))
    for game in (finished, finished, live):
        play_a_round(ada, game)
    ok(ada.act(finished, "resign"))
    until(lambda: ada.view(finished)["result"])
    return {"finished": finished, "review": review(ada, finished), "live": live, "hint": hint(ada, live)}


def long_slow_game(ada, bo):
    """It is long enough to have a checkpoint."""
    game = ada.open("war", invite=[bo.id], options=SLOW)
    ok(bo.post(f"/games/{game}/join"))
    for _ in range(70):
        ok((ada, bo)[ada.view(game)["active"][0]].act(game))
    return game


async def model_sits_down(server, state):
    async with over_stdio(server.url, state, "--name", MODEL, "--invite", server.invite) as model:
        return table_in(await model.call("open_table", game="zing", bots=["easy"], options=SLOW))


def fill(server, pushes, state):
    shown = {"url": server.url, "club": record_club.fill(server)}
    people = ada, bo, cy, *_ = [Player(server, name) for name in ("Fay é", "Gus", "Hal", "Io", "Jo")]
    shown |= {"tokens": [each.token for each in people], "bots_talk": talk_of_bots(ada), "advice": advice(ada)}
    shown["model"] = asyncio.run(model_sits_down(server, state))
    with StandingBot(server.url, state, "zing", "--invite", server.invite, name=BOT) as bot:
        shown["bot"] = ada.open("zing", seats=2, invite=[bot.id], options=SLOW | {"rated": True})
        wait_for_turn(ada, shown["bot"])
    shown["slow"] = long_slow_game(ada, bo)
    let_pass(server, 10 * 3600)
    shown |= asyncio.run(one_of_each_kind(server, people))
    [night] = (each["id"] for each in shown["live"] if each["kind"] == "werewolf")
    shown["talk"] = {"game": night, "messages": talk_everywhere(people, night)}
    shown["rematch"] = ok(ada.post(f"/games/{shown['finished'][0]['id']}/rematch"))["id"]
    shown["opened"] = {"id": "only-once", "game": bo.open("war", id="only-once")}
    browser = pushes.subscribe(cy)
    browser.answers += [503] * 10
    shown["invitation"] = ada.open("hearts", invite=[cy.id], options=SLOW)
    until(lambda: browser.requests)
    until(lambda: server.stored_entry(shown["slow"]).sleep, 200)
    club = shown["club"]
    club["lasting"] = record_club.lasting(*(Player(server, token=each) for each in club["tokens"][:2]), club["night"])
    return shown | {"push_key": ok(ada.get("/push/key")), "at": time.time()}


async def expiring_messages(server):
    """For each stream whose messages expire, its subjects and their messages. Results are public, and in `finished`."""
    found = {}
    async with server.bus() as bus:
        for stream in await bus.js.streams_info():
            name, request = stream.config.name, {"seq": 1, "next_by_subj": ">"}
            while stream.config.max_age and name != RESULTS_STREAM and (each := await get_message(bus, name, request)):
                found.setdefault(name, []).append([each.subject, each.data.decode()])
                request["seq"] = each.sequence + 1
    return found


def save_archive_in_postgres(backup, file):
    with tempfile.TemporaryDirectory() as scratch, LocalPostgres() as postgres:
        for command in (["restore", backup], ["rebuild-ratings"]):
            code, output = facedown(*command, data=scratch, env={"FACEDOWN_DATABASE_URL": postgres.url})
            assert code == 0, output
        file.write_text(postgres.dump())


def without_owner(member):
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def record(scratch):
    with ChatRoom() as room, PushService() as pushes:
        room.status = 503
        with ClubServer(scratch, {"FACEDOWN_WEBHOOK_URL": room.url}) as server:
            (scratch / "shown.json").write_text(json.dumps(fill(server, pushes, scratch / "state")))
            asyncio.run(consume(server))
            (scratch / "expiring.json").write_text(json.dumps(asyncio.run(expiring_messages(server))))
    assert facedown("backup", scratch / "backup.gz", data=server.data)[0] == 0
    (scratch / "backup.jsonl").write_bytes(gzip.decompress((scratch / "backup.gz").read_bytes()))
    save_archive_in_postgres(scratch / "backup.gz", scratch / "postgres.sql")
    subprocess.run(
        [FACEDOWN, "arena", "goofspiel", "easy", "random", "--games=1", "--records=arena"], cwd=scratch, check=True
    )
    (server.data / "nats.log").unlink()
    config = server.data / "nats.conf"
    config.write_text(config.read_text().replace(str(scratch), "/srv/facedown"))


if __name__ == "__main__":
    folder = Path(__file__).with_name(sys.argv[1])
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as temporary:
        record(Path(temporary))
        with tarfile.open(folder / "site.tar.xz", "x:xz") as archive:
            for name in (
                "data",
                "state/facedown",
                "arena",
                "backup.jsonl",
                "postgres.sql",
                "expiring.json",
                "shown.json",
            ):
                archive.add(Path(temporary, name), name, filter=without_owner)
