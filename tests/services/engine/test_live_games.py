"""An engine's copies of games, with its parts in this process and the server's engine as the other one."""

import asyncio

from facedown.games.catalog import load_catalog
from facedown_server.engine import live_games
from facedown_server.runtime.settings import Settings
from facedown_server.stores.tables import Tables
from tests.support.players import Player, ok


async def test_a_game_that_was_being_loaded_while_another_engine_had_it_is_not_shown_as_it_was(server, monkeypatch):
    game_id, load = Player(server, "Ada").open("hearts"), live_games.load

    async def load_and_stand_still(*arguments, **options):
        loaded = await load(*arguments, **options)
        ok(await asyncio.to_thread(Player(server, "Bo").post, f"/games/{game_id}/join"))
        games.partitions_changed(lambda _: True)
        return loaded

    monkeypatch.setattr(live_games, "load", load_and_stand_still)
    async with server.bus() as bus:
        games = live_games.LiveGames(bus, Settings(), await Tables.open(bus), load_catalog([]), lambda _: True)
        game = await games.find(game_id)
        await game.refresh()
        games.release(game_id)
    assert [seat["user"]["name"] for seat in game.state.seats if seat["user"]] == ["Ada", "Bo"]
