"""A game's look on a real server: its guide, its pictures and its sample table."""

from dataclasses import replace

import pytest

from facedown.client import Client
from tests.support.dressed_game import SCRIPTED, SVG, TILE, dressed
from tests.support.players import Player, ok, refusal, started
from tests.support.stack import until


def play(player, game):
    return ok(player.act(game, player.view(game)["legal"][0]))


def test_the_guide_comes_with_legal_on_every_way_and_only_to_the_seat_that_is_asked(server):
    game, ada, bo = started(server, "dressed")
    before = bo.view(game)
    with bo.socket(game) as socket:
        assert "guide" not in socket.receive()
        assert "guide" not in play(ada, game)
        guide = socket.wait_for(lambda update: update["legal"], type="update")["guide"]
        assert guide["prompt"] == "Play card 2." and guide == bo.view(game)["guide"]
        with bo.socket(game, f"?stream={before['stream']}&after={before['version']}") as resumed:
            assert resumed.wait_for(lambda update: update["legal"], type="update")["guide"] == guide
        *earlier, newest = ok(bo.get(f"/games/{game}/updates"))["updates"]
        assert newest["guide"] == guide and not any("guide" in update for update in earlier)
        assert ok(bo.get(f"/games/{game}/updates", after=newest["version"]))["base"]["guide"] == guide
    assert "guide" not in Player(server).view(game)


async def test_the_client_keeps_a_guide_only_while_it_holds(server):
    async with Client(server.url) as ada:
        await ada.log_in("Ada")
        table = await ada.open("dressed", bots=["random"])
        async with ada.follow(table["id"]) as game:
            while await game.my_turn():
                assert game.view["guide"]["prompt"] == f"Play card {game.view['table']['vars']['played'] + 1}."
                await game.act(game.view["legal"][0])
            assert "guide" not in game.view


def test_a_look_that_fails_is_logged_and_the_game_goes_on(server):
    game, ada, bo = started(server, "torn")
    play(ada, game)
    assert bo.view(game)["legal"] and "guide" not in bo.view(game)
    until(lambda: server.logged("a game's look failed", game))


def test_a_picture_is_kept_for_ever_and_can_run_and_load_nothing(server):
    game, ada, _ = started(server, "dressed")
    paths = ok(ada.get(f"/games/{game}/rules"))["look"]["pictures"]
    [kind] = [each for each in ok(ada.get("/kinds"))["kinds"] if each["kind"] == "dressed"]
    assert kind["picture"] == paths["tile"]
    answer = Player(server).get(paths["one"])
    assert (answer.text, answer.headers["content-type"]) == (SCRIPTED, "image/svg+xml")
    assert "immutable" in answer.headers["cache-control"]
    assert answer.headers["x-content-type-options"] == "nosniff"
    [policy] = answer.headers.get_list("content-security-policy")
    assert policy.startswith("sandbox; default-src 'none';") and "script" not in policy


def test_a_stored_game_gets_todays_picture_or_none(server):
    earlier = replace(dressed, look={"pictures": {"tile": SVG.format(""), "gone": TILE}})
    game, _ = server.rigged(earlier)
    public = Player(server)
    paths = ok(public.get(f"/games/{game}/rules"))["look"]["pictures"]
    redrawn = public.get(paths["tile"])
    assert (redrawn.text, redrawn.headers["cache-control"]) == (TILE, "no-cache")
    assert refusal(public.get(paths["gone"])) == (404, "NOT_FOUND")


@pytest.mark.parametrize(
    "path",
    [
        "dressed/pictures/0/tile",
        "dressed/pictures/0/..%2Fdressed_game.py",
        "dressed/pictures/0/..%2F..%2Fhearts%2Ftile.svg",
        "dressed/pictures/0/%00.svg",
        "nothing/pictures/0/tile.svg",
        "nothing/sample",
        "a.b.%3E/sample",
    ],
)
def test_a_name_that_the_game_does_not_have_reaches_nothing(server, path):
    assert refusal(Player(server).get(f"/kinds/{path}")) == (404, "NOT_FOUND")


def test_a_sample_is_the_same_for_everyone_and_is_no_real_game(server):
    sample = ok(Player(server).get("/kinds/dressed/sample"))
    assert sample == ok(Player(server, "Ada").get("/kinds/dressed/sample"))
    assert sample["rules"]["look"]["lines"] and sample["snapshot"]["guide"]["labels"]
    assert refusal(Player(server).get(f"/games/{sample['snapshot']['id']}")) == (404, "GAME_NOT_FOUND")


def test_a_game_whose_code_fails_has_no_sample_and_is_tried_once(server):
    for _ in range(2):
        answer = Player(server).get("/kinds/torn/sample")
        assert refusal(answer) == (404, "NOT_FOUND") and "its code failed" in answer.json()["message"]
    [entry] = until(lambda: server.logged("a game's sample table failed", None))
    assert "dressed_game.py" in entry["cause"] and "ZeroDivisionError" in entry["cause"]
