import re
from pathlib import Path

import pytest

from facedown.client import Client, Refused
from tests.chaos.links import Link
from tests.stack import free_port


async def test_the_example_in_the_docs_plays_a_game(server, capsys):
    [code] = re.findall(r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/client.md").read_text(), re.S)
    names = {"__name__": "example"}
    exec(code, names)
    await names["play"](server.url)
    assert "'reason': 'played'" in capsys.readouterr().out


async def test_the_folded_view_equals_a_fresh_one_also_after_a_silent_link(server):
    link = await Link(server.port).start()
    async with Client(f"http://127.0.0.1:{link.port}") as ada, Client(server.url) as bo:
        await ada.log_in("Ada")
        await bo.log_in("Bo")
        game = (await ada.open("zing", seats=2))["id"]
        theirs = await bo.join(game)
        async with ada.follow(game) as following:
            link.silence()
            await bo.act(game, theirs["legal"][0])
            link.sever()
            link.mend()
            assert await following.my_turn()
            view = await following.act(following.view["legal"][0])
            assert view == await ada.snapshot(game)
            assert [update["version"] async for update in ada.updates(game)] == list(range(1, view["version"] + 1))
            with pytest.raises(Refused, match="not your turn"):
                await following.act({"type": "play", "card": "2C"})
        assert [each["id"] async for each in ada.games(mine=True)] == [game]
    link.stop()


async def test_what_cannot_be_retried_is_raised(server):
    async with Client(server.url) as public:
        with pytest.raises(Refused, match="Log in first"):
            await public.open("war")
        with pytest.raises(Refused, match="no such game"):
            async with public.follow("nosuchgame"):
                pass
    async with Client(f"http://127.0.0.1:{free_port()}", patience=0.2) as lost:
        with pytest.raises(Refused, match="Cannot reach"):
            await lost.kinds()
