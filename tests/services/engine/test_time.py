import time

import pytest

from tests.support.comparing import holds
from tests.support.players import Player, Socket, ok, refusal, rigged_war, started
from tests.support.stack import Server, until


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    env = {"FACEDOWN_GRACE_SECONDS": "1", "FACEDOWN_EXPIRY_SECONDS": "8", "FACEDOWN_BOT_DELAY_SECONDS": "16"}
    with Server(tmp_path_factory.mktemp("hasty"), env) as server:
        yield server


def test_presence_is_counted_per_game_across_tabs(server):
    game, ada, bo = started(server)
    other = bo.open()
    with ada.socket(game) as watching, bo.socket(other), Socket(server, "/lobby/ws", additional_headers=bo.headers):
        version = watching.receive()["version"]
        with bo.socket(game) as first:
            first.receive()
            with bo.socket(game) as second:
                second.receive()
            assert ok(ada.act(game))["version"] == version + 1
        away = watching.wait_for(version=version + 2)
        assert [(event["type"], event.get("change")) for event in away["events"]] == [("seat", "away"), ("timer", None)]
        assert [(timer["kind"], timer["seat"], timer["seconds"]) for timer in ada.view(game)["timers"]] == [
            ("grace", 1, 30)
        ]
        with bo.socket(game) as back:
            snapshot = back.receive()
            assert (snapshot["seats"][1]["connected"], snapshot["timers"]) == (True, [])


def test_acting_ends_an_absence(server):
    game, ada, _ = started(server)
    with ada.socket(game) as socket:
        socket.receive()
    until(lambda: ada.view(game)["timers"])
    after = ok(ada.act(game))
    assert (after["seats"][0]["connected"], after["timers"]) == (True, [])


def test_a_host_who_is_off_sending_the_link_is_away_and_the_game_counts_for_nobody(hasty):
    ada, bo = Player(hasty, "Ada"), Player(hasty, "Bo")
    game = ada.open()
    with ada.socket(game) as socket:
        socket.receive()
    until(lambda: not ada.view(game)["seats"][0]["connected"])
    assert ada.view(game)["timers"] == []
    joined = ok(bo.post(f"/games/{game}/join"))
    assert (joined["seats"][0]["connected"], [timer["kind"] for timer in joined["timers"]]) == (False, ["grace"])
    result = until(lambda: bo.view(game)["result"])
    assert holds(result, {"winners": [], "reason": "aborted", "scores": [26, 26]})
    assert [each["result"] for each in ok(bo.get("/games", mine=True))["games"]] == [result]


def test_of_two_who_are_away_nobody_forfeits_until_one_is_back(server):
    game, ada, bo = started(server)
    with ada.socket(game) as mine, bo.socket(game) as theirs:
        mine.receive()
        theirs.receive()
    until(lambda: not any(seat["connected"] for seat in ada.view(game)["seats"]))
    assert ada.view(game)["timers"] == []
    with bo.socket(game) as back:
        assert [(timer["kind"], timer["seat"], timer["seconds"]) for timer in back.receive()["timers"]] == [
            ("grace", 0, 30)
        ]


def test_deadlines_between_two_heartbeats_end_in_their_order(hasty):
    games = []
    for _ in range(12):
        players = [Player(hasty, name) for name in ("Ada", "Bo", "Cy")]
        game = players[0].open("splendor", seats=3)
        for player in players[1:]:
            ok(player.post(f"/games/{game}/join"))
        games.append((game, players[2]))
        with players[0].socket(game) as last:
            last.receive()
            with players[1].socket(game) as first:
                first.receive()
            last.wait_for(type="update")
            # Half of the period at which a deadline looks for the heartbeat, so that the later one often looks first.
            time.sleep(0.025)

    def stood_in(game, player):
        updates = ok(player.get(f"/games/{game}/updates"))["updates"]
        events = [event for update in updates for event in update["events"]]
        return [event["seat"]["seat"] for event in events if event.get("change") == "stand_in"]

    until(lambda: all(len(stood_in(*each)) == 2 for each in games))
    assert [stood_in(*each) for each in games] == [[1, 0]] * 12


def test_an_idle_game_expires_and_an_idle_table_goes(hasty):
    game, ada, _ = started(hasty)
    table = ada.open()
    assert holds(until(lambda: ada.view(game)["result"]), {"winners": [], "reason": "expired", "scores": [26, 26]})
    until(lambda: ada.get(f"/games/{table}").status_code != 200)
    assert refusal(ada.get(f"/games/{table}")) == (404, "GAME_NOT_FOUND")
    assert [each["id"] for each in ok(ada.get("/games", mine=True))["games"]] == [game]


def test_a_table_does_not_expire_while_its_host_is_there(hasty):
    ada, bo = Player(hasty, "Ada"), Player(hasty, "Bo")
    attended = ada.open()
    with ada.socket(attended) as socket:
        socket.receive()
        abandoned = bo.open()
        until(lambda: bo.get(f"/games/{abandoned}").status_code == 404)
    until(lambda: not ada.view(attended)["seats"][0]["connected"])
    assert ok(bo.post(f"/games/{attended}/join"))["status"] == "playing"


def test_the_list_shows_a_player_the_countdown_that_runs_against_them(server):
    game, ada, _ = started(server)
    with ada.socket(game) as socket:
        socket.receive()
    timers = until(lambda: ada.view(game)["timers"])
    assert [each["timers"] for each in ok(ada.get("/games", mine=True))["games"]] == [timers]
    assert not any("timers" in each for each in ok(ada.get("/games"))["games"])


def test_pace_lets_a_slow_bot_move_before_the_game_expires(hasty):
    ada = Player(hasty, "Ada")
    slow, quick = (ada.open(seat=1, bots=["easy"]) for _ in range(2))
    ok(ada.act(quick, {"type": "pace", "speed": 8}))
    assert until(lambda: ada.view(slow)["result"])["reason"] == "expired"
    assert (ada.view(slow)["phase"], ada.view(quick)["phase"] != "draw") == ("draw", True)


def test_pace_is_told_to_nobody_else(server):
    game, ada, bo = rigged_war(server, "KS", "5H")
    before = bo.view(game)
    assert ok(ada.act(game, {"type": "pace", "speed": 4}, version=0))["version"] == before["version"] + 1
    assert bo.view(game) == before
