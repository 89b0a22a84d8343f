"""Hold'em's strong bot: its judgement of cards, its memory of the betting, and its choices."""

from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from facedown.games.holdem import best_hand, holdem, play_on, start_hand, update
from facedown.games.holdem_strong.betting import Betting, remembered_hands
from facedown.games.holdem_strong.decision import strong
from facedown.games.holdem_strong.equity import showdowns
from facedown.games.holdem_strong.habits import Habits
from facedown.games.holdem_strong.holdings import HOLDINGS, holding_of, numbers, outs, strengths, without
from facedown.games.holdem_strong.ranges import Range
from facedown.games.holdem_strong.values import Prospects
from facedown.kit import PLAYING_CARDS
from facedown.kit.bots.thinking import Budget, ask_bot
from facedown.kit.rules.actions import dump_action
from facedown.kit.testing import Position
from tests.games.holdem.hands import CALL, CHECK, FOLD, play, stack_the_deck

FACES = sorted(PLAYING_CARDS.faces, key=lambda face: numbers([face]))
DEEP = [1000, 1000]
TO_THE_RIVER = [CALL, *[CHECK] * 5]


def cards(faces):
    return numbers(faces.split())


def first_hand(chips, seat, hole, board, before):
    """Returns a seat's turn. Unlike `deal`, this leaves the start of the hand in the history. Seat 0 has the button."""

    def setup(table):
        update(table, {f"chips.{each}": amount for each, amount in enumerate(chips)})
        table.enter("betting")
        big_blind = start_hand(table)
        spare = [face for face in FACES if face not in f"{hole} {board}".split()]
        stack_the_deck(table, [hole if each == seat else f"{spare.pop()} {spare.pop()}" for each in table.seats], board)
        play_on(table, big_blind)

    position = Position(replace(holdem, setup=setup), seats=len(chips))
    play(position, *before)
    assert list(position.table.active) == [seat]
    return position.turn(seat)


def choices(turn, times=6):
    return Counter(dump_action(strong(replace(turn, random=Random(seed))))["type"] for seed in range(times))


