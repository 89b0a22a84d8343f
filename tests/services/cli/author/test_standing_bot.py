"""`facedown bot --stay`. Its outages, and a login from a stored file, are in tests/samples/test_bot_sample.py."""

import json
import signal

from tests.support.club import new_admin
from tests.support.players import Player, ok
from tests.support.stack import is_running, until
from tests.support.standing_bots import StandingBot, play_a_round, wait_for_turn
from tests.support.tournaments import Night, sit_down

SLOW = {"move_seconds": 3600}
MOODY = """
import os

def bot(turn):
    mood = open("mood").read() if os.path.exists("mood") and turn.legal[0].__class__.__name__ == "Bid" else ""
    if mood:
        os.remove("mood")
        print("pid", os.getpid(), flush=True)
        exec(mood)
    return turn.legal[0]
"""


def answer_to(host, game):
    """Waits until the invited bot has answered, and returns whether it sat down."""
    return until(lambda: "reserved" not in (seat := host.view(game)["seats"][1]) and seat)["user"] is not None


def test_it_plays_several_games_within_its_limits_and_a_restart_picks_them_up(server, tmp_path):
    ada = Player(server, "Ada")
    bot = StandingBot(server.url, tmp_path, "zing, goofspiel", "--games", "3", "--slow-games", "1")

    def invite(kind, **options):
        return ada.open(kind, seats=2, invite=[robo], options=options)

    with bot:
        robo = bot.id
        assert not answer_to(ada, invite("war"))
        asked = [invite("zing", rated=True) for _ in range(3)]
        rated, live = [game for game in asked if answer_to(ada, game)]
        slow = invite("goofspiel", **SLOW)
        assert answer_to(ada, slow)
        assert not answer_to(ada, invite("zing", **SLOW))
        for game in (rated, live, slow):
            play_a_round(ada, game)
        assert "is running already" in bot.complaint()

        ok(ada.act(rated, "resign"))
        bot.wait_for(f"{rated}: Won (resigned).")
        assert until(lambda: ok(ada.get(f"/users/{robo}"))["ratings"])[0]["won"] == 1
        rematch = ok(ada.post(f"/games/{rated}/rematch"))["id"]
        bot.wait_for(f"{rematch}: Playing zing.")
        until(lambda: ada.view(rematch)["seats"][0]["user"])
        bot.process.send_signal(signal.SIGINT)
        assert bot.process.wait(30) == 0
        assert "facedown:" not in bot.output
    assert bot.login_file.stat().st_mode & 0o777 == 0o600
    assert ada.get(f"/games/{rematch}").status_code == 404

    for game in (live, slow):
        ok(ada.act(game, wait_for_turn(ada, game)["legal"][0]))
    asked = [invite("zing") for _ in range(2)]
    with bot:
        assert bot.id == robo
        assert sorted(answer_to(ada, game) for game in asked) == [False, True]
        bot.wait_for("Declined, since one person may have only half of --games, which is 3.")
        bo = Player(server, "Bo")
        assert [answer_to(bo, bo.open("zing", seats=2, invite=[robo])) for _ in range(2)] == [True, False]
        bot.wait_for("Declined, since --games is 3.")
        for game in (live, slow):
            play_a_round(ada, game)
        profile = until(lambda: (shown := ok(ada.get(f"/users/{robo}")))["online"] and shown)
    assert (bot.process.returncode, profile["bot"], profile["plays"]) == (0, True, ["zing", "goofspiel"])


def test_it_gives_up_a_table_that_the_others_have_left(server, tmp_path):
    ada = Player(server, "Ada")
    with StandingBot(server.url, tmp_path, "hearts", "--games", "1") as bot:
        for _ in range(2):
            game = ada.open("hearts", invite=[bot.id])
            assert answer_to(ada, game)
            ada.post(f"/games/{game}/leave").raise_for_status()
            until(lambda game=game: ada.get(f"/games/{game}").status_code == 404)
            until(lambda game=game: any(f"{game}: {end}" in bot.output for end in ("No longer has", "The table was")))


