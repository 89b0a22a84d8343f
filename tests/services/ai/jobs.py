"""Jobs for the tests of the workers, which pickle finds by this module's name."""

import os
import time

from facedown_server.ai.workers import bot_jobs


def whereabouts(files):
    """Returns the worker's id, its parent's, and how many games have been warmed up in it or before it was forked."""
    return os.getpid(), os.getppid(), bot_jobs._warm.cache_info().currsize


def draw(files):
    import numpy as np

    return np.random.randint(1 << 62)


def echo(files, content):
    return content


def crash(files):
    os._exit(1)


def wait_for(files, path):
    while not path.exists():
        time.sleep(0.01)
    return os.getpid()


def hang(files, path):
    path.write_text(f"{os.getpid()}\n")
    time.sleep(600)
