"""The subscriber can read results in every usual way, and can change nothing but its own consumers.

NATS checks neither the reply subject of a request nor the subject that a consumer delivers to. So each test of harm
names a forbidden subject in one of those two places.
"""

import asyncio
import json
import re
import secrets
import sqlite3
from contextlib import suppress

import nats
import pytest
from nats.js.api import AckPolicy, ConsumerConfig, DeliverPolicy

from facedown.protocol.subjects import RESULTS_STREAM
from tests.support.compose import ROOT
from tests.support.players import ok, started
from tests.support.stack import until
from tests.support.subscribers import leaderboard

CONSUMER_API = "$JS.API.CONSUMER.{}." + RESULTS_STREAM + ".{}"


@pytest.fixture
async def subscriber(server):
    connection = await nats.connect(server.nats_url("subscriber"), inbox_prefix="_INBOX.subscriber")
    yield connection
    await connection.close()


@pytest.fixture
async def operator(server):
    async with server.bus() as bus:
        yield bus


async def archived_game(server, operator):
    """Finishes a game, and waits until its result is stored."""
    game, ada, _ = started(server)
    ok(ada.act(game, "resign"))
    while f"facedown.log.{game}" in (await logged(operator)):
        await asyncio.sleep(0.05)
    return game


async def logged(operator):
    """How many records each game has."""
    return (await operator.js.stream_info("FACEDOWN_LOG", "facedown.log.*")).state.subjects or {}


async def answered_on(subscriber, target):
    """Has JetStream send to `target` in each way that it can: an empty answer, JSON, and a stored result."""
    name, js = secrets.token_hex(4), subscriber.jetstream()
    acknowledgement = f"$JS.ACK.{RESULTS_STREAM}.{name}.1.1.1.1.0"
    await (await js.pull_subscribe("facedown.results.*", name, RESULTS_STREAM)).fetch(1, 30)
    await subscriber.publish(acknowledgement, b"+ACK", reply=target)
    # A consumer takes its acknowledgements in order, so the first has been answered once the second is.
    await subscriber.request(acknowledgement, b"+ACK", 10)
    await subscriber.publish(CONSUMER_API.format("INFO", name), reply=target)
    await subscriber.publish(CONSUMER_API.format("MSG.NEXT", name), b"1", reply=target)
    await js.consumer_info(RESULTS_STREAM, name)
    await js.delete_consumer(RESULTS_STREAM, name)


async def delivered_to(subscriber, target):
    name, js = secrets.token_hex(4), subscriber.jetstream()
    with suppress(nats.errors.Error):
        await js.add_consumer(RESULTS_STREAM, durable_name=name, deliver_subject=target, ack_policy=AckPolicy.NONE)
        await js.consumer_info(RESULTS_STREAM, name)
        await js.delete_consumer(RESULTS_STREAM, name)


@pytest.mark.parametrize("send", [answered_on, delivered_to])
async def test_it_cannot_erase_or_write_to_anything_that_is_stored(server, subscriber, operator, send):
    finished = await archived_game(server, operator)
    await archived_game(server, operator)
    game, ada, _ = started(server)
    user = ada.view(game)["seats"][0]["user"]["id"]
    kind = f"forged{secrets.token_hex(4)}"

    async def stored():
        account = await operator.js.get_last_msg("KV_users", f"$KV.users.{user}")
        results = (await operator.js.stream_info(RESULTS_STREAM, f"facedown.results.{kind}")).state
        return (await logged(operator)).get(f"facedown.log.{game}"), account.data, results.first_seq, results.subjects

    before = await stored()
    streams = ("FACEDOWN_LOG", "KV_users", RESULTS_STREAM)
    erasing = [f"$JS.API.STREAM.{verb}.{stream}" for verb in ("PURGE", "DELETE") for stream in streams]
    for target in (*erasing, f"facedown.log.{game}", f"$KV.users.{user}", f"facedown.results.{kind}"):
        await send(subscriber, target)
        assert await stored() == before, target

    ok(ada.act(game))
    results = await subscriber.jetstream().subscribe("facedown.results.*", ordered_consumer=True)
    while json.loads((await results.next_msg(30)).data)["id"] != finished:
        pass


