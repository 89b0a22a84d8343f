"""Accounts that are marked as a bot's."""

from facedown.games.catalog import installed_games
from facedown.kit.play.verification import read_record, verify
from tests.support.club import new_admin
from tests.support.players import Player, ok, refusal
from tests.support.stack import until
from tests.support.standing_bots import bot_account
from tests.support.tournaments import Night, play_out


def test_a_bot_is_marked_wherever_it_is_named_and_a_person_is_not(server):
    ada, bot = Player(server, "Ada"), bot_account(server, "war", "zing", "war")
    user = {"id": bot.id, "name": bot.name, "bot": True}
    assert ok(bot.patch("/sessions/current", name=bot.name))["user"] == user
    for kind, found in [("", True), ("zing", True), ("hearts", False)]:
        listed = ok(ada.get("/users", q=bot.name, plays=kind))["users"]
        assert listed == [{**user, "online": False, "plays": ["war", "zing"]}] * found
    assert ok(bot.get("/me/export"))["plays"] == ["war", "zing"]
    assert refusal(bot.post("/me/plays", kinds=["War!"])) == (400, "INVALID_REQUEST")
    assert refusal(ada.post("/me/plays", kinds=["war"])) == (403, "FORBIDDEN")
    assert not ok(ada.get(f"/users/{ada.id}")).keys() & {"bot", "plays"}

    game = ada.open(invite=[bot.id], options={"rated": True})
    play_out(game, [bot, ada], [bot, ada])
    assert [seat["user"] for seat in ada.view(game)["seats"]] == [{"id": ada.id, "name": "Ada"}, user]
    until(lambda: user in [each["user"] for each in ok(ada.get("/standings", kind="war"))["standings"]])


def test_an_admins_renaming_reaches_a_bots_old_games_and_keeps_the_mark(server):
    ada, bot = Player(server, "Ada"), bot_account(server, "war")
    game, old = ada.open(invite=[bot.id]), bot.name
    play_out(game, [bot, ada], [bot, ada])
    ok(new_admin(server).patch(f"/admin/users/{bot.id}", name="Polite"))
    until(lambda: old not in ada.get(f"/games/{game}/record").text)
    until(lambda: ada.view(game)["seats"][1]["user"] == {"id": bot.id, "name": "Polite", "bot": True})
    verify(read_record(ok(ada.get(f"/games/{game}/record"))), installed_games())


def test_an_organiser_enters_only_a_bot_that_plays_the_game(server):
    ada, bo = Player(server, "Ada"), Player(server, "Bo")
    bot, other, cold = bot_account(server, "war"), bot_account(server, "zing"), bot_account(server, "war")
    cold.post(f"/me/blocks/{ada.id}").raise_for_status()
    night = Night([ada])
    for asker, entered in [(bo, bot), (ada, bo), (ada, other), (ada, cold)]:
        assert refusal(asker.post(f"{night.path}/enter", user=entered.id)) == (403, "FORBIDDEN")
    for change in ("enter", "remove", "enter", "enter"):
        view = ok(ada.post(f"{night.path}/{change}", user=bot.id))
    assert {each["user"]["id"]: each["user"].get("bot") for each in view["standings"]} == {ada.id: None, bot.id: True}
    assert night.presence(bot) == "in"
    ok(ada.post(f"{night.path}/end"))
