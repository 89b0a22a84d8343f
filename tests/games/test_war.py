from dataclasses import replace

import pytest

from facedown.games.war import PlayTurn, war
from facedown.kit import Refused
from facedown.kit.play.simulation import player
from facedown.kit.play.turns import MAX_UNLISTED_ACTIONS
from facedown.kit.testing.position import Position


def decks(first, second, game=war):
    """Top first, as the rules give them."""
    return Position(game, {"deck.0": first.split()[::-1], "deck.1": second.split()[::-1]})


def deck(position, seat):
    return " ".join(position.table.faces(f"deck.{seat}")[::-1])


def play(position, steps=1):
    for _ in range(steps):
        position.act(PlayTurn())
    return position


def test_the_deal_is_26_each_and_shows_only_counts():
    snapshot = Position(war).snapshot(0)
    assert (snapshot["phase"], snapshot["active"]) == ("draw", [0])
    assert snapshot["table"]["stacks"]["deck.0"] == snapshot["table"]["stacks"]["deck.1"] == {"count": 26, "cards": []}


def test_the_higher_card_takes_both_and_the_turn_passes():
    position = play(decks("KS 2C", "5H 3D"))
    assert (deck(position, 0), deck(position, 1), position.table.active) == ("2C KS 5H", "3D", (1,))
    assert position.view(1)["last_battle"] == {"up": ["KS", "5H"], "down": 0, "winner": 0}


def test_aces_are_high_and_the_winners_cards_go_under_first():
    assert deck(play(decks("KS 2C", "AH 3D")), 1) == "3D AH KS"


def test_a_tie_starts_a_war_in_which_the_same_seat_acts():
    position = play(decks("7S 2C AH", "7H 3C KD 4S"))
    assert (position.table.phase, position.table.active) == ("war", (0,))
    play(position)
    assert (deck(position, 0), deck(position, 1)) == ("7S 2C AH 7H 3C KD", "4S")
    assert position.view(0)["last_battle"] == {"up": ["AH", "KD"], "down": 1, "winner": 0}


def test_a_double_war_keeps_its_down_cards_hidden_and_can_win_the_game():
    position = play(decks("7S 2C 9H 4C QS", "7H 3C 9D 5C JS"), 2)
    for seat in (0, 1, None):
        battle = position.snapshot(seat)["table"]["stacks"]["battle.0"]["cards"]
        assert [card["face"] for card in battle] == ["7S", None, "9H"]
    assert play(position).result == {"winners": [0], "reason": "played", "scores": [10, 0]}


def test_a_card_that_was_laid_face_down_comes_up_later():
    position = play(decks("7S 2C AH", "7H 3C KD 4S 5S 6S"), 4)
    assert position.view(0)["last_battle"]["up"] == ["2C", "5S"]


@pytest.mark.parametrize(("second", "winners", "scores"), [("7H 3C KD", [1], [1, 2]), ("7H", [0, 1], [1, 0])])
def test_too_few_cards_for_a_war(second, winners, scores):
    position = play(decks("7S 2C", second))
    assert position.result is None
    assert play(position).result == {"winners": winners, "reason": "insufficient_cards", "scores": scores}


def test_at_the_move_limit_more_cards_wins():
    assert war.max_steps == 5000
    position = play(decks("2S 2C 9C", "5H 3D", replace(war, max_steps=2)), 2)
    assert position.result == {"winners": [1], "reason": "move_limit", "scores": [1, 4]}


def test_only_the_active_seat_plays():
    with pytest.raises(Refused, match="not your turn"):
        Position(war).act(PlayTurn(), seat=1)


def test_leaving_forfeits_and_cards_in_a_battle_count_for_nobody():
    position = play(decks("7S 2C AH", "7H 3C KD 4S"))
    position.send("leave", player(1))
    assert position.result == {"winners": [0], "reason": "forfeit", "scores": [2, 3]}


def test_unlisted_actions_run_out_but_moves_and_resigning_do_not():
    position = Position(war)
    for _ in range(MAX_UNLISTED_ACTIONS):
        position.act({"type": "pace", "speed": 2})
    with pytest.raises(Refused, match="side actions"):
        position.act({"type": "pace", "speed": 2})
    position.act({"type": "pace", "speed": 2}, seat=1)
    play(position).act({"type": "resign"}, seat=0)
    assert position.result["winners"] == [1]