@pytest.mark.parametrize("send", [answered_on, delivered_to])
async def test_it_cannot_reach_a_service_or_forge_what_players_are_sent(server, subscriber, operator, send):
    for _ in range(2):
        await archived_game(server, operator)
    heard = []
    targets = ["facedown.game.forged.public", "facedown.lobby.forged", "facedown.desk.forged", "_INBOX.edge.forged"]
    for target in (*targets, "last"):
        await operator.listen(target, lambda message: heard.append(message.subject))
    await operator.nats.flush()
    await operator.nats.flush()

    for target in targets:
        await send(subscriber, target)

    operator.publish("last", {})
    while "last" not in heard:
        await asyncio.sleep(0.01)
    assert heard == ["last"]


async def test_it_cannot_name_another_account_in_a_header(subscriber):
    headers = {"Nats-Request-Info": json.dumps({"acc": "FACEDOWN", "svc": "FACEDOWN"})}
    answer = await subscriber.request("$JS.API.STREAM.NAMES", timeout=10, headers=headers)
    assert json.loads(answer.data)["streams"] == [RESULTS_STREAM]


async def test_results_come_by_pull_by_push_and_live_and_are_acknowledged(server, subscriber, operator):
    js, name = subscriber.jetstream(), secrets.token_hex(4)
    pulled = await js.pull_subscribe(
        "facedown.results.*", name, config=ConsumerConfig(deliver_policy=DeliverPolicy.NEW)
    )
    pushed = await js.subscribe("facedown.results.*", durable=f"{name}-push", deliver_policy=DeliverPolicy.NEW)
    live = await subscriber.subscribe("facedown.results.*")
    await subscriber.flush()
    await subscriber.flush()

    game = await archived_game(server, operator)

    async def next_pulled(timeout):
        return (await pulled.fetch(1, timeout))[0]

    for receive in (live.next_msg, pushed.next_msg, next_pulled):
        while json.loads((message := await receive(30)).data)["id"] != game:
            pass
        assert message.subject == "facedown.results.war"
        if receive != live.next_msg:
            await message.ack_sync(10)


async def test_the_operator_can_still_read_results(server, operator):
    game = await archived_game(server, operator)
    results = await operator.js.pull_subscribe("facedown.results.*", secrets.token_hex(4), RESULTS_STREAM)
    while json.loads((message := (await results.fetch(1, 30))[0]).data)["id"] != game:
        await message.ack()
    await message.ack_sync(10)
    assert (await operator.js.get_msg(RESULTS_STREAM, message.metadata.sequence.stream)).data == message.data


async def test_the_leaderboard_example_catches_up_and_outlives_its_consumer(server, subscriber, operator, tmp_path):
    missed, ada, bo = started(server)
    ok(ada.act(missed, "resign"))
    with leaderboard(server.nats_url("subscriber"), tmp_path) as counted:
        until(lambda: missed in counted())
        await subscriber.jetstream().delete_consumer(RESULTS_STREAM, "leaderboard")
        later = await archived_game(server, operator)
        until(lambda: later in counted())
    wins = sqlite3.connect(tmp_path / "wins.sqlite").execute("SELECT * FROM wins WHERE game = ?", [missed]).fetchall()
    assert wins == [(missed, "war", bo.view(missed)["seats"][1]["user"]["id"], "Bo")]


async def test_the_manuals_javascript_recipe_prints_results(server, operator, tmp_path):
    [recipe] = re.findall(r"```js\n(.*?)```", (ROOT / "docs/subscribers.md").read_text("utf-8"), re.DOTALL)
    (tmp_path / "results.mjs").write_text(recipe)
    (tmp_path / "node_modules").symlink_to(ROOT / "web/node_modules")
    game = await archived_game(server, operator)
    command = ["node", tmp_path / "results.mjs", server.nats_url("subscriber")]
    process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    try:
        while (line := await process.stdout.readline()) != f"war {game} won by Bo\n".encode():
            assert line
        while (await operator.js.consumer_info(RESULTS_STREAM, "announcer")).ack_floor.consumer_seq == 0:
            await asyncio.sleep(0.05)
    finally:
        process.terminate()
        await process.wait()