def after_hands(turn, hand, times=12):
    """Puts earlier hands into the history: `hand` is what is done in two of them, with the button on each seat."""
    position = Position(holdem, options={"chips": 1000, "double_every": 0})
    play(position, *hand * (times // 2))
    return replace(turn, history=[*position.turn(turn.view.seat).history, *turn.history])


@pytest.mark.parametrize(
    "board",
    [
        "2C 7D 9H JS KC",
        "AS 2S 3S 4D 4H",
        "9H 10H JH QH 2H",
        "8C 8D 8H 3S 3C",
        "5C 5D 5H 5S 9C",
        "6C 6D QS QH 7C",
        "AD KD 4D",
    ],
)
def test_holdings_are_ordered_as_the_rules_order_them(board):
    possible = without(np.array(cards(board)))
    by_rules = [best_hand([FACES[a], FACES[b], *board.split()])[:2] for a, b in HOLDINGS[possible]]
    places = {hand: place for place, hand in enumerate(sorted({(kind, *ranks) for kind, ranks in by_rules}))}
    _, by_bot = np.unique(strengths(np.array([cards(board)]))[0][possible], return_inverse=True)
    assert by_bot.tolist() == [places[kind, *ranks] for kind, ranks in by_rules]


@pytest.mark.parametrize(("hole", "count"), [("AH 3H", 9), ("10C JD", 8), ("JC QD", 4), ("10H JH", 15), ("AC AD", 0)])
def test_it_counts_outs(hole, count):
    assert outs(np.array(cards("8H 9H 2S")))[holding_of(cards(hole))] == count


@pytest.mark.parametrize(
    ("hole", "rival", "board", "equity"),
    [("AS AH", "KD KC", "", 0.82), ("AS KH", "QD QC", "", 0.43), ("AH 3H", "KS KD", "KH 9H 2S 7C", 7 / 44)],
)
def test_it_knows_the_equity_of_one_holding_against_another(hole, rival, board, equity):
    results, column = showdowns(Position(holdem).turn(0), cards(hole), cards(board)), holding_of(cards(rival))
    assert results.won[:, column].sum() / results.possible[:, column].sum() == pytest.approx(equity, abs=0.03)


def test_a_short_rival_with_better_cards_takes_only_the_main_pot():
    hole, board = cards("KS KH"), cards("2C 7D 9H JS 3C")
    ranges = {seat: Range(Habits([]), [], hole, board) for seat in (1, 2)}
    for seat, faces in (1, "AS AH"), (2, "QS QH"):
        ranges[seat].weights = 1.0 * (np.arange(len(HOLDINGS)) == holding_of(cards(faces)))
    betting = Betting([900, 0, 0], [100, 100, 400], live=[1, 2, 0], acted={1, 2}, dealt=3, board=5, raises=1)
    prospects = Prospects(0, betting, ranges, showdowns(Position(holdem).turn(0), hole, board), 0)
    assert prospects.value(300).chips == pytest.approx(600 - 300, abs=0.1)


@pytest.mark.parametrize(
    ("chips", "seat", "hole", "board", "before", "choice"),
    [
        (DEEP, 0, "AS AH", "", [], "raise"),
        (DEEP, 1, "7S 2H", "", [80], "fold"),
        (DEEP, 1, "9S 8S", "", [40], "call"),
        (DEEP, 1, "KS KH", "", [1000], "call"),
        ([20_000] * 2, 1, "KS KH", "", [20_000], "call"),
        (DEEP, 1, "KS 9S", "", [1000], "fold"),
        ([120, 1000], 1, "KS 9S", "", [120], "call"),
        ([1000] * 9, 3, "KS 10H", "", [], "fold"),
        ([1000] * 9, 0, "KS 10H", "", [FOLD] * 6, "raise"),
        (DEEP, 1, "9S 8S", "AS KS 2H 3D 4D", [CALL, CHECK, CHECK, 980], "fold"),
        (DEEP, 1, "9S 8H", "AD KC 2H 3S 4S", [CALL, CHECK, CHECK, 40], "fold"),
        (DEEP, 0, "AS KS", "QS JS 10S 8H 7D", [*TO_THE_RIVER, CHECK], "raise"),
        (DEEP, 0, "3H 2D", "AS KS QS JS 10S", [*TO_THE_RIVER, 980], "call"),
    ],
)
def test_it_minds_its_cards_its_position_the_stacks_and_the_price(chips, seat, hole, board, before, choice):
    turn = first_hand(chips, seat, hole, board, before)
    assert set(choices(turn)) == set(choices(replace(turn, history=[]))) == {choice}


def test_with_a_short_stack_it_goes_all_in_or_folds():
    assert strong(first_hand([160, 1000], 0, "AS 4H", "", [])).to == 160
    assert choices(first_hand([160, 1000], 0, "7S 2H", "", [])).keys() == {"fold"}


def test_the_size_of_a_bet_does_not_give_its_cards_away():
    turns = [first_hand(DEEP, 0, hole, "KS 8S 3D 2C 2H", [CALL, CHECK, CHECK]) for hole in ("KD KH", "7S 6S")]
    sizes = [{getattr(strong(replace(turn, random=Random(seed))), "to", 0) for seed in range(30)} for turn in turns]
    assert sizes[0] - {0} == sizes[1] - {0} != set()


def test_it_bluffs_some_of_the_time_but_not_against_a_rival_that_always_calls():
    turn = first_hand(DEEP, 0, "5H 4D", "KS 9S 8D QC 2H", [*TO_THE_RIVER, CHECK])
    assert choices(turn, 20).keys() == {"check", "raise"}
    called_down = [CALL, CHECK, CHECK, *[20, CALL, CHECK] * 2, 20, CALL, CALL, CHECK, *[20, CALL] * 3]
    assert choices(after_hands(turn, called_down, 8), 20).keys() == {"check"}


def test_it_calls_more_lightly_against_a_rival_that_keeps_going_all_in():
    turn = first_hand(DEEP, 1, "AS 9H", "", [1000])
    assert choices(turn).keys() == {"fold"}
    assert choices(after_hands(turn, [800, FOLD, FOLD])).keys() == {"call"}


@pytest.mark.parametrize("seats", [2, 3, 9])
def test_its_memory_agrees_with_the_table_and_it_moves_with_any_part_of_the_history_and_no_time(seats):
    position = Position(holdem, seats=seats, options={"chips": 301, "double_every": 3, "hands": 12}, seed=seats)
    random, last = Random(seats), None
    while not position.result:
        turn = position.turn_within(Budget(seconds=0), seat := position.table.active[0], random)
        moves = [move for hand in remembered_hands(turn) for move in hand]
        assert last is None or last == (moves[-1].seat, moves[-1].spot._replace(raises=0))
        last = seat, Betting.in_view(turn.view, raises=0).spot(seat)
        cut = replace(turn, history=turn.history[-random.choice([1, 10, 40, 2000]) :])
        position.act(random.choice(turn.legal[:3]) if seat % 2 else ask_bot(strong, cut))
    assert sum(position.result["scores"]) == 301 * seats
