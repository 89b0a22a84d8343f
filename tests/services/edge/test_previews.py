import asyncio

from facedown_server.edge import previews
from tests.support.players import started


async def test_a_chat_app_waits_for_a_game_that_is_slow_to_read_and_a_person_does_not(server, monkeypatch):
    game, *_ = await asyncio.to_thread(started, server)
    view_game = previews.view_game

    async def view_slowly(bus, request):
        await asyncio.sleep(0.1)
        return await view_game(bus, request)

    monkeypatch.setattr(previews, "view_game", view_slowly)
    monkeypatch.setattr(previews, "_PATIENCE", 30)
    async with server.bus() as bus:
        assert (await previews.game_preview(bus, game, is_for_a_person=False))["title"] == "War: Ada, Bo"
        assert await previews.game_preview(bus, game, is_for_a_person=True) == {}
