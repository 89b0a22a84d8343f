import asyncio
import re

import pytest

from facedown.client import Client, Refused
from tests.chaos.links import Link
from tests.support.docs import DOCS

SLOW = {"move_seconds": 3600}


async def hear(notices, *expected):
    """Reads until each (type, game) has come."""
    missing = set(expected)
    async with asyncio.timeout(60):
        while missing:
            notice = await anext(notices)
            missing.discard((notice["type"], notice.get("game_id")))


async def test_what_came_before_the_socket_or_while_it_was_lost_is_told_all_the_same(server, log_in):
    link = await Link(server.port).start()
    ada, bo = await log_in("Ada"), await log_in("Bo", f"http://127.0.0.1:{link.port}")
    early = (await ada.open("zing", seats=2, seat=1, invite=[bo.id], options=SLOW))["id"]
    async with bo.notices() as notices:
        await hear(notices, ("invited", early))
        while (view := await bo.join(early))["legal"]:
            await bo.act(early, view["legal"][0])
        await hear(notices, ("started", early))
        ended = (await ada.open("war", invite=[bo.id]))["id"]
        await bo.join(ended)
        await bo.act(ended, {"type": "resign"})
        await hear(notices, ("finished", ended))
        link.silence()
        late = (await ada.open("war", invite=[bo.id]))["id"]
        rematch = (await ada.rematch(ended))["id"]
        await ada.act(early, (await ada.snapshot(early))["legal"][0])
        link.sever()
        link.mend()
        await hear(notices, ("invited", late), ("rematch", rematch), ("your_turn", early))
    link.stop()


async def test_notices_need_a_login_which_a_key_regains(server, log_in):
    ada, bo = await log_in("Ada"), await log_in("Bo")
    async with Client(server.url) as nobody:
        with pytest.raises(Refused, match="Log in first"):
            async with nobody.notices():
                pass
    async with Client(server.url, "ended", key=await bo.add_key()) as again, again.notices() as notices:
        await hear(notices, ("invited", (await ada.open("war", invite=[bo.id]))["id"]))
    async with ada.notices() as notices:
        await hear(notices, ("changed", None))
        await ada.log_out()
        with pytest.raises(Refused) as refusal:
            await hear(notices, ("finished", None))
    assert refusal.value.code == "UNAUTHENTICATED"


async def test_the_bot_in_the_docs_plays_a_slow_game_and_declines_a_live_one(log_in):
    _, code = re.findall(r"```python\n(.*?)```", (DOCS / "client.md").read_text("utf-8"), re.S)
    exec(code, names := {})
    ada, bot = await log_in("Ada"), await log_in("Bot")
    slow = (await ada.open("goofspiel", seats=2, invite=[bot.id], options=SLOW))["id"]
    async with asyncio.timeout(60), asyncio.TaskGroup() as tasks, ada.notices() as notices:
        playing = tasks.create_task(names["play_slow_games"](bot))
        await hear(notices, ("declined", (await ada.open("war", invite=[bot.id]))["id"]))
        async with ada.follow(slow) as game:
            while await game.my_turn():
                await game.act(game.view["legal"][0])
        playing.cancel()
    assert game.view["result"]["reason"] == "played"
