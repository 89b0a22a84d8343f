import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from facedown.games.zing import bots, playouts, rules, search, zing
from facedown.games.zing.memory import recall
from facedown.games.zing.rules import Play, points
from facedown.kit import BOX, PLAYING_CARDS
from facedown.kit.testing import Position

DEAL = {"target": 0}


def dealt(top, bottom="AS", seats=2):
    """Seat 0 leads, from a stock that begins with these cards."""

    def setup(table):
        middle = [face for face in PLAYING_CARDS.faces if face not in (*top.split(), bottom)]
        table.move(BOX, [*top.split(), *middle, bottom]).under("stock")
        table.set("dealer", seats - 1)
        table.enter("play")
        rules.open_deal(table)

    return Position(replace(zing, setup=setup), seats=seats, options=DEAL)


def play(position, cards):
    for card in cards.split():
        position.act(Play(card=card))
    return position


def mover(position):
    return position.match.state.active[0]


def chosen(position, seeds=5):
    return {bots.strong(position.turn(mover(position), 400, seed)).card for seed in range(seeds)}


def pictured(position):
    turn = position.turn(mover(position))
    return search.picture(turn.view, recall(turn.history), turn.random)


def hand(picture, seat):
    start = picture.state[playouts.START + seat]
    return range(start, start + picture.state[playouts.HELD + seat])


def codes(cards):
    return sorted(search.CODES[card] for card in cards)


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("seed", range(8))
def test_the_fast_model_plays_and_scores_as_the_rules_do(seats, seed):
    position, random = Position(zing, seats=seats, options=DEAL, seed=seed), Random(seed)
    state, world, *_ = search.picture(position.view(1), recall([]), random)
    # The referee's table hides nothing, so the picture of it is the true world.
    table = position.table
    hands = [card for seat in table.seats for card in table.faces(f"hand.{seat}")]
    world[:] = [search.CODES[card] for card in (*hands, *search.hands_to_come(table))]
    while not position.result:
        seat, table = mover(position), position.table
        held = hand(search.Picture(state, world, None, None), seat)
        assert state[playouts.MOVER] == seat
        assert sorted(world[held]) == codes(table.faces(f"hand.{seat}"))
        assert (state[playouts.SIZE], state[playouts.STAKE]) == (table.count("pile"), points(table.faces("pile")))
        card = random.choice(table.faces(f"hand.{seat}")) if seed % 2 else bots.easy(position.turn(seat)).card
        playouts.play(state, world, next(place for place in held if world[place] == search.CODES[card]))
        position.act(Play(card=card))
    assert playouts.lead(state) == position.result["scores"][0] - position.result["scores"][1]


@pytest.mark.parametrize("seats", [2, 4])
def test_it_remembers_the_cards_of_this_deal_and_no_other(seats):
    position = Position(zing, seats=seats, seed=seats)
    for _ in range(2 * 48):
        table, picture = position.table, pictured(position)
        captured = recall(position.turn(mover(position)).history).captured
        assert sorted(captured) == sorted(table.faces("won.0") + table.faces("won.1"))
        hidden = [card for seat in table.seats if seat != mover(position) for card in table.faces(f"hand.{seat}")]
        places = [place for seat in table.seats if seat != mover(position) for place in hand(picture, seat)]
        places += range(picture.state[playouts.STOCK], len(picture.world))
        assert sorted(picture.world[places]) == codes(hidden + table.faces("stock"))
        position.step("easy")


def test_it_knows_who_was_dealt_the_cards_that_showed_under_the_stock():
    position = dealt("2D 3D 4D 5D 6D 7D 8D 9D 2H 3H 4H 5H 6H 7H 8H 9H JS 4C JH 8C JD QC", seats=4)
    while position.table.count("stock"):
        position.step()
    picture = pictured(position)
    known = [[picture.world[at] for at in hand(picture, seat) if at not in picture.unknown] for seat in (1, 2, 3)]
    assert [sorted(each) for each in known] == [[], codes(["AS"]), codes(["JS", "JD"])]


@pytest.mark.parametrize(
    ("pile", "cards", "best"),
    [
        ("7H", "JS 7S 3C 9D", "7S"),
        ("JH", "4S JS 3C 9D", "JS"),
        ("KS 10D AH QC 5H", "4S JS 3C 9D", "JS"),
        ("KS 10D 5H", "JS 5S 3C 9D", "5S"),
    ],
)
def test_it_makes_the_obvious_capture(pile, cards, best):
    assert chosen(Position(zing, {"pile": pile, "hand.1": cards})) == {best}


def test_it_leads_the_rank_whose_other_three_cards_have_been_captured():
    position = dealt("4H 7S 4C 6S 9H 5S 3S 8S 6D 7C 7H 7D")
    assert chosen(play(position, "4H 4C")) == {"7S"}


@pytest.mark.parametrize(("passed_over", "safe"), [("9H", "9S"), ("6H", "6S")])
def test_it_leads_the_rank_that_the_other_side_would_have_taken_if_it_could(passed_over, safe):
    position = dealt(f"9S 6S 4C JS 2H {passed_over} 3S 8S QD KD KH AH")
    assert chosen(play(position, f"{passed_over} 4C 2H JS")) == {safe}


@pytest.mark.parametrize("seats", [2, 4])
def test_what_is_hidden_does_not_change_its_move(seats):
    for seed in range(10):
        cards = [face for face in PLAYING_CARDS.faces if face[0] != "J" and face != "AS"]
        Random(seed).shuffle(cards)
        other = cards.copy()
        # The last seat's second pair changes places with two cards deep in the stock.
        at = 4 * seats - 2
        other[at : at + 2], other[30:32] = cards[30:32], cards[at : at + 2]
        lap = " ".join(cards[0 : 2 * seats : 2])
        one, two = (play(dealt(" ".join(each), seats=seats), lap) for each in (cards, other))
        assert one.table.faces(f"hand.{seats - 1}") != two.table.faces(f"hand.{seats - 1}")
        assert bots.strong(one.turn(0, 16, seed)) == bots.strong(two.turn(0, 16, seed))


@pytest.mark.parametrize("seats", [2, 4])
def test_it_plays_on_with_any_part_of_its_history(seats):
    position, random = Position(zing, seats=seats, options=DEAL), Random(0)
    while not position.result:
        turn = position.turn(mover(position))
        for kept in (0, random.randrange(30), random.randrange(len(turn.history))):
            assert bots.strong(replace(turn, history=turn.history[len(turn.history) - kept :])) in turn.legal
        position.step("strong")


@pytest.mark.parametrize("seats", [2, 4])
def test_it_outscores_the_easy_bot(seats):
    lead = 0
    for number in range(12):
        position, side = Position(zing, seats=seats, options=DEAL, seed=number // 2), number % 2
        while not position.result:
            turn = position.turn(mover(position), 100, number)
            position.act(bots.strong(turn) if mover(position) % 2 == side else bots.easy(turn))
        lead += position.result["scores"][side] - position.result["scores"][1 - side]
    assert lead > 0


def test_warming_up_compiles_the_search_that_a_turn_uses():
    zing.warm_up()
    bots.strong(Position(zing).turn(1))
    assert len(playouts.compare.signatures) == 1


def test_loading_the_game_does_not_load_numba():
    code = "import sys, facedown.games.zing; sys.exit('numba' in sys.modules or 'numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
