"""Steps a second of processor time, with random play: `Env` and its adapter, each beside its peers."""

import time
from collections.abc import Callable
from functools import partial
from random import Random

from facedown.env import Env, openspiel, pettingzoo
from facedown.games.catalog import installed_games
from facedown.kit.testing import Position
from tests.support.paths import ROOT

SECONDS = 2
ONE_HAND = {"hands": 1}


def rate(play: Callable[[int, Random], int]) -> float:
    """`play` sets up one game from a seed, plays it, and returns its number of steps."""
    random, steps, games = Random(0), 0, 0
    play(0, random)
    began = time.process_time()
    while (seconds := time.process_time() - began) < SECONDS:
        steps, games = steps + play(games, random), games + 1
    return steps / seconds


def in_env(kind, options, seed, random):
    env, steps = Env(kind, options=options, seed=seed), 0
    while env.result is None:
        seat = env.active[0]
        env.step(random.choice(env.legal(seat)), seat)
        steps += 1
    return steps


def in_position(game, seed, random):
    position, steps = Position(game, seed=seed), 0
    while position.result is None:
        position.step()
        steps += 1
    return steps


def in_rlcard(env, seed, random):
    (state, _), steps = env.reset(), 0
    while not env.is_over():
        state, _ = env.step(random.choice(list(state["legal_actions"])))
        steps += 1
    env.get_payoffs()
    return steps


def in_pettingzoo(env, is_seeded, seed, random):
    """With a seed for each game, PettingZoo's own poker builds its whole engine again, so both ways are timed."""
    env.reset(seed=seed if is_seeded else None)
    steps = 0
    for _ in env.agent_iter():
        seen, _, is_over, _, _ = env.last()
        env.step(None if is_over else random.choice(seen["action_mask"].nonzero()[0]))
        steps += not is_over
    return steps


def in_openspiel(game, seed, random):
    """Only the players' actions count as steps. Its Hearts passes each card as an action, and ours three as one."""
    state, steps = game.new_initial_state(), 0
    while not state.is_terminal():
        steps += not state.is_chance_node()
        state.apply_action(random.choice(state.legal_actions()))
    return steps


def clones(kind, options):
    env = Env(kind, options=options, seed=0)
    env.step(env.legal(env.active[0])[-1])

    def clone(seed, random):
        for _ in range(1000):
            env.clone()
        return 1000

    return clone


def contenders():
    import pyspiel
    import rlcard
    from pettingzoo.classic import texas_holdem_no_limit_v6

    games = installed_games()
    return {
        "holdem": partial(in_env, "holdem", ONE_HAND),
        "rlcard": partial(in_rlcard, rlcard.make("no-limit-holdem", config={"seed": 0})),
        "adapter seeded": partial(in_pettingzoo, pettingzoo.make("holdem", options=ONE_HAND), True),
        "pettingzoo seeded": partial(in_pettingzoo, texas_holdem_no_limit_v6.env(), True),
        "adapter": partial(in_pettingzoo, pettingzoo.make("holdem", options=ONE_HAND), False),
        "pettingzoo": partial(in_pettingzoo, texas_holdem_no_limit_v6.env(), False),
        "zing": partial(in_env, "zing", {}),
        "zing position": partial(in_position, games["zing"]),
        "hearts": partial(in_env, "hearts", {}),
        "hearts position": partial(in_position, games["hearts"]),
        "openspiel": partial(in_openspiel, pyspiel.load_game("hearts")),
        "clone": clones("hearts", {}),
    }


def leduc(iterations):
    """For ours and for OpenSpiel's: the information states, the first player's value, and the exploitability."""
    import pyspiel

    for game in (openspiel.load(ROOT / "examples/leduc.py", reward="score"), pyspiel.load_game("leduc_poker")):
        solver, began = pyspiel.CFRPlusSolver(game), time.process_time()
        for _ in range(iterations):
            solver.evaluate_and_update_policy()
        seconds, policy = time.process_time() - began, solver.tabular_average_policy()
        value = pyspiel.expected_returns(game.new_initial_state(), policy, -1, True)[0]
        yield len(policy.policy_table()), value, pyspiel.exploitability(game, policy), seconds
