import asyncio
import json

import nats
from pydantic_core import from_json

from facedown.games.war import war
from facedown.kit.play.match import Match
from facedown_server.stores.journal import Conflict, Journal
from facedown_server.stores.records import fold
from tests.support.players import Player, ok, rigged_war, started


async def test_a_plain_subscriber_gets_the_sockets_bytes_and_no_hidden_card(server):
    game, ada, _ = rigged_war(server, "7S 2C AH", "7H 3C KD")
    client = await nats.connect(server.nats_url("subscriber"))
    subscription = await client.subscribe("facedown.game.*.public")
    await client.flush()

    with Player(server).socket(game) as socket:
        socket.receive()
        for _ in range(2):
            ok(ada.act(game))
            socket.wait_for(type="update")
    heard = []
    while len(heard) < 2:
        message = await subscription.next_msg(30)
        if message.subject == f"facedown.game.{game}.public" and b'"acted"' in message.data:
            heard.append(message.data.decode())
    await client.close()
    assert heard == socket.frames[-2:]
    drawn = [e["data"]["card"] for text in heard for e in json.loads(text)["events"] if e.get("name") == "draw"]
    assert drawn == ["7S", "7H", "AH", "KD"]
    assert not any(f'"{face}"' in text for text in heard for face in ("2C", "3C"))


async def test_of_two_writers_at_one_sequence_only_one_is_stored(server):
    async with server.bus() as bus:
        journal = Journal(bus)
        first = await journal.append("fence", {"n": 0}, 0)
        racing = await asyncio.gather(
            *(journal.append("fence", {"n": 1}, first) for _ in range(2)), return_exceptions=True
        )
        assert sorted(type(each).__name__ for each in racing) == ["Conflict", "int"]
        await journal.purge("fence")
        [late] = await asyncio.gather(journal.append("fence", {"n": 0}, 0), return_exceptions=True)
        assert isinstance(late, Conflict)
        assert await journal.last("fence") is None


async def test_a_record_that_was_stored_but_never_shown_counts_once(server):
    game, ada, bo = started(server)
    with bo.socket(game) as socket:
        seen = socket.receive()
        async with server.bus() as bus:
            journal = Journal(bus)
            last = await journal.last(game)
            match = Match(war, fold([from_json(each.data) for each in await journal.read(game, 0, last.sequence)]))
            command = {"type": "act", "at": seen["updated_at"], "id": "lost", "action": {"type": "play_turn"}}
            record = match.decide({**command, "user": seen["seats"][0]["user"]}).record
            await journal.append(game, {**record, "timers": last.record["timers"]}, last.sequence)
        assert ok(ada.act(game, id="lost"))["version"] == seen["version"] + 1
        assert socket.wait_for(type="update")["version"] == seen["version"] + 1
