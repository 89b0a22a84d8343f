import subprocess
import sys
from collections import Counter
from random import Random

import numpy as np
import pytest

from facedown.games.splendor import model, search, splendor
from facedown.games.splendor.components import CARDS
from facedown.games.splendor.conversion import move_of, state_of
from facedown.games.splendor.network import trained_network
from facedown.games.splendor.thinking import chances, strong
from facedown.kit.bots.thinking import Budget
from facedown.kit.rules.actions import dump_action
from facedown.kit.testing import Position
from tests.games.splendor.gems import (
    DEAR,
    FIFTEEN,
    FOURTEEN,
    NO_NOBLES,
    ONLY_ROW,
    bonuses,
    buy,
    discard,
    gems,
    legal,
    position,
    reserve,
    take,
)


def chosen(game, playouts=1000, seed=0):
    return dump_action(strong(game.turn(game.table.active[0], playouts, seed)))


def truth(game):
    """The model's state with every reserve face up, and only the card that is really next left in each deck."""
    table = game.table
    state = state_of(game.view(table.active[0]))
    for seat in table.seats:
        for place, face in enumerate(table.faces(f"reserved.{seat}"), model.RESERVED + 3 * seat):
            state[place] = model.FACES.index(face)
    for tier in (1, 2, 3):
        if table.count(f"deck.{tier}"):
            state[model.UNSEEN_COUNT + tier] = 1
            state[model.UNSEEN + model.LARGEST_TIER * (tier - 1)] = model.FACES.index(table.top(f"deck.{tier}"))
    return state


def facts(state):
    reserves = [sorted(cards) for cards in state[model.RESERVED : model.UNSEEN].reshape(4, 3).tolist()]
    return [*state[: model.UNSEEN_COUNT + 1], *state[model.MARKET : model.RESERVED], reserves]


def follow(game, random):
    """Plays at random in both the rules and the model, and compares them at every step."""
    room, state = np.zeros(model.MOST_MOVES, np.int64), truth(game)
    while True:
        actions = {move_of(action): action for action in game.turn(game.table.active[0]).legal}
        assert sorted(room[: model.offer(state, room)]) == sorted(actions)
        purchases = [move for move in actions if move % model.KINDS == model.BUY]
        move = random.choice(purchases if purchases and random.random() < 0.8 else list(actions))
        game.act(actions[move])
        model.play(state, move)
        if game.result:
            break
        played, state = state, truth(game)
        played[model.RANDOM] = 0
        assert facts(played) == facts(state)
    seats = game.table.seats
    assert state[model.PHASE] == model.OVER
    assert [state[model.POINTS + seat] for seat in seats] == game.result["scores"]
    assert [seat for seat in seats if model.reward(state, seat) > model.CONSOLATION] == game.result["winners"]


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("seed", range(2))
def test_the_model_follows_the_rules(seats, seed):
    follow(Position(splendor, seats=seats, seed=seed), Random(seed))


STUCK = {"reserved.0": DEAR, "reserved.1": FIFTEEN}
BARE = {**ONLY_ROW, "market.1": ""}


@pytest.mark.parametrize(
    ("stacks", "options"),
    [
        pytest.param(STUCK, {"bank": "*"}, id="all pass"),
        pytest.param(
            {**STUCK, **BARE, "nobles": "N06 N07", "bought.1": bonuses("wwwuuugggkkk")}, {"bank": ""}, id="nobles"
        ),
        pytest.param({"deck.1": "", "deck.2": "2-01"}, {"variables": {"round": 190}}, id="empty decks and the limit"),
        pytest.param({**BARE, "deck.1": ""}, {"bank": "r"}, id="only decks"),
    ],
)
def test_the_model_follows_the_rules_where_games_seldom_go(stacks, options):
    follow(position(stacks, **options), Random(0))


def test_it_buys_the_card_that_wins():
    game = position({**NO_NOBLES, "bought.0": FOURTEEN, "reserved.0": "1-08"}, hand="gggrrkuu")
    assert chosen(game) == buy("1-08")


def test_it_reserves_the_card_with_which_the_next_player_would_win():
    rival = {"bought.1": FOURTEEN, "tokens.1": gems("ggg")}
    game = position(
        {**NO_NOBLES, **ONLY_ROW, **rival, "market.1": "1-01 1-08", "bought.0": "3-12 3-16 2-03"}, bank="wwuurrkk*"
    )
    assert chosen(game) == reserve(card="1-08")


def test_it_keeps_the_tokens_for_the_card_that_wins():
    game = position(
        {**BARE, "bought.0": FOURTEEN, "reserved.0": "2-03", "bought.1": "3-12 3-16"},
        hand="rrrr*wwwwuu",
        phase="discard",
    )
    assert chosen(game) in (discard("w"), discard("u"))


