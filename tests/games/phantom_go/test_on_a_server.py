"""Phantom Go through a real server."""

import json
import re

import pytest
from sgfmill import sgf

from tests.games.phantom_go.goban import PASS, confirm, mark, place
from tests.support.players import Player, ok, refusal, started
from tests.support.stack import Server, until


def start(server, **options):
    return started(server, "phantom_go", options={"size": 5, **options})


def variables(snapshot):
    return snapshot["table"]["vars"]


def test_a_game_is_played_watched_counted_and_downloaded(server):
    game, black, white = start(server, observers=True, komi=0.5)
    observer, public = Player(server, "Cy"), Player(server)
    assert ok(observer.post(f"/games/{game}/join", role="observer"))["you"]["role"] == "observer"
    with observer.socket(game) as socket:
        socket.wait_for(type="snapshot")
        ok(black.act(game, place(2, 0)))
        assert {"type": "set", "path": ["true_board", 0], "value": "..X.."} in socket.wait_for(type="update")["events"]
    assert ok(white.act(game, place(2, 0)))["active"] == [1]
    ok(white.act(game, place(0, 0)))
    for point in ((2, 1), (2, 2), (2, 3), (2, 4), (1, 1), (1, 3), (0, 2)):
        ok(black.act(game, place(*point)))
        ok(white.act(game, PASS))

    assert refusal(observer.act(game, place(4, 4))) == (403, "FORBIDDEN")
    assert refusal(black.act(game, place(5, 0))) == (422, "INVALID_ACTION")
    for caller, view in ((black, "white"), (black, "referee"), (public, "black")):
        assert refusal(caller.get(f"/games/{game}/sgf", view=view)) == (403, "FORBIDDEN")
    assert "W[aa]" in observer.get(f"/games/{game}/sgf", view="referee").text
    assert "W[aa]" not in black.get(f"/games/{game}/sgf", view="black").raise_for_status().text

    assert variables(ok(black.act(game, PASS)))["final_board"][0] == "O.X.."
    assert until(lambda: white.view(game)["legal"]) == [confirm([0, 0])]
    listed = lambda: next(each for each in ok(public.get("/games", kind="phantom_go"))["games"] if each["id"] == game)  # noqa: E731
    until(lambda: listed()["phase"] == "counting")
    ok(white.act(game, confirm()))
    assert variables(black.view(game))["confirmed.1"] == variables(observer.view(game))["marks"] == []
    assert ok(black.act(game, confirm([0, 0])))["active"] == [1]
    result = ok(white.act(game, confirm([0, 0])))["result"]
    assert (result["outcomes"], result["reason"], result["scores"]) == (["won", "lost"], "played", [25, 0.5])

    answer = public.get(f"/games/{game}/sgf", view="referee")
    assert answer.headers["content-type"].startswith("application/x-go-sgf")
    assert answer.headers["content-disposition"] == f'attachment; filename="phantom_go-{game}-referee.sgf"'
    root = sgf.Sgf_game.from_bytes(answer.content).get_root()
    assert [root.get(key) for key in ("PB", "PW", "RE")] == ["Ada", "Bo", "B+24.5"]
    assert refusal(public.get(f"/games/{game}/sgf", view="red")) == (400, "INVALID_REQUEST")


def test_only_a_game_with_that_format_can_be_downloaded(server):
    game, ada, _ = started(server)
    assert refusal(ada.get(f"/games/{game}/sgf")) == (404, "NOT_FOUND")
    assert refusal(ada.get("/games/nosuchgame/sgf")) == (404, "GAME_NOT_FOUND")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"size": 4}, "5 to 19"),
        ({"size": 20}, "5 to 19"),
        ({"komi": 0.00001}, "too small"),
        ({"komi": "a lot"}, "komi is a number"),
    ],
)
def test_a_bad_option_names_its_cause(server, options, cause):
    answer = Player(server, "Ada").post("/games", kind="phantom_go", options=options)
    assert refusal(answer) == (400, "INVALID_REQUEST") and cause in answer.json()["message"]


def test_observing_needs_the_option(server):
    game, _, _ = start(server)
    assert refusal(Player(server, "Cy").post(f"/games/{game}/join", role="observer")) == (403, "FORBIDDEN")


