import copy
import gc
import hashlib
import json
import pickle
from collections import Counter
from random import Random

import numpy as np
import pyspiel
import pytest
from pettingzoo.test import api_test, seed_test

from facedown.env import Env, NotExpressible, openspiel, pettingzoo
from facedown.kit import Refused
from tests.env.games import BUILT_IN, DICE, EVERY_GAME, LEDUC, SHORT
from tests.support.paths import ROOT

# These are PettingZoo's advice against dicts as observations, which its own card games use too.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test")


def make(kind, **more):
    return pettingzoo.make(EVERY_GAME[kind], options=SHORT.get(kind), **more)


def load(kind, **more):
    return openspiel.load(EVERY_GAME[kind], options=SHORT.get(kind), **more)


def allowed(env):
    return [env.action_names[n] for n in np.flatnonzero(env.last()[0]["action_mask"])]


def entries(env, agent):
    observation = env.observe(agent)["observation"]
    return {env.observation_names[at]: observation[at] for at in np.flatnonzero(observation)}


def dealt(state, random):
    while state.is_chance_node():
        state.apply_action(random.choice(state.legal_actions()))
    return state


@pytest.mark.parametrize("kind", BUILT_IN)
def test_every_game_passes_pettingzoos_tests(kind):
    api_test(make(kind), num_cycles=100)
    seed_test(lambda: make(kind), num_cycles=50)


@pytest.mark.parametrize("kind", [*BUILT_IN, "fiddling", "meddling"])
def test_every_game_passes_openspiels_test(kind):
    pyspiel.random_sim_test(load(kind), num_sims=1, serialize=False, verbose=False)


def test_numbers_and_entries_keep_their_meaning():
    """People's trained models depend on them. A game whose line changes needs a note in the docs on upgrading."""

    def line(kind):
        env = make(kind)
        digest = hashlib.sha256(json.dumps([env.action_names, env.observation_names]).encode()).hexdigest()[:16]
        return f"{kind}: {len(env.action_names)} actions, {len(env.observation_names)} entries, {digest}"

    assert sorted(map(line, BUILT_IN)) == (ROOT / "tests/samples/adapters.txt").read_text().splitlines()


@pytest.mark.parametrize("kind", ["fireworks", "goofspiel", "phantom_go", "splendor", "war", "werewolf", "zing"])
def test_the_mask_is_exactly_what_the_same_game_offers_in_an_env(kind):
    adapted, env, random = make(kind), Env(kind, options=SHORT.get(kind), seed=4), Random(0)
    adapted.reset(seed=4)
    while env.result is None and env.view(0).phase != "counting" and env._now.state.steps < 150:
        assert adapted.agent_selection == f"player_{env.active[0]}"
        offered = list(map(json.loads, names := allowed(adapted)))
        assert sorted(offered, key=env.legal(env.active[0]).index) == env.legal(env.active[0])
        env.step(json.loads(name := random.choice(names)))
        adapted.step(adapted.action_names.index(name))


def test_a_raise_is_the_least_half_the_pot_the_pot_or_all_in():
    bets = {}
    for name in ("least", "suggestion 2", "suggestion 3", "most"):
        env = make("holdem")
        env.reset(seed=0)
        env.step(env.action_names.index('{"type":"call"}'))
        env.step(env.action_names.index("raise.to: suggestion 3"))
        env.step(env.action_names.index(f"raise.to: {name}"))
        bets[name] = entries(env, "player_0")["bet.0"]
    assert list(bets.values()) == [100, 120, 180, 1000]


def test_three_cards_are_passed_one_by_one_and_only_their_owner_sees_that():
    env = make("hearts")
    env.reset(seed=0)
    others, hand = entries(env, "player_1"), allowed(env)
    for count, name in enumerate(hand[:3]):
        assert (env.agent_selection, allowed(env), entries(env, "player_1")) == ("player_0", hand[count:], others)
        assert sum(entry.startswith("picked") for entry in entries(env, "player_0")) == count
        assert not env.observe("player_1")["action_mask"].any()
        env = pickle.loads(pickle.dumps(env))
        env.step(env.action_names.index(name))
    assert env.agent_selection == "player_1"
    assert all(f"passed.0={json.loads(name.split()[1])}" in entries(env, "player_0") for name in hand[:3])


def test_an_observation_has_the_seats_own_cards_and_only_backs_of_the_others():
    env, true = make("holdem"), Env("holdem", options=SHORT["holdem"], seed=1)
    env.reset(seed=1)
    seen = entries(env, "player_1")
    assert {name for name in seen if name.startswith("hole.1=")} == {
        f"hole.1={c}" for c in true.view(1).faces("hole.1")
    }
    assert {name: seen[name] for name in seen if name.startswith("hole.0=")} == {"hole.0=back": 2}
    assert (seen["seat=1"], seen["active=0"], seen["deck count"], seen["chips.1"]) == (1, 1, 48, 980)