def test_of_two_nobles_it_takes_the_one_that_a_rival_is_about_to_get():
    greens = [face for face, card in CARDS.items() if card.bonus == "green" and card.points == 1]
    mine = bonuses("wwwuuugggkkk")
    spare = [face for face, card in CARDS.items() if card.tier == 1 and face not in mine + greens]
    theirs = [face for colour in gems("wuk") for face in [f for f in spare if CARDS[f].bonus == colour][-3:]]
    game = Position(splendor, {"nobles": "N06 N07", "bought.0": mine, "bought.1": theirs}, phase="noble")
    assert chosen(game) == {"type": "noble", "noble": "N07"}


def test_it_knows_an_open_reserve_and_guesses_a_blind_one_among_the_unseen_cards_of_its_tier():
    game = position()
    for action in (reserve(card="1-02"), take("wug"), reserve(tier=3)):
        game.act(action)
    state, guesses = state_of(game.view(1)), Counter()
    tree = search.new_tree(1, 1.0)
    world = tree.root
    for seed in range(300):
        search.plant(tree, trained_network(), state, Random(seed).getrandbits(32))
        assert model.FACES[world[model.RESERVED]] == "1-02"
        guess = world[model.RESERVED + 1]
        guesses[model.FACES[guess]] += 1
        assert guess not in [model.draw(world, 3) for _ in range(world[model.DECK + 3])]
    assert guesses.keys() == {*game.table.faces("deck.3"), game.table.top("reserved.0")}


@pytest.mark.parametrize("seed", range(3))
def test_what_is_hidden_does_not_change_its_move(seed):
    table = Position(splendor, seed=seed).table
    decks = {f"deck.{tier}": table.faces(f"deck.{tier}") for tier in (1, 2, 3)}
    games = [Position(splendor, {name: faces[::way] for name, faces in decks.items()}, seed=seed) for way in (1, -1)]
    for game in games:
        game.act(reserve(tier=2))
    assert games[0].table.faces("reserved.0") != games[1].table.faces("reserved.0")
    assert chosen(games[0], 300, seed) == chosen(games[1], 300, seed)


def test_it_tries_a_purchase_with_several_cards_that_may_be_turned_up():
    game = position({"bought.0": bonuses("rrk")})
    tree = search.new_tree(2000, 1.0)
    search.plant(tree, trained_network(), state_of(game.view(0)), 0)
    assert search.grow(tree, trained_network(), 1500)
    turned_up = {}
    for node in tree.nodes[1 : tree.used[0]]:
        if node["parent"] == 0:
            world, move = tree.root.copy(), tree.edges[node["parent_edge"]]["move"]
            world[model.RANDOM] = node["luck"]
            model.play(world, move)
            turned_up.setdefault(move, []).append(tuple(world[model.MARKET : model.RESERVED]))
    assert len(set(turned_up[model.BUY + model.KINDS * model.FACES.index("1-01")])) > 5
    assert {len(markets) for move, markets in turned_up.items() if move % model.KINDS == model.TAKE} == {1}


def test_a_full_tree_stops_growing():
    tree = search.new_tree(50, 1.0)
    search.plant(tree, trained_network(), state_of(position().view(0)), 0)
    assert not search.grow(tree, trained_network(), 1000)
    assert tree.used[0] <= len(tree.nodes) and tree.used[1] <= len(tree.edges)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_chances_start_about_even(seats):
    assert chances(Position(splendor, seats=seats).turn(0, 200)) == pytest.approx(1 / seats, abs=0.12)


def test_the_chances_know_a_won_game_from_a_lost_one():
    won = position({**NO_NOBLES, "bought.0": FOURTEEN, "reserved.0": "1-08"}, hand="gggrrkuu")
    lost = position(
        {**NO_NOBLES, "bought.1": FOURTEEN, "reserved.1": "1-08", "tokens.1": gems("gggg")}, bank="wwuurrkk*"
    )
    assert chances(won.turn(0, 500)) > 0.95 and chances(lost.turn(0, 500)) < 0.05


def test_it_stops_when_the_time_is_up():
    game, readings = position(), iter([0, 1])
    turn = game.turn_within(Budget(0.2, clock=readings.__next__), 0, Random(0))
    assert dump_action(strong(turn)) in legal(game)
    assert list(readings) == []


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_it_finishes_against_itself(seats):
    game = Position(splendor, seats=seats, seed=seats)
    while not game.result:
        game.act(chosen(game, 100))
    assert max(game.result["scores"]) >= 15
    assert game.table["round"] <= 35


@pytest.mark.parametrize("seat", [0, 1])
def test_it_beats_easy(seat):
    game = Position(splendor, seed=seat)
    while not game.result:
        if game.table.active == (seat,):
            game.act(chosen(game, 500))
        else:
            game.step("easy")
    assert game.result["winners"] == [seat]


def test_only_warming_up_loads_numba_and_it_leaves_nothing_to_compile():
    script = """
import sys
from facedown.games.splendor import splendor
from facedown.kit.testing import Position
assert "numba" not in sys.modules
splendor.warm_up()
from numba.core.event import install_recorder
with install_recorder("numba:compiler_lock") as compiling:
    Position(splendor, seats=4).step("strong")
assert not compiling.buffer
"""
    subprocess.run([sys.executable, "-c", script], check=True)