def everything_black_gets(server, white_stones, markers):
    """Black plays along the bottom, then tries 1, 1, which White has made illegal."""
    game, black, white = start(server, observers=True)
    with black.socket(game) as socket:
        socket.wait_for(type="snapshot")
        for x, stone in enumerate(white_stones):
            socket.send(place(x, 4), id=f"move-{x}")
            socket.wait_for(action_id=f"move-{x}")
            for marker in markers:
                ok(white.act(game, mark(*marker, on=x % 2 == 0)))
            ok(white.act(game, place(*stone)))
            socket.wait_for(type="update", active=[0])
        for name in ("refused", "again"):
            socket.send(place(1, 1), id=name)
            socket.wait_for(action_id=name)
        with black.socket(game) as second:
            second.wait_for(type="snapshot")
        answers = [
            black.act(game, place(1, 1)),
            black.act(game, mark(1, 1), id="marker"),
            *(black.get(f"/games/{game}{path}") for path in ("", "/updates", "/record")),
            *(black.get(f"/games/{game}/sgf", view=view) for view in ("black", "white", "referee")),
            black.get(f"/games/{game}/updates", **{"as": "all"}),
            Player(server).get(f"/games/{game}/updates"),
        ]
        assert variables(answers[1].json())["refused.0"] == [[1, 1]]
        until(lambda: ok(black.get("/games", mine="true"))["games"][0]["status"] == "playing")
        answers.append(black.get("/games", mine="true"))
    frames = [frame for frame in socket.frames + second.frames if json.loads(frame)["type"] != "heartbeat"]
    text = "\n".join([*frames, *(f"{answer.status_code} {answer.text}" for answer in answers)])
    for name in (game, *(seat["user"]["id"] for seat in black.view(game)["seats"])):
        text = text.replace(name, "ID")
    return re.sub(r'"(at|\w+_at|commitment|stream)":"[^"]*"', r'"\1":""', text).splitlines()


def test_hidden_stones_markers_and_the_reason_for_a_refusal_change_no_byte(server):
    suicide = everything_black_gets(server, [(1, 0), (0, 1), (2, 1), (1, 2)], markers=[])
    occupied = everything_black_gets(server, [(3, 1), (1, 1), (3, 0), (2, 2)], markers=[(0, 4), (4, 0)])
    assert suicide == occupied


def test_a_newcomer_inherits_a_board_and_the_one_who_left_sees_it_no_more(server):
    game, black, white = start(server)
    ok(black.act(game, place(2, 2)))
    with black.socket(game) as socket:
        socket.wait_for(type="snapshot")
        assert black.post(f"/games/{game}/leave").status_code == 204
        assert socket.wait_for(type="snapshot")["you"]["role"] == "public"
    assert white.view(game)["status"] == "waiting"
    assert refusal(black.get(f"/games/{game}/sgf", view="black")) == (403, "FORBIDDEN")
    inherited = ok(Player(server, "Cy").post(f"/games/{game}/join"))
    assert (inherited["status"], inherited["active"], variables(inherited)["board.0"][2]) == ("playing", [1], "..X..")


def test_two_bots_finish_a_game(server):
    ada = Player(server, "Ada")
    game = ada.open("phantom_go", seat=None, bots=["easy", "random"], options={"size": 5})
    assert until(lambda: ada.view(game)["result"], 120)["reason"] == "played"


def test_the_game_waits_for_an_absent_player(tmp_path):
    with Server(tmp_path, {"FACEDOWN_GRACE_SECONDS": "0.2"}) as server:
        game, black, white = start(server)
        ok(black.act(game, place(2, 2)))
        with white.socket(game) as socket:
            socket.wait_for(type="snapshot")
        until(lambda: black.view(game)["status"] == "waiting")
        waiting = black.view(game)
        assert (waiting["status"], [timer["kind"] for timer in waiting["timers"]]) == ("waiting", ["claim"])
        assert refusal(black.act(game, "claim")) == (422, "INVALID_ACTION")
        assert refusal(Player(server, "Cy").post(f"/games/{game}/join")) == (409, "TABLE_FULL")
        with white.socket(game) as socket:
            assert len(socket.wait_for(status="playing", active=[1])["legal"]) == 26


def test_a_program_that_always_sends_its_own_list_finishes_a_game_against_a_bot(server):
    ada = Player(server, "Ada")
    game = ada.open("phantom_go", bots=["easy"], options={"size": 5})

    def move():
        seen = ada.view(game)
        if seen["legal"] and seen["phase"] == "play":
            ok(ada.act(game, PASS))
        elif seen["legal"]:
            board = variables(seen)["final_board"]
            ok(ada.act(game, confirm(*([x, y] for y in range(5) for x in range(5) if board[y][x] == "O"))))
        return variables(seen)["settlement"]

    assert until(move, 120)["dead"] == variables(ada.view(game))["proposal"]
    assert ada.view(game)["result"]["reason"] == "played"
