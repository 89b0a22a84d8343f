import multiprocessing
import os

import pytest

from facedown_server.bus.errors import StartupError
from facedown_server.cli.author.cores import on_every_core


def test_outcomes_and_then_the_first_exception_come_in_order():
    with on_every_core(int, ["1", "2", "3", "four", "five"]) as outcomes:
        assert [next(outcomes) for _ in range(3)] == [1, 2, 3]
        with pytest.raises(ValueError, match="four"):
            next(outcomes)


def test_leaving_early_ends_workers_in_the_middle_of_an_answer():
    others = multiprocessing.active_children()
    for _ in range(5):
        with on_every_core(bytes, [1, *[5_000_000] * 4]) as outcomes:
            assert next(outcomes) == b"\0"
    assert set(multiprocessing.active_children()) <= set(others)


def test_a_worker_that_dies_is_an_error():
    with pytest.raises(StartupError, match="ended the process"), on_every_core(os._exit, [3]) as outcomes:
        list(outcomes)
