"""Phantom Go's SGF files."""

from importlib.metadata import version

import pytest
from sgfmill import sgf, sgf_moves

from facedown.games.phantom_go import phantom_go
from facedown.kit import Refused
from facedown.kit.play.simulation import player
from facedown.kit.rules.file_formats import write_file
from facedown.kit.testing.position import Position
from facedown_server.stores.records import fold
from tests.games.phantom_go.gnugo import GnuGo
from tests.games.phantom_go.goban import EDITION_1, confirm, counting, mark, play

NAMES = ["x]\\[y\\", "Žarko 李世乭 ];B[aa]"]


@pytest.fixture
def game(monkeypatch):
    """Black has captured a stone in the corner, and White has tried a black stone's point."""
    monkeypatch.setattr("facedown.kit.testing.position.player", lambda seat: {"id": f"p{seat}", "name": NAMES[seat]})
    position = Position(phantom_go, options={"size": 5, "komi": 0.5, "observers": True})
    position.send("observe", player(2))
    play(position, (1, 0), (1, 0), (0, 0))
    position.act(mark(1, 0), 1)
    play(position, (0, 1), (3, 4), None)
    return position


def download(game, view, user=None):
    return write_file(phantom_go.exports["sgf"], view, game.records, game.match.history, user)


def load(text):
    return sgf.Sgf_game.from_bytes(text.encode())


def test_the_referees_file_is_an_ordinary_record(game):
    game.act({"type": "resign"}, 1)
    record = load(download(game, "referee"))
    assert [record.get_root().get(key) for key in ("SZ", "KM", "PB", "PW", "RE")] == [5, 0.5, *NAMES, "B+R"]
    moves = [("b", (4, 1)), ("w", (4, 0)), ("b", (3, 0)), ("w", (0, 3)), ("b", None)]
    assert sgf_moves.get_setup_and_moves(record)[1] == moves


def test_a_players_file_holds_what_that_player_saw_heard_and_guessed(game):
    nodes = load(download(game, "white", "p1")).get_main_sequence()[1:]
    assert [{key: node.get(key) for key in node.properties()} for node in nodes] == [
        {"C": "Black played."},
        {"MA": {(4, 1)}, "C": "White tried an illegal move."},
        {"W": (4, 0), "TR": {(4, 1)}, "C": "White played.\n\n1 white stone was put in atari."},
        {"TR": {(4, 1)}, "C": "Black played."},
        {"AE": {(4, 0)}, "TR": {(4, 1)}, "C": "1 white stone was captured."},
        {"W": (0, 3), "TR": {(4, 1)}, "C": "White played."},
        {"B": None, "TR": {(4, 1)}, "C": "Black passed."},
    ]


@pytest.mark.parametrize("view", ["referee", "black", "white"])
def test_a_file_loads_in_gnu_go(game, view, tmp_path):
    play(game, None)
    while not game.result:
        game.step()
    path = tmp_path / "game.sgf"
    path.write_bytes(download(game, view).encode())
    black, white = game.result["scores"]
    assert load(download(game, view)).get_root().get("RE") == f"{'B' if black > white else 'W'}+{abs(black - white)}"
    with GnuGo(9) as gnugo:
        gnugo.ask(f"loadsgf {path}")
        gnugo.size = int(gnugo.ask("query_boardsize"))
        board = gnugo.board()
    # GNU Go ignores the removal of stones, so White's captured one stays.
    expected = {"referee": ".X... X.... ...O.", "black": ".X... X.... .....", "white": "O.... ..... ...O."}
    assert [board[0], board[1], board[4]] == expected[view].split()


def test_during_play_a_file_is_only_for_those_who_see_that_board(game):
    allowed = {"p0": ["black"], "p1": ["white"], "p2": ["referee", "black", "white"], "p3": [], None: []}
    for user, views in allowed.items():
        for view in ("referee", "black", "white"):
            if view in views:
                assert download(game, view, user) == download(game, view, "p2")
            else:
                with pytest.raises(Refused, match="secret"):
                    download(game, view, user)
    with pytest.raises(Refused, match="referee, black, white"):
        download(game, "red", "p2")


def test_a_game_that_was_called_off_has_no_winner(game):
    game.send("abort", None)
    assert load(download(game, "referee")).get_root().get("RE") == "Void"


def test_a_player_who_left_is_still_named(game):
    game.send("leave", game.match.state.seats[1]["user"])
    game.act({"type": "resign"}, 0)
    assert load(download(game, "referee")).get_root().get("PW") == NAMES[1]


@pytest.mark.parametrize(
    ("options", "limits"),
    [
        ({}, {}),
        ({"clock": {"initial": 600, "increment": 0}}, {"TM": 600}),
        ({"clock": {"initial": 90, "increment": 5}}, {"TM": 90, "OT": "5 fischer"}),
    ],
)
@pytest.mark.parametrize("view", ["referee", "black"])
def test_a_file_has_the_date_the_time_limit_and_the_program(options, limits, view):
    game = Position(phantom_go, options=options)
    game.send("abort", None)
    root = load(download(game, view)).get_root()
    assert (root.get("DT"), root.get("AP")) == ("2027-01-15", ("Facedown", version("facedown")))
    assert {key: root.get(key) for key in ("TM", "OT") if root.has_property(key)} == limits


def test_a_file_says_when_the_referee_decided_the_count():
    agreed, late = (counting(".X.O. .X.O. .X.O. .X.O. .X.O.", proposal=[]) for _ in range(2))
    for seat in (0, 1):
        agreed.act(confirm(), seat)
    late.time_up()
    assert not load(download(agreed, "referee")).get_root().has_property("GC")
    assert load(download(late, "referee")).get_root().get("GC").startswith("Time ran out for Black and White")


@pytest.mark.parametrize("komi", [0.00001, -0.00009, 1e-300])
def test_a_new_game_refuses_a_komi_that_go_programs_would_take_for_none(komi):
    with pytest.raises(Refused, match="komi is too small") as caught:
        Position(phantom_go, options={"komi": komi})
    assert caught.value.code == "INVALID_REQUEST"


@pytest.mark.parametrize(
    ("komi", "result"), [(0, "0"), (0.0001, "W+0.0001"), (-6.1, "B+6.1"), (360.1234, "W+360.1234"), (100, "W+100")]
)
def test_komi_and_margin_are_written_exactly(komi, result):
    game = counting(".X.O. .X.O. .X.O. .X.O. .X.O.", proposal=[], komi=komi)
    game.time_up()
    root = load(download(game, "referee")).get_root()
    assert (root.get("KM"), root.get("RE")) == (komi, result)


def test_a_stored_game_with_a_tiny_komi_is_written_without_an_exponent():
    log = EDITION_1["tiny_komi"]["log"]
    text = write_file(phantom_go.exports["sgf"], "referee", log, fold(log), None)
    assert "KM[0.00001]" in text and "RE[W+0.00001]" in text
