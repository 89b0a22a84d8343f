import re
from contextlib import ExitStack

import pytest

from tests.support.players import Player, ok, refusal, started
from tests.support.stack import Server, until

ONE_DEAL = {"target": 0}


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    env = {"FACEDOWN_GRACE_SECONDS": "0.3", "FACEDOWN_BOT_DELAY_SECONDS": "0"}
    with Server(tmp_path_factory.mktemp("hasty"), env) as server:
        yield server


def seated(server, *seats, **body):
    """People in these seats of a table for four."""
    players = [Player(server, f"Player {seat}") for seat in seats]
    game = players[0].open("zing", seat=seats[0], options=ONE_DEAL, **body)
    for player, seat in zip(players[1:], seats[1:], strict=True):
        ok(player.post(f"/games/{game}/join", seat=seat))
    return game, *players


def named(*texts):
    return set(re.findall(r'"((?:[2-9JQKA]|10)[CDHS])"', " ".join(texts)))


def faces(snapshot, *stacks):
    return {card["face"] for stack in stacks for card in snapshot["table"]["stacks"][stack]["cards"]} - {None}


def play(game, player):
    """Waits for the player's turn, and plays their first card."""
    action = until(lambda: player.view(game)["legal"])[0]
    return ok(player.act(game, action))


def go_away(game, player):
    with player.socket(game) as socket:
        socket.receive()


def stood_in(game, player, seat):
    return until(lambda: (sitter := player.view(game)["seats"][seat]).get("stand_in") and sitter)


def test_the_lobby_is_told_the_seat_counts_and_the_target(server):
    [kind] = [each for each in ok(Player(server).get("/kinds"))["kinds"] if each["kind"] == "zing"]
    assert (kind["seat_counts"], kind["options"]["properties"]["target"]["default"]) == ([2, 4], 101)
    assert refusal(Player(server, "Ada").post("/games", kind="zing", options={"target": -1})) == (
        400,
        "INVALID_REQUEST",
    )


@pytest.mark.parametrize("seats", [(1, 3), (0, 2), (2, 3), (1, 2), (0, 1)])
def test_an_early_start_closes_up_the_seats_and_each_socket_follows_its_player(server, seats):
    game, *players = seated(server, *seats)
    with players[0].socket(game) as first, players[1].socket(game) as second:
        sockets = (first, second)
        assert tuple(socket.receive()["you"]["seat"] for socket in sockets) == seats
        start = ok(players[1].post(f"/games/{game}/start"))
        assert [(seat["seat"], seat["user"]["name"]) for seat in start["seats"]] == [
            (number, f"Player {old}") for number, old in enumerate(seats)
        ]
        assert [name for name in start["table"]["stacks"] if name.startswith("hand")] == ["hand.0", "hand.1"]
        views = [player.view(game) for player in players]
        for seat, socket in enumerate(sockets):
            message = socket.wait_for(status="playing")
            if seats[seat] != seat:
                assert message == views[seat]
        card = play(game, players[1])["table"]["vars"]["last_play"]["card"]
        for seat, socket in enumerate(sockets):
            socket.wait_for(type="update", active=[0])
            assert named(*socket.frames) == faces(views[seat], f"hand.{seat}", "pile", "stock") | {card}

    assert until(lambda: not any(seat["connected"] for seat in players[0].view(game)["seats"]))
    for seat, player in enumerate(players):
        history = player.get(f"/games/{game}/updates", after=0).text
        assert named(history) == faces(views[seat], f"hand.{seat}", "pile", "stock") | {card}


@pytest.mark.parametrize("seats", [(0,), (0, 1, 3)])
def test_one_or_three_cannot_start(server, seats):
    game, ada, *_ = seated(server, *seats)
    response = ada.post(f"/games/{game}/start")
    assert refusal(response) == (409, "WRONG_PLAYER_COUNT")
    assert response.json()["message"] == "Zing is for 2 or 4 players."
    assert ada.view(game)["status"] == "waiting"


def test_a_table_for_three_cannot_be_opened(server):
    assert refusal(Player(server, "Ada").post("/games", kind="zing", seats=3)) == (409, "WRONG_PLAYER_COUNT")


def test_people_and_bots_play_a_deal_together(server):
    game, ada, bo = seated(server, 0, 3)
    ok(ada.post(f"/games/{game}/bots", level="random"))
    full = ok(bo.post(f"/games/{game}/bots", level="easy"))
    assert [seat["bot"] for seat in full["seats"]] == [None, "random", "easy", None]
    for _ in range(12):
        play(game, bo)
        end = play(game, ada)
    [line] = end["table"]["vars"]["sheet"]
    assert end["result"]["scores"] == [side["total"] for side in line] * 2
    assert [sum(side[column] for side in line) for column in ("cards", "points")] == [52, 22]


