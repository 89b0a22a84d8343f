"""A game that waits for a missing player. Phantom Go is the example."""

import pytest

from facedown.games.phantom_go import phantom_go
from facedown.kit import Refused
from facedown.kit.play.match import Match
from facedown.kit.play.simulation import player
from facedown.kit.testing.position import Position
from facedown_server.engine.timing import timers
from facedown_server.runtime.settings import Settings
from tests.games.phantom_go.goban import PASS, confirm, counting, mark, place, play

CLAIM = {"type": "claim"}


@pytest.fixture
def game():
    """White is to move."""
    position = Position(phantom_go, options={"size": 5, "observers": True})
    position.act(place(2, 2))
    return position


def go_away(game, seat):
    game.send("depart", None, seat=seat, seconds=30)


def stay_away(game, seat):
    go_away(game, seat)
    game.send("time_up", None, timer="grace", seat=seat)


def standing(game):
    snapshot = game.snapshot(0)
    return snapshot["status"], snapshot["active"], {(timer["kind"], timer["seat"]) for timer in snapshot["timers"]}


def refusal(game, kind, user, **fields):
    with pytest.raises(Refused) as caught:
        game.send(kind, player(user), **fields)
    return caught.value.code


def test_play_goes_on_during_the_grace_time(game):
    go_away(game, 0)
    game.act(place(1, 1))
    assert standing(game) == ("playing", [0], {("grace", 0)})
    game.send("arrive", None, seat=0)
    assert standing(game) == ("playing", [0], set())


def test_an_absent_players_seat_is_held_and_play_resumes_where_it_was(game):
    game.act(place(2, 2))
    before = game.snapshot(1)
    stay_away(game, 1)
    assert standing(game) == ("waiting", [], {("claim", 0)})
    assert refusal(game, "join", 2) == "TABLE_FULL"
    assert refusal(game, "add_bot", 0, bots=["easy"]) == "TABLE_FULL"
    assert refusal(game, "act", 0, action=place(0, 0)) == "GAME_NOT_STARTED"
    game.send("arrive", None, seat=1)
    assert standing(game) == ("playing", [1], set())
    assert (game.snapshot(1)["table"], game.updates["seat.1"]["legal"]) == (before["table"], before["legal"])


def test_a_move_ends_an_absence(game):
    stay_away(game, 1)
    game.act(place(1, 1), 1)
    assert standing(game) == ("playing", [0], set())


def test_a_try_that_was_answered_before_the_pause_stays_stale(game):
    version = game.snapshot(1)["version"]
    game.act(place(2, 2))
    stay_away(game, 1)
    assert refusal(game, "act", 1, action=place(1, 1), version=version) == "STALE_VERSION"


def test_the_game_waits_until_both_are_back(game):
    stay_away(game, 0)
    go_away(game, 1)
    assert standing(game) == ("waiting", [], set())
    game.send("arrive", None, seat=1)
    assert standing(game) == ("playing", [1], {("grace", 0)})
    game.send("time_up", None, timer="grace", seat=0)
    assert standing(game) == ("waiting", [], {("claim", 1)})
    game.send("arrive", None, seat=0)
    assert standing(game) == ("playing", [1], set())


def test_a_newcomer_inherits_a_seat_that_was_left(game):
    game.act(mark(4, 4), 0)
    game.send("leave", player(0))
    assert standing(game) == ("waiting", [], {("claim", 1)})
    game.send("join", player(2))
    assert standing(game) == ("playing", [1], set())
    assert game.match.history.viewer_of("p2") == "seat.0" and game.match.history.viewer_of("p0") == "public"
    assert game.view(0)["board.0"] == [".....", ".....", "..X..", ".....", "....?"]


def test_nobody_takes_a_seat_after_seeing_another_board(game):
    game.send("observe", player(2))
    for user in (2, 0, 1):
        game.send("leave", player(user))
    assert refusal(game, "join", 2, seat=0) == refusal(game, "join", 1, seat=0) == "FORBIDDEN"
    assert refusal(game, "observe", 0) == "FORBIDDEN"
    game.send("join", player(0), seat=0)
    assert standing(game) == ("waiting", [], set())


