import asyncio

import pytest

from facedown.client import Client, Refused
from tests.support.docs import DOCS


async def test_a_client_talks_and_hears_each_message_once_across_a_lost_connection(server):
    heard, others = asyncio.Queue(), []
    async with Client(server.url) as ada, Client(server.url) as bo, asyncio.timeout(60):
        await ada.log_in("Ada")
        await bo.log_in("Bo")
        game = (await ada.open("war"))["id"]
        with pytest.raises(Refused, match="Only the players"):
            await bo.say(game, "May I?")
        await bo.join(game)
        said = [await bo.say(game, "Before")]
        async with ada.follow(game, others.append, on_chat=heard.put_nowait) as following:
            assert await heard.get() == said[0]
            said.append(await bo.say(game, "During"))
            assert await heard.get() == said[1]
            following._socket.transport.abort()
            said.append(await bo.say(game, "Meanwhile"))
            assert await heard.get() == said[2]
            said.append(await bo.say(game, "After"))
            assert await heard.get() == said[3]
        assert (await ada.chat(game))["messages"] == said
    assert "chat" not in {message["type"] for message in others}


async def test_the_example_in_the_docs_greets_the_table(server, capsys):
    example = (DOCS / "talk.md").read_text("utf-8").partition("```python\n")[2].partition("```")[0]
    exec(example, names := {"__name__": "example"})
    await names["greet"](server.url)
    assert capsys.readouterr().out == "Ada: Anyone for a game?\n"