def test_nobody_joins_or_leaves_once_it_has_started(server):
    game, ada, _ = started(server, "zing", seats=2)
    before = ada.view(game)
    assert refusal(ada.post(f"/games/{game}/leave")) == (409, "GAME_STARTED")
    assert refusal(ada.post(f"/games/{game}/bots")) == (409, "GAME_STARTED")
    assert refusal(Player(server, "Cy").post(f"/games/{game}/join")) == (409, "GAME_STARTED")
    assert ada.view(game) == before


def test_a_card_that_is_not_yours_is_refused(server):
    game, ada, bo = started(server, "zing", seats=2)
    before = bo.view(game)
    response = bo.act(game, {"type": "play", "card": min(faces(ada.view(game), "hand.0"))})
    assert refusal(response) == (422, "INVALID_ACTION")
    assert response.json()["message"] == "That card is not in your hand."
    assert bo.view(game) == before


def test_the_match_goes_to_the_other_side_once_both_partners_have_resigned(server):
    game, *players = seated(server, 0, 1, 2, 3)
    assert ok(players[2].act(game, "resign"))["result"] is None
    result = ok(players[0].act(game, "resign"))["result"]
    assert (result["winners"], result["reason"]) == ([1, 3], "resigned")
    assert [each["seat"] for each in result["conceded"]] == [2, 0]


def test_a_bot_stands_in_until_the_player_opens_a_socket(hasty):
    game, ada, bo = started(hasty, "zing", seats=2)
    own = bo.view(game)["seats"][1]
    go_away(game, bo)
    assert stood_in(game, ada, 1) == own | {"bot": "easy", "stand_in": True, "connected": False}
    play(game, ada)
    until(lambda: ada.view(game)["legal"])
    assert ada.view(game)["seats"][1]["connected"] is False

    with bo.socket(game) as socket:
        back = socket.receive()
        assert (back["seats"][1], len(faces(back, "hand.1"))) == (own, 2)
        play(game, ada)
        turn = socket.wait_for(active=[1])
        socket.send(turn["legal"][-1], id="mine", version=turn["version"])
        assert socket.wait_for(action_id="mine")["type"] == "update"


def test_acting_takes_the_seat_back_from_the_stand_in(hasty):
    game, ada, bo = started(hasty, "zing", seats=2)
    own = bo.view(game)["seats"][1]
    go_away(game, bo)
    stood_in(game, ada, 1)
    until(lambda: ada.view(game)["legal"])
    # A stand-in with no delay leaves no time to play a card first, so this acts out of turn.
    assert ok(bo.act(game, {"type": "pace", "speed": 1}))["seats"][1] == own
    play(game, ada)
    assert len(faces(play(game, bo), "hand.1")) == 2


def test_a_stand_in_stops_when_the_last_player_goes(hasty):
    game, ada, bo = started(hasty, "zing", seats=2)
    go_away(game, bo)
    stood_in(game, ada, 1)
    go_away(game, ada)
    until(lambda: not ada.view(game)["seats"][0]["connected"])
    view = ada.view(game)
    assert ([seat["bot"] for seat in view["seats"]], view["timers"]) == ([None, None], [])


def test_no_byte_sent_to_anyone_names_a_card_they_have_not_seen(server):
    game, *players = seated(server, 0, 1, 2, 3)
    viewers = [*players, Player(server)]
    shown = faces(viewers[-1].view(game), "pile", "stock")
    held = [*(faces(player.view(game), f"hand.{seat}") for seat, player in enumerate(players)), set()]
    with ExitStack() as stack:
        sockets = [stack.enter_context(viewer.socket(game)) for viewer in viewers]
        for socket in sockets:
            socket.receive()
        for turn in range(1, 48):
            action = players[turn % 4].view(game)["legal"][0]
            ok(players[turn % 4].act(game, action))
            shown.add(action["card"])
            for seat, (viewer, socket) in enumerate(zip(viewers, sockets, strict=True)):
                socket.wait_for(type="update", active=[(turn + 1) % 4])
                view = viewer.get(f"/games/{game}")
                held[seat] |= faces(view.json(), f"hand.{seat}") if viewer.token else set()
                assert named(view.text, *socket.frames) == shown | held[seat]
    assert [len(cards) for cards in held] == [12, 12, 12, 12, 0]
    for seat, viewer in enumerate(viewers):
        assert named(viewer.get(f"/games/{game}/updates", after=0).text) == shown | held[seat]