@pytest.mark.parametrize(
    ("kind", "action", "entry"),
    [
        ("phantom_go", '{"type":"place","x":3,"y":1}', "board.0[1][3]=X"),
        ("fireworks", '{"type":"hint","about":"1","seat":1}', "marks.is=1"),
    ],
)
def test_an_observation_has_squares_and_marks(kind, action, entry):
    env = make(kind)
    env.reset(seed=0)
    assert not any(entry in name for name in entries(env, "player_0"))
    env.step(env.action_names.index(action))
    assert any(entry in name for name in entries(env, "player_0"))


def final_rewards(env):
    env.reset(seed=0)
    rewards = {}
    for agent in env.agent_iter():
        seen, rewards[agent], is_over, _, _ = env.last()
        env.step(None if is_over else int(np.flatnonzero(seen["action_mask"])[0]))
    return [rewards[agent] for agent in env.possible_agents]


def test_in_hearts_points_are_a_cost_and_the_fewest_win():
    scores, wins = final_rewards(make("hearts", reward="score")), final_rewards(make("hearts"))
    assert sum(scores) in (-26, -78)
    assert wins == [1 if score == max(scores) else -1 for score in scores]


def test_a_seed_decides_the_games_that_follow_too():
    def hands():
        env = make("zing")
        return [(env.reset(seed=seed), tuple(entries(env, "player_0"))) for seed in (5, None, None)]

    assert hands() == hands()
    assert len(set(hands())) == 3


def test_mistakes_are_named():
    env = make("holdem")
    with pytest.raises(RuntimeError, match="reset"):
        env.step(0)
    env.reset(seed=0)
    with pytest.raises(Refused, match=r'The action 0 \({"type":"check"}\) cannot be chosen now. Choose one of \[1, 2'):
        env.step(0)
    assert "You are seat 0" in env.render()
    with pytest.raises(ValueError, match="Use 'win' or 'score'"):
        make("zing", reward="points")
    with pytest.raises(NotExpressible, match="Werewolf has no scores"):
        load("werewolf", reward="score")
    with pytest.raises(NotExpressible, match="only a string"):
        dealt(load("zing").new_initial_state(), Random(0)).information_state_tensor()


def test_leduc_is_the_same_game_as_openspiels_own():
    def solved(game):
        solver, figures = pyspiel.CFRSolver(game), []
        for _ in range(3):
            solver.evaluate_and_update_policy()
        policy = solver.tabular_average_policy()
        figures += pyspiel.expected_returns(game.new_initial_state(), policy, -1, True)
        return len(policy.policy_table()), *figures, pyspiel.exploitability(game, policy)

    ours = solved(openspiel.load(LEDUC, reward="score"))
    assert ours == pytest.approx(solved(pyspiel.load_game("leduc_poker")), abs=1e-9)
    assert ours[0] == 936


def test_chance_deals_only_the_cards_that_are_used_and_weighs_equal_ones():
    state = load("fireworks").new_initial_state()
    chances = {state.action_to_string(n).split()[0]: share for n, share in state.chance_outcomes()}
    assert (len(chances), chances["R1"], chances["B5"]) == (25, 3 / 50, 1 / 50)
    assert len(dealt(state, Random(0)).history()) == 10


def test_chance_rolls_each_die():
    state = openspiel.load(DICE).new_initial_state()
    assert state.chance_outcomes() == [(side, 1 / 6) for side in range(6)]
    rolled = dealt(state, Random(0)).history()
    assert Counter(state.node._point.simulation.view(0).rolled("cup.0")) == Counter(side + 1 for side in rolled[:5])


def test_a_state_outlives_its_game_and_can_be_pickled_and_resampled():
    state = dealt(load("hearts").new_initial_state(), Random(0))
    gc.collect()
    state.apply_action(state.legal_actions()[0])
    known = state.information_state_string(), state.legal_actions()
    guess = state.resample_from_infostate(0, Random(0).random)
    for each in (state.clone(), pickle.loads(pickle.dumps(state)), guess, guess.clone()):
        assert (each.information_state_string(), each.legal_actions()) == known
    assert guess.observation_string(1) != state.observation_string(1)
    assert copy.deepcopy(guess).legal_actions() == known[1]
    for keep in (guess.serialize, lambda: pickle.dumps(guess)):
        with pytest.raises(NotExpressible):
            keep()


def test_in_a_secret_turn_the_player_to_move_is_still_to_move_in_a_guess():
    random = Random(0)
    state = dealt(load("werewolf", seats=8).new_initial_state(), random)
    for _ in range(4):
        seat = state.current_player()
        assert {state.resample_from_infostate(seat, random.random).current_player() for _ in range(8)} == {seat}
        state.apply_action(state.legal_actions()[0])


def test_only_a_small_tree_is_kept_and_only_a_steady_total_is_declared():
    games = [openspiel.load(LEDUC, reward="score"), load("holdem", reward="score"), load("hearts", reward="score")]
    assert [game.new_initial_state().node.children is not None for game in games] == [True, False, False]
    assert [game.utility_sum() for game in games] == [0, 2000, None]
