from dataclasses import replace
from random import Random

import pytest

from facedown.games.hearts import hearts
from facedown.games.hearts_strong.cards import BIT, QUEEN, SUIT_CARDS, bits, cost
from facedown.games.hearts_strong.memory import recall
from facedown.games.hearts_strong.playouts import Progress, opening, play_out
from facedown.kit.bots.thinking import Budget, ask_bot
from facedown.kit.testing import Position
from tests.games.hearts.deals import SEATS, ending, hands_of, play, suit_of

EASY, STRONG = hearts.bots["easy"], hearts.bots["strong"]


def hands_in(position):
    return [bits(position.table.faces(f"hand.{seat}")) for seat in SEATS]


def moments(seed, level="random"):
    """Yields the position and the seat to act, at each action of a deal."""
    position = Position(hearts, options={"target": 0}, seed=seed)
    while not position.result:
        yield position, position.table.active[0]
        position.step(level)


@pytest.mark.parametrize("seed", range(3))
def test_a_guess_agrees_with_all_that_the_seat_knows(seed):
    dealt = None
    for position, seat in moments(seed):
        table, true = position.table, hands_in(position)
        if table.phase == "pass":
            dealt = dealt or true
            continue
        guess = recall(position.turn(seat)).guess(Random(seed))
        assert [hand.bit_count() for hand in guess] == [hand.bit_count() for hand in true]
        assert (guess[seat], sum(guess)) == (true[seat], sum(true))
        assert guess[(seat + 1) % 4] & dealt[seat] == true[(seat + 1) % 4] & dealt[seat]
        assert not any(guess[each] & SUIT_CARDS[void] for each in SEATS for void in table[f"voids.{each}"])


@pytest.mark.parametrize("remembered", [0, 25])
def test_with_its_history_cut_short_it_still_guesses_the_points_to_come_and_moves(remembered):
    for position, seat in moments(remembered):
        turn, true = position.turn(seat), hands_in(position)
        turn = replace(turn, history=turn.history[len(turn.history) - min(remembered, len(turn.history)) :])
        ask_bot(STRONG, turn)
        if position.table.phase == "play":
            guess = recall(turn).guess(Random(0))
            assert [hand.bit_count() for hand in guess] == [hand.bit_count() for hand in true]
            assert cost(sum(guess)) == cost(sum(true))


def test_it_doubts_that_a_seat_which_threw_another_card_has_the_queen():
    position = play(ending("2D 3D 4D", "5C 6C 7C", "5D 6D QS", "7D 8D 9D"), "2D 5C 5D 7D")
    memory = recall(position.turn(3))
    assert memory.kept_no_queen == {1}
    assert sum(bool(memory.guess(Random(seed))[1] & QUEEN) for seed in range(100)) < 12


@pytest.mark.parametrize(
    ("hands", "trick", "taken", "expected"),
    [
        pytest.param(("2D 2H", "3D AH", "4D 3C", "QS 4C"), "", (5, 0, 0, 6), [5, 0, 13, 8], id="the winner leads"),
        pytest.param(("AD", "2H", "QS", "3D"), "", (12, 0, 0, 0), [0, 26, 26, 26], id="the moon"),
        pytest.param(("", "", "AC", "KD"), "5D 2H", (12, 13, 0, 0), [12, 13, 0, 1], id="only the suit led wins"),
        pytest.param(("2H AD", "AH 2D", "3C 3D", "4C 4D"), "", (0, 0, 11, 13), [0, 2, 11, 13], id="unbroken hearts"),
    ],
)
def test_a_playout_counts_as_the_rules_do(hands, trick, taken, expected):
    progress = Progress(0, [BIT[card] for card in trick.split()], taken, False)
    assert play_out([bits(hand.split()) for hand in hands], progress) == expected


def test_in_a_playout_the_two_of_clubs_opens():
    hands = [bits(suit_of(letter).split()) for letter in "HSCD"]
    assert play_out(hands, opening(hands)) == [26, 26, 0, 26]


def chosen(position, bot=STRONG):
    return {bot(position.turn(position.table.active[0], 600, seed)).card for seed in range(3)}


def late(*hands, played, **changes):
    """Returns the end of a deal, of which the seats remember only the `played` cards."""
    return play(ending(*hands, **changes), played)


def test_it_shoots_the_moon_where_easy_ducks():
    position = late("AH 2H", "3H 3C", "4H 4C", "5C 6C", played="", taken=(22, 0, 0, 0))
    assert chosen(position, EASY) == {"2H"}
    assert chosen(position) == {"AH"}


def test_it_takes_a_heart_to_stop_the_moon_where_easy_ducks():
    position = late("10C AD", "2H 3D", "4C 5C", "2C AC", played="10C 2H 4C", taken=(25, 0, 0, 0))
    assert chosen(position, EASY) == {"2C"}
    assert chosen(position) == {"AC"}


@pytest.mark.parametrize(("points", "expected"), [((0, 0, 0, 0), "QS"), ((90, 20, 50, 50), "2C")])
def test_it_does_not_end_a_match_that_it_would_lose(points, expected):
    position = late("AD 2S", "2D 3C", "3D AS", "QS 2C", played="AD 2D 3D", taken=(1, 6, 6, 0), points=points)
    assert chosen(position) == {expected}


def test_it_passes_a_bare_queen_and_keeps_a_hand_that_takes_every_trick():
    bare = Position(hearts, {"hand.0": "2C 3C 4C 5C 2D 3D 4D 5D QS 2H 3H 4H 5H"})
    assert "QS" in STRONG(bare.turn(0, 600)).cards
    mighty = Position(hearts, {"hand.0": "2C 2D 3D AC AD AS AH KH QH JH 10H 9H 8H"})
    assert "AH" in EASY(mighty.turn(0)).cards
    assert not bits(STRONG(mighty.turn(0, 600)).cards) & SUIT_CARDS["H"]


def test_the_other_hands_do_not_change_its_choice():
    mine, *others = (suit_of(letter).split() for letter in "CDSH")
    mine, others[0][:6] = mine[6:] + others[0][:6], mine[:6]
    choices = [STRONG(Position(hearts, hands_of([mine, *hands])).turn(0, 100)) for hands in (others, others[::-1])]
    assert choices[0] == choices[1]


def test_with_no_time_at_all_it_plays_as_easy_does():
    for position, seat in moments(0, "easy"):
        turn = position.turn_within(Budget(seconds=0), seat, Random(0))
        assert STRONG(turn) == EASY(turn)
