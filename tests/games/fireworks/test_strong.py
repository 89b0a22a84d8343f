"""The strong bot of Fireworks: its copy of the rules, the conventions that it keeps, and its endgame."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from facedown.games.fireworks import CARDS, Discard, Hint, Play, fireworks
from facedown.games.fireworks_bot import Thoughts, easy, next_discard
from facedown.games.fireworks_strong.decision import guess, strong
from facedown.games.fireworks_strong.model import BIT, Model, Move, as_bits
from facedown.games.fireworks_strong.ratings import Ratings
from facedown.kit.bots.thinking import Budget
from facedown.kit.testing import Position
from tests.games.fireworks.shows import show

NOTHING_TO_DO = "W3 W4 Y3 Y4 B3"


def turn_of(position, **budget):
    return position.turn(position.table.active[0], **budget)


def near_the_end(*hands, built, deck, **variables):
    """All the cards that are not named have been discarded."""
    played = [f"{colour}{number}" for colour, top in built.split() for number in range(1, int(top) + 1)]
    discards = Counter(CARDS.faces) - Counter([*played, *" ".join([*hands, deck]).split()])
    return show(*hands, built=built, deck=deck, discards=list(discards.elements()), **variables)


def with_all_faces(position):
    model, table = Model.seen_in(turn_of(position)), position.table
    own = zip(model.hands[model.seat], table.faces(f"hand.{model.seat}"), strict=True)
    model.hands[model.seat] = tuple(card._replace(face=BIT[face]) for card, face in own)
    model.deck = tuple(BIT[face] for face in table.faces("deck"))
    return model


@pytest.mark.parametrize("seats", [2, 4])
def test_the_model_follows_the_rules_and_reads_hints_as_easy_does(seats):
    position, random = Position(fireworks, seats=seats, seed=seats), Random(0)
    model = with_all_faces(position)
    while not position.result:
        assert model == with_all_faces(position)
        turn = turn_of(position)
        progress = Thoughts(turn).progress
        assert model.progress == tuple(map(as_bits, (progress.needed, progress.playable, progress.last_copies)))
        action = random.choice(turn.legal) if model.fuses > 1 and random.random() < 0.2 else easy(turn)
        position.act(action)
        is_hint = isinstance(action, Hint)
        model.take(
            Move("hint", action.seat, action.about) if is_hint else Move(type(action).__name__.lower(), action.at)
        )
    assert (model.is_decided, model.score) == (True, position.result["scores"][0])


def assert_conventional(turn, action):
    """Judges an action by what `easy` knows in the same seat."""
    thoughts, view = Thoughts(turn), turn.view
    progress = thoughts.progress
    if isinstance(action, Play):
        is_last_guess = not view.count("deck") and view["fuses"] > 1
        assert thoughts.mine[action.at] <= progress.playable or is_last_guess
    elif isinstance(action, Discard):
        useless = [at for at, faces in enumerate(thoughts.mine) if faces.isdisjoint(progress.needed)]
        assert action.at in useless if useless else next_discard(thoughts.beliefs[view.seat]) in (action.at, None)
    elif view["hints"] < 8:
        cards, before, after = thoughts.partners[action.seat], thoughts.beliefs[action.seat], thoughts.told(action)
        in_view = set(thoughts.unseen) | set(cards)
        for card, old, new in zip(cards, before, after, strict=True):
            if new.is_hinted and not old.is_hinted:
                assert card in new.meant or not new.possible & new.meant & in_view
                assert card in progress.needed or thoughts.is_in_danger(action.seat, before)


@pytest.mark.parametrize("seats", fireworks.seats)
def test_it_keeps_to_the_conventions_through_a_game_beside_easy(seats):
    position = Position(fireworks, seats=seats, seed=1)
    while not position.result:
        turn = turn_of(position)
        if turn.view.seat == 1:
            position.act(easy(turn))
        else:
            assert_conventional(turn, action := strong(turn))
            position.act(action)
    assert position.result["scores"][0] >= 20


@pytest.mark.parametrize(
    ("hand", "table", "about", "action"),
    [
        ("B4 G4 R3 G1 R4", {}, "G", Play(at=3)),
        ("B4 G4 R3 G1 R4", {}, "3", Discard(at=0)),
        ("R3 G4 R4 G1 B4", {"built": "G2", "discards": "R3"}, "3", Discard(at=1)),
        ("B4 G4 R1 G3 B2", {"built": "R5"}, "R", Discard(at=2)),
        ("B4 G4 R3 G1 R4", {"fuses": 1}, "G", Discard(at=0)),
        ("B4 G4 R3 G1 R4", {"fuses": 1}, "1", Play(at=3)),
    ],
)
def test_it_reads_a_hint_by_the_conventions(hand, table, about, action):
    position = show(NOTHING_TO_DO, hand, hints=1, **table)
    position.act(Hint(seat=1, about=about))
    assert strong(position.turn(1)) == action


def test_it_saves_a_five_that_its_partner_would_discard():
    assert strong(show(NOTHING_TO_DO, "R5 G4 R3 G3 R4", hints=3).turn(0)) == Hint(seat=1, about="5")


def test_it_first_plays_the_card_that_its_partner_can_follow():
    position = show("G2 W4 Y3 Y4 B3", "R1 B4 G1 R3 R4", hints=3)
    for action in (Hint(seat=1, about="R"), Hint(seat=0, about="2"), Hint(seat=1, about="G")):
        position.act(action)
    assert strong(position.turn(1)) == Play(at=2)


def test_it_leaves_the_last_card_in_the_deck_when_its_partner_needs_two_more_turns():
    position = near_the_end("R4 R5 G1 G1 Y1", "B5 W1 W1 B1 B1", built="R3 Y5 G5 W5 B4", deck="Y1", hints=4)
    position.act(Hint(seat=1, about="5"))
    while not position.result:
        position.step("strong")
    assert position.result["scores"][0] == 25


def test_a_guess_fits_the_marks_even_when_the_hints_cannot_all_have_been_true():
    position = show(NOTHING_TO_DO, "B4 R3 G4 R2 G3", built="R4", hints=8)
    for action in (Hint(seat=1, about="2"), Hint(seat=0, about="W"), Hint(seat=1, about="G")):
        position.act(action)
    ratings = Ratings(Model.seen_in(position.turn(1)))
    ratings.mine[:2] = [BIT["B5"]] * 2
    guesses = {guess(ratings, Random(seed)) for seed in range(10)}
    assert len(guesses) == 10
    for faces in guesses:
        assert sorted(faces) == sorted(ratings.unseen)
        assert all(face & card.possible for face, card in zip(faces, ratings.model.hands[1], strict=False))


def test_it_moves_with_any_part_of_the_history_and_no_time_beside_a_partner_whose_hints_mean_nothing():
    position, random = Position(fireworks, seed=3), Random(0)
    while not position.result:
        turn = position.turn_within(Budget(seconds=0), position.table.active[0], random)
        turn = replace(turn, history=turn.history[random.randrange(len(turn.history) + 1) :])
        harmless = [action for action in turn.legal if not isinstance(action, Play)]
        position.act(strong(turn) if turn.view.seat else random.choice(harmless))
    assert position.table["fuses"] > 0


def test_a_fixed_number_of_playouts_gives_the_same_move_every_time():
    position = Position(fireworks, seats=3, seed=2)
    while not position.result:
        if position.table.count("deck") <= 3:
            assert strong(turn_of(position, seed=5)) == strong(turn_of(position, seed=5))
        position.step("easy")