def test_a_player_who_left_gets_their_own_seat_back_by_default(game):
    for user in (0, 1):
        game.send("leave", player(user))
    game.send("join", player(1))
    assert game.match.history.viewer_of("p1") == "seat.1"


def test_a_bot_that_inherits_a_seat_does_not_tell_how_many_markers_were_put():
    def seats(markers):
        game = Position(phantom_go, options={"size": 5})
        for x in range(markers):
            game.act(mark(x, 0), 1)
        game.send("leave", player(1))
        game.send("add_bot", player(0), bots=["easy"])
        return game.snapshot(0)["seats"]

    assert seats(0) == seats(3)


@pytest.mark.parametrize("go", [stay_away, lambda game, seat: game.send("leave", player(seat))])
def test_the_one_who_stayed_may_claim_after_five_minutes(game, go):
    assert refusal(game, "act", 0, action=CLAIM) == "INVALID_ACTION"
    go(game, 1)
    game.wait(297)
    assert refusal(game, "act", 0, action=CLAIM) == "INVALID_ACTION"
    game.wait(1)
    game.act(CLAIM, 0)
    assert game.result == {"winners": [0], "reason": "forfeit", "scores": None}


def test_a_return_cancels_the_claim_and_the_absent_player_has_none(game):
    stay_away(game, 1)
    game.wait(400)
    assert refusal(game, "act", 1, action=CLAIM) == "INVALID_ACTION"
    game.send("arrive", None, seat=1)
    assert refusal(game, "act", 0, action=CLAIM) == "INVALID_ACTION"


def test_resigning_to_an_empty_seat_ends_the_game(game):
    game.send("leave", player(1))
    game.act({"type": "resign"}, 0)
    assert game.result == {"winners": [1], "reason": "resigned", "scores": None}


def test_counting_never_returns_to_waiting():
    game = counting("..... .X... ..... ...O. .....", proposal=[])
    go_away(game, 1)
    assert standing(game) == ("playing", [0, 1], {("round", None)})
    assert refusal(game, "leave", 1) == "GAME_STARTED"
    game.act(confirm(), 0)
    game.time_up()
    assert game.result["reason"] == "played"


def test_a_grace_time_that_ends_during_counting_changes_nothing(game):
    play(game, None)
    go_away(game, 1)
    game.act(PASS)
    game.send("time_up", None, timer="grace", seat=1)
    assert standing(game) == ("playing", [], set()) and game.match.state.awaits_referee


def test_a_newcomer_cannot_claim_a_game_that_both_players_left(game):
    game.send("leave", player(0))
    game.send("leave", player(1))
    game.send("join", player(7))
    game.wait(600)
    with pytest.raises(Refused, match="nothing to claim"):
        game.act({"type": "claim"}, 0)


def test_a_table_that_has_not_started_goes_with_its_last_person_seated_or_observing():
    at = "2027-01-01T00:00:00.000Z"
    match = Match.new(phantom_go, "g", bytes(32), at, 2, {"observers": True})
    removed = []
    for kind, user in (("open", 0), ("observe", 0), ("join", 1), ("leave", 1), ("leave", 0)):
        match.commit(match.decide({"type": kind, "at": at, "user": player(user)}))
        removed.append(match.state.removed)
    assert removed == [False, False, False, False, True]


def test_a_private_action_leaves_no_trace_in_the_timers_that_an_outage_goes_back_to(game):
    go_away(game, 1)
    action = {"type": "mark", "x": 4, "y": 4, "on": True}
    decision = game.match.decide({"type": "act", "at": "2027-02-01T00:00:00.000Z", "user": player(0), "action": action})
    last, now = {"expiry": 1800, "grace.1": 30}, {"expiry": 1788, "grace.1": 18}
    assert timers.running_after(decision, now, Settings()) == now
    assert timers.to_store(decision, now, last) == last
