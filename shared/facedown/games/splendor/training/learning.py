"""Fitting the network to lessons: cross-entropy for the values and for the policy, minimised by Adam."""

from math import log, prod, sqrt

import numba
import numpy as np
from numpy.random import Generator

from facedown.games.splendor import model as m
from facedown.games.splendor.facts import FACTS, Rows
from facedown.games.splendor.model import Numbers
from facedown.games.splendor.network import (
    GROUP_OF_KIND,
    MOST_SEATS,
    SHAPES,
    WIDTH,
    ZERO,
    Activity,
    Floats,
    Network,
    floats,
    judge_moves,
    judge_position,
    new_activity,
    vector_number,
)
from facedown.games.splendor.search import Records

BATCH = 256
VALUE_WEIGHT = 8.0
"""The values' errors are far smaller than the policy's, and matter more."""
DECAY = 0.02

compiled = numba.njit(fastmath=True, error_model="numpy")


class Learner:
    def __init__(self, random: Generator) -> None:
        self._weights, self._gradient, self._mean, self._square = (floats(sum(map(prod, SHAPES))) for _ in range(4))
        self.network = as_network(self._weights)
        for layer in self.network:
            layer[:] = random.normal(0, 0.05 if layer is self.network.vectors else 1 / sqrt(len(layer)), layer.shape)
        self._activity, self._steps = new_activity(), 0

    def learn(self, lessons: Records, batch: Numbers, rate: float) -> tuple[float, float]:
        """Takes one step on the lessons with these numbers, and returns their losses for values and for policy."""
        losses = add_gradient(self.network, as_network(self._gradient), self._activity, lessons, batch)
        self._steps += 1
        # Adam's averages start at nought, so the first steps are scaled.
        rate *= sqrt(1 - 0.999**self._steps) / (1 - 0.9**self._steps)
        _adam(self._weights, self._gradient, self._mean, self._square, np.float32(rate))
        return losses


def as_network(numbers: Floats) -> Network:
    """Returns the layers as views of one flat array."""
    layers = np.split(numbers, np.cumsum([prod(shape) for shape in SHAPES[:-1]]))
    return Network(*(layer.reshape(shape) for layer, shape in zip(layers, SHAPES, strict=True)))


@compiled
def _adam(weights: Floats, gradient: Floats, mean: Floats, square: Floats, rate: np.float32) -> None:
    for at in range(len(weights)):
        # The averages of a count that never comes up would otherwise shrink until they are slow to compute with.
        slope, gradient[at] = gradient[at] + np.float32(1e-12), 0
        mean[at] += np.float32(0.1) * (slope - mean[at])
        square[at] += np.float32(0.001) * (slope * slope - square[at])
        weights[at] -= rate * (mean[at] / (np.sqrt(square[at]) + np.float32(1e-3)) + np.float32(DECAY) * weights[at])


@compiled
def add_gradient(
    network: Network, gradient: Network, activity: Activity, lessons: Records, batch: Numbers
) -> tuple[float, float]:
    """Adds the gradient of `VALUE_WEIGHT` times the values' loss plus the policy's loss. Returns the two losses."""
    moves, value_loss, policy_loss = np.zeros(m.MOST_MOVES, np.int64), 0.0, 0.0
    state = np.zeros(m.SIZE, np.int64)
    for number in batch:
        lesson = lessons[number]
        state[: m.UNSEEN] = lesson.state
        rows, count = judge_position(network, state, activity), m.offer(state, moves)
        judge_moves(network, state, moves[:count], activity)
        # A "slope" is the derivative of the loss by what a layer gave.
        value_slope, taste_slope = np.zeros(MOST_SEATS, np.float32), np.zeros(WIDTH, np.float32)
        for places in range(state[m.SEATS]):
            wanted, value = lesson["values"][(state[m.MOVER] + places) % state[m.SEATS]], activity.values[places]
            value_slope[places] = VALUE_WEIGHT * (value - wanted)
            value_loss -= wanted * log(value + 1e-7) + (1 - wanted) * log(1 - value + 1e-7)
        vector_slope = np.zeros(WIDTH, np.float32)
        for move in range(count):
            error, vector = activity.priors[move] - lesson.policy[move], activity.move_vectors[move]
            policy_loss -= lesson.policy[move] * log(activity.priors[move] + 1e-9)
            for at in range(WIDTH):
                taste_slope[at] += error * vector[at]
                vector_slope[at] = error * activity.taste[at] if vector[at] > 0 else ZERO
            _back_to_vectors(gradient.vectors, activity.move_rows[move], vector_slope)
        slope = _back(network.values, gradient.values, activity.second, value_slope)
        slope += _back(network.taste, gradient.taste, activity.second, taste_slope)
        slope = _back(network.second, gradient.second, activity.first, slope)
        slope = _back(network.first, gradient.first, activity.sums, slope)
        for row in range(rows):
            vector, group = activity.row_vectors[row], slope[WIDTH * GROUP_OF_KIND[activity.rows[row, 0]] :]
            for at in range(WIDTH):
                vector_slope[at] = group[at] if vector[at] > 0 else ZERO
            _back_to_vectors(gradient.vectors, activity.rows[row], vector_slope)
    return value_loss, policy_loss


@compiled
def _back(weights: Floats, gradient: Floats, inputs: Floats, slope: Floats) -> Floats:
    """Adds a dense layer's gradient, and returns the slope of its inputs, which were rectified."""
    earlier = np.zeros(len(inputs), np.float32)
    for i in range(len(inputs)):
        value, summed = inputs[i], ZERO
        if value > 0:
            for at in range(len(slope)):
                gradient[i, at] += value * slope[at]
            for at in range(len(slope)):
                summed += weights[i, at] * slope[at]
            earlier[i] = summed
    for at in range(len(slope)):
        gradient[len(inputs), at] += slope[at]
    return earlier


@compiled
def _back_to_vectors(gradient: Floats, row: Rows, slope: Floats) -> None:
    for fact in range(FACTS):
        number = np.uint32(vector_number(row, fact))
        for at in range(WIDTH):
            gradient[number, at] += slope[at]
