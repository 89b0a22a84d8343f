import pytest

from facedown.games.holdem import holdem
from facedown.kit.bots.playout import Playout
from facedown.kit.bots.search import search
from facedown.kit.rules.actions import dump_action
from facedown.kit.testing import Position
from tests.games.holdem.hands import CALL, CHECK, FOLD, deal, play

EASY = holdem.bots["easy"]


@pytest.mark.parametrize(
    ("hole", "board", "before", "choice"),
    [
        ("AS AH", "", [CALL], "raise"),
        ("7S 2H", "", [60], "fold"),
        ("7S 2H", "", [CALL], "check"),
        ("QS JS", "", [60], "call"),
        ("QS JS", "", [1000], "fold"),
        ("KS KH", "", [1000], "call"),
        ("AS 9H", "AD 7C 2H 3S 4S", [CALL, CHECK], "raise"),
        ("9S 8H", "AD KC 2H 3S 4S", [CALL, CHECK, CHECK, 40], "fold"),
        ("9S 8S", "AS KS 2H 3D 4D", [CALL, CHECK, CHECK, 20], "call"),
        ("9S 8H", "AD AC AH 3S 4S", [CALL, CHECK, CHECK, 500], "fold"),
    ],
)
def test_easy_raises_good_cards_folds_poor_ones_and_minds_the_price(hole, board, before, choice):
    position = deal([1000, 1000], ["5C 5D", hole], board)
    play(position, *before)
    assert dump_action(EASY(position.turn(1)))["type"] == choice


def test_easy_wins_chips_from_a_seat_that_always_calls():
    def always_call(turn):
        return next(action for action in turn.legal if dump_action(action) in (CHECK, CALL))

    chips = 0
    for seed in range(6):
        playout = Playout.from_the_start(holdem, 2, holdem.options(hands=30), seed)
        while not playout.result:
            playout.step(EASY if playout.state.active == (0,) else always_call)
        chips += playout.result["scores"][0]
    assert chips > 6 * 1200


def test_easy_plays_a_full_table_to_the_end():
    position = Position(holdem, seats=9, options={"chips": 100, "double_every": 2})
    while not position.result:
        position.step("easy")
    assert (position.result["reason"], sum(position.result["scores"])) == ("played", 900)


@pytest.mark.parametrize(("hole", "choice"), [("AS KS", CALL), ("3H 2D", FOLD)])
def test_the_search_calls_an_all_in_with_the_best_hand_and_not_with_the_worst(hole, choice):
    position = deal([1000, 1000], ["5C 5D", hole], "QS JS 10S 8H 7D")
    play(position, CALL, *[CHECK] * 6, 980)
    assert dump_action(search(holdem, position.turn(1, playouts=40))) == choice
