import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from facedown.games.splendor import model, network, splendor
from facedown.games.splendor.conversion import state_of
from facedown.games.splendor.search import new_tree
from facedown.games.splendor.training.__main__ import train
from facedown.games.splendor.training.learning import VALUE_WEIGHT, Learner, add_gradient
from facedown.games.splendor.training.self_play import opening, play_game
from facedown.kit.testing import Position


@pytest.fixture(scope="module")
def lessons():
    return play_game(new_tree(200, 0.5), network.trained_network(), 3, 30, np.random.default_rng(0))


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_self_play_starts_as_a_real_game_does(seats):
    ours, real = opening(seats, np.random.default_rng(0)), state_of(Position(splendor, seats=seats).view(0))
    for state in (ours, real):
        assert sorted(filter(None, state[model.MARKET :])) == list(range(1, 91))
        state[model.WAITING], state[model.RANDOM] = int(state[model.WAITING]).bit_count(), 0
        state[model.MARKET :] = model.TIER[state[model.MARKET :]]
    assert ours.tolist() == real.tolist()


def test_the_lessons_of_a_game_end_with_its_result(lessons):
    assert lessons["policy"].sum(axis=1) == pytest.approx(1, abs=1e-4)
    losers, _, winner = np.split(np.sort(lessons["values"][-1, :3]), [2, 2])
    assert winner > 0.9 and (losers < 0.15).all() and not lessons["values"][:, 3].any()


def test_the_gradient_is_the_slope_of_the_loss(lessons):
    weights, gradient = Learner(np.random.default_rng(0)).network, Learner(np.random.default_rng(0)).network

    def loss():
        for layer in gradient:
            layer[:] = 0
        values, policy = add_gradient(weights, gradient, network.new_activity(), lessons, np.arange(0, 60, 6))
        return VALUE_WEIGHT * values + policy

    for layer, slopes in zip(weights, gradient, strict=True):
        loss()
        steepness, start = np.linalg.norm(slopes), layer.copy()
        step = 0.002 * slopes / steepness
        layer[:] = start + step
        higher = loss()
        layer[:] = start - step
        assert (higher - loss()) / 0.004 == pytest.approx(steepness, rel=0.03)
        layer[:] = start


def test_a_seed_trains_the_same_weights_again_and_they_can_be_loaded(tmp_path):
    [(first, report)], [(second, _)] = train(10, seed=1), train(10, seed=1)
    assert report.startswith("10 games")
    network.save_network(first, tmp_path / "weights")
    untrained = Learner(np.random.default_rng(1)).network
    for layer, again, loaded, before in zip(
        first, second, network.load_network(tmp_path / "weights"), untrained, strict=True
    ):
        assert (layer == again).all() and np.allclose(layer, loaded, atol=1e-3) and not (layer == before).all()


def test_the_command_names_a_missing_folder_before_it_trains(tmp_path):
    command = [sys.executable, "-m", "facedown.games.splendor.training", str(tmp_path / "none" / "network.npz")]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2 and "a folder that exists" in done.stderr


def test_the_shipped_weights_are_under_two_megabytes():
    assert Path(network.__file__).with_name("network.npz").stat().st_size < 2_000_000