def test_a_hang_or_a_crash_costs_one_random_move_and_harms_no_other_game(server, tmp_path):
    ada = Player(server, "Ada")
    with StandingBot(server.url, tmp_path, "zing,goofspiel", "--think", "0", code=MOODY) as bot:
        other = ada.open("zing", seats=2, invite=[bot.id])
        play_a_round(ada, other)
        # No other thread of that process could run meanwhile.
        (tmp_path / "mood").write_text("sum(range(10**18))")
        troubled = ada.open("goofspiel", seats=2, invite=[bot.id], options=SLOW)
        hanging = int(bot.wait_for("pid ").partition("pid ")[2].split()[0])
        play_a_round(ada, other)
        bot.wait_for(f"{troubled}: the bot failed, so it plays at random. TimeoutError: it had not answered after 3 s")
        assert not is_running(hanging)
        for mood, complaint in [("os._exit(7)", "died, with status 7"), ("1 / 0", "ZeroDivisionError")]:
            until(lambda: ada.view(troubled)["active"] == [0])
            (tmp_path / "mood").write_text(mood)
            play_a_round(ada, troubled)
            bot.wait_for(complaint)


def test_two_copies_of_one_login_play_a_game_without_a_fault(server, tmp_path):
    ada = Player(server, "Ada")
    with StandingBot(server.url, tmp_path / "one", "goofspiel") as one:
        robo = one.id
        (tmp_path / "copy.json").write_bytes(one.login_file.read_bytes())
        with StandingBot(server.url, tmp_path, "goofspiel", "--login", "copy.json", name=one.name) as two:
            assert two.id == robo
            game = ada.open("goofspiel", seats=2, seat=None, invite=[robo], bots=["random"])
            for each in (one, two):
                assert "facedown:" not in each.wait_for("(played).")
    assert ada.view(game)["result"]["reason"] == "played"


def test_it_joins_a_tournament_by_its_address_and_comes_back_after_missing_a_round(server, tmp_path):
    ada = Player(server, "Ada")
    night = Night([ada], "goofspiel", rounds=2)
    bot = StandingBot(server.url, tmp_path, f"{server.url}/tournament/{night.id}")
    with bot:
        night.players[bot.id] = robo = Player(server)
    [(missed, _)] = night.start().tables(1)
    sit_down(missed, [ada])
    # Declining makes a no-show as being late does, without the wait.
    with StandingBot(server.url, tmp_path, "war", name=bot.name):
        night.wait_for(lambda view: [each["presence"] for each in view["standings"]] == ["in", "no_show"])
    with StandingBot(server.url, tmp_path, "goofspiel", name=bot.name):
        [(game, _)] = night.tables(2)
        sit_down(game, [ada])
        play_a_round(ada, game)
        ok(ada.act(game, "resign"))
        night.wait_for(lambda view: view["status"] == "finished")
    assert night.points() == {ada: 1, robo: 1}


def test_it_needs_one_invitation_to_a_club_and_says_why_its_login_has_ended(club, tmp_path):
    admin = new_admin(club)
    invite = ok(admin.post("/admin/invites", uses=1))["code"]
    assert (
        "There is no game or tournament 'chess'"
        in StandingBot(club.url, tmp_path, "war,chess", "--invite", invite, "--login", "login.json").complaint()
    )
    bot = StandingBot(club.url, tmp_path, "war", "--login", "login.json")
    with bot:
        ok(admin.patch(f"/admin/users/{bot.id}", banned=True))
        assert bot.process.wait(30) == 1
    assert bot.output.endswith("facedown: An admin has banned this account from this site.\n")

    file = tmp_path / "login.json"
    login = json.loads(file.read_text())
    file.write_text(json.dumps(login | {"secret": f"u{'0' * 16}.{'0' * 64}"}))
    assert "the account was deleted, or this device was logged out" in bot.complaint()
    file.write_text(json.dumps(login)[:-9])
    assert f"{file} is damaged" in bot.complaint()
