import asyncio

import nats

from facedown_server.stores.tables import Tables
from tests.support.players import Player, Socket, ok, started
from tests.support.stack import until

UNLISTED = {"unlisted": True}
PUBLIC_SUBJECTS = ("facedown.game.*.public", "facedown.lobby.*", "facedown.results.*")


def listed(player, **query):
    return [game["id"] for game in ok(player.get("/games", **query))["games"]]


async def archived(server, game):
    async with server.bus() as bus:
        tables = await Tables.open(bus)
        while await tables.get(game):
            await asyncio.sleep(0.05)


async def test_an_unlisted_game_shows_only_to_its_players_and_those_with_the_link(server):
    subscriber, heard = await nats.connect(server.nats_url("subscriber"), inbox_prefix="_INBOX.subscriber"), []

    async def hear(message):
        heard.append(f"{message.subject} {message.data.decode()}")

    for subject in PUBLIC_SUBJECTS:
        await subscriber.subscribe(subject, cb=hear)
    await subscriber.flush()
    stranger = Player(server, "Cy")
    with Socket(server, "/lobby/ws") as lobby:
        game, ada, bo = started(server, options=UNLISTED)
        with Player(server).socket(game) as watching:
            watching.wait_for(type="snapshot")
            for ending in (False, True):
                assert game in listed(ada, mine=True)
                assert game not in listed(ada) + listed(stranger, kind="war") + listed(stranger, mine=True)
                ok(ada.act(game, "resign" if ending else "play_turn"))
                watching.wait_for(type="update")
        await archived(server, game)
        assert (game in listed(bo, mine=True), game in listed(bo, status="finished")) == (True, False)
        again = ok(ada.post(f"/games/{game}/rematch"))["id"]
        # Whatever was going to be said of them has been said by the time that a later game's result is.
        marker, loser, _ = started(server)
        ok(loser.act(marker, "resign"))
        lobby.wait_for(lambda message: message["game"]["id"] == marker and message["game"]["result"])
    while not any(line.startswith("facedown.results.") and marker in line for line in heard):
        await asyncio.sleep(0.05)
    await subscriber.close()
    assert not [line for line in heard + lobby.frames if game in line or again in line]
    assert len(game) == len(again) == 26


def test_those_at_an_unlisted_table_hear_that_it_is_gone(server):
    ada = Player(server, "Ada")
    game = ada.open(options=UNLISTED)
    with Player(server).socket(game) as watching:
        watching.wait_for(type="snapshot")
        ada.post(f"/games/{game}/leave")
        watching.wait_for(code="GAME_NOT_FOUND")
    until(lambda: game not in listed(ada, mine=True))
