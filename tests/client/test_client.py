import re

import pytest

from facedown.client import Client, Refused
from tests.chaos.links import Link
from tests.support.paths import ROOT
from tests.support.stack import free_port


async def test_the_example_in_the_docs_plays_a_game(server, capsys):
    code, _ = re.findall(r"```python\n(.*?)```", (ROOT / "docs/client.md").read_text(), re.S)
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


async def test_what_is_typed_pasted_or_read_from_a_file_is_understood(server):
    async with Client(f"127.0.0.1:{server.port}") as first:
        await first.log_in("Ada")
        game, key = (await first.open("war"))["id"], await first.add_key()
    for login in ({"token": first.token + "\n"}, {"key": key + "\r\n"}):
        async with Client(f"{server.url}/api/v1/\n", **login) as again:
            assert (await again.snapshot(f"{server.url}/game/{game}?replay"))["you"]["seat"] == 0
    for wrong in ("", "ws://127.0.0.1", "http://127.0.0.1:port"):
        with pytest.raises(ValueError, match="not a server's address"):
            Client(wrong)


@pytest.mark.parametrize(("action", "code"), [("resign", "INVALID_REQUEST"), ({"type": "x" * 20_000}, "TOO_LARGE")])
async def test_an_action_that_the_server_cannot_read_is_refused_and_not_sent_again(server, action, code):
    async with Client(server.url, patience=0) as ada:
        await ada.log_in("Ada")
        async with ada.follow((await ada.open("war", bots=["easy"]))["id"]) as game:
            with pytest.raises(Refused) as refusal:
                await game.act(action)
    assert refusal.value.code == code


@pytest.mark.parametrize("page", ["/lobby", "/lobby#invite=k3v9", "/game/k3v9xq2m7hbd?replay", "/tournaments/"])
async def test_the_address_of_a_page_is_refused_with_the_servers_own(server, page):
    async with Client(server.url + page) as client:
        with pytest.raises(Refused, match=f"Give the server's own: {server.url}$"):
            await client.log_in("Ada")


async def test_the_slips_of_a_first_program_are_understood_or_explained(log_in):
    ada = await log_in("Ada")
    table = await ada.open("war", bots="easy")
    assert table["seats"][1]["bot"] == "easy"
    with pytest.raises(TypeError, match="Give an id"):
        ada.follow(table)
    for waiting in (ada.follow(table["id"]).my_turn(), anext(ada.notices())):
        with pytest.raises(RuntimeError, match="async with"):
            await waiting
