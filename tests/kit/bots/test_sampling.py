from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from facedown.games.catalog import installed_games
from facedown.games.goofspiel import Bid, goofspiel
from facedown.kit import BOX, Deck, Stack, suit
from facedown.kit.battery.state_laws import check_components
from facedown.kit.bots.sampling import fill_blanks, sample_state
from facedown.kit.bots.stack_contents import learn_stack_contents
from facedown.kit.bots.thinking import turn_from
from facedown.kit.core.masker import mask_state
from facedown.kit.core.state import Card, Pile
from facedown.kit.testing import Position
from tests.kit.battery.battery_games import CARDS, deal, fiddling, hiding, shedding


def sample(position, seat, seed=0):
    game, random = position.match.game, Random(seed)
    return sample_state(game, turn_from(game, position.snapshot(seat), random).view, random)


def faces(state, stack):
    return [card.face for card in state.stacks[stack].slots if card]


@pytest.mark.parametrize("game", [*installed_games().values(), fiddling, hiding], ids=lambda game: game.kind)
def test_a_sample_from_a_snapshot_fits_it_and_can_be_played_on(game):
    # Two seats of Hold'em can be all in, and the game over, after two actions. A small village falls soon too.
    position = Position(game, seats={"holdem": 9, "werewolf": 12}.get(game.kind))
    for _ in range(6):
        position.step()
    history, state = position.match.history, sample(position, 0)
    check_components(state, history.layout)
    assert state.vars.keys() == history.state.vars.keys()
    assert mask_state(state, history.layout, "seat.0") == mask_state(history.state, history.layout, "seat.0")
    history.state = state
    for _ in range(4):
        position.step()
    assert len(position.records) == len(position.match.state.seats) + 10


def test_a_sample_does_not_depend_on_what_is_hidden():
    samples = []
    for card in ("2H", "KH"):
        position = Position(goofspiel)
        position.act(Bid(card=card), 1)
        samples.append(sample_state(goofspiel, position.view(0), Random(1)).stacks)
    assert samples[0] == samples[1]


def test_goofspiels_hidden_stacks_keep_their_suits_and_any_card_may_be_the_bid():
    position = Position(goofspiel)
    position.act(Bid(card="9H"), 1)
    samples = [sample(position, 0, seed) for seed in range(130)]
    for stack, letter in {"hand.1": "H", "bid.1": "H", "prizes": "D", BOX: "C"}.items():
        assert {suit(face) for state in samples for face in faces(state, stack)} == {letter}
    assert len({faces(state, "bid.1")[0] for state in samples}) == 13


def test_each_unseen_card_is_as_likely_in_a_hand_that_may_hold_any():
    position = Position(shedding())
    held = Counter(face for seed in range(600) for face in faces(sample(position, 0, seed), "hand.1"))
    assert held.keys() == set(CARDS.faces) - set(position.view(0).faces("hand.0"))
    assert all(160 < times < 240 for times in held.values())


def test_tokens_stay_in_the_box_and_an_unseen_stack_gets_its_usual_size():
    def setup(table):
        deal(table)
        table.move("stock", 2).to("aside")

    game = shedding(setup=setup, decks=[CARDS, Deck("tokens", ["gold"] * 5)])
    position = Position(replace(game, stacks=[*game.stacks, Stack("aside")]))
    samples = [sample(position, 0, seed) for seed in range(10)]
    assert all(faces(state, BOX) == ["gold"] * 5 and len(faces(state, "aside")) == 2 for state in samples)


def test_a_hidden_die_shows_any_side():
    position = Position(shedding(setup=lambda table: (deal(table), table.roll("hand.1"))))
    dice = [card for seed in range(20) for card in sample(position, 0, seed).stacks["hand.1"].slots]
    assert {card.state["value"] for card in dice} == {1, 2, 3, 4, 5, 6}


def fill(holds, seed):
    stacks = {name: Pile((Card(name, None),)) for name in holds}
    allowed = {name: frozenset((None, face) for face in held) for name, held in holds.items()}
    contents = replace(learn_stack_contents(goofspiel, 2, "{}"), holds=allowed)
    filled = fill_blanks(stacks, [(None, face) for face in "abc"], contents, Random(seed))
    return "".join(pile.slots[0].face for pile in filled.values())


def test_a_stack_gives_up_a_card_that_another_needs():
    assert {fill({"x": "ab", "y": "bc", "z": "ac"}, seed) for seed in range(30)} == {"abc", "bca"}


def test_a_position_that_no_practice_game_reached_is_still_filled():
    assert sorted(fill({"x": "a", "y": "a", "z": "a"}, 0)) == ["a", "b", "c"]


def test_a_hidden_variable_without_imagine_takes_values_that_it_had_in_practice():
    position = Position(replace(hiding, imagine=None))
    for _ in range(4):
        position.step()
    guesses = [sample(position, 0, seed).vars["holes.1"] for seed in range(30)]
    assert len({tuple(guess) for guess in guesses}) > 10
    assert all(set(guess) <= set(range(12)) for guess in guesses)
