"""What runs in a worker process: a game's own code, which may raise, hang or never give up the processor."""

import time
from functools import cache, partial
from pathlib import Path
from random import Random

from pydantic_core import from_json

from facedown.games.catalog import built_in_games
from facedown.games.compile_limit import compile_part
from facedown.kit.bots.thinking import Budget, think, warm_up
from facedown.kit.play.talk import require_remark
from facedown.kit.rules.actions import dump_action
from facedown.kit.rules.bot_turn import Heard
from facedown.kit.rules.channels import Remark
from facedown.kit.testing.sample_table import sample_table
from facedown.protocol.messages import Sample
from facedown.protocol.views import ActionJson
from facedown_server.ai.workers.job_limits import at_most, loaded_games
from facedown_server.contracts.ai_calls import REMARK, ThinkRequest

_WARM_UP_SECONDS = 120
_SAMPLE_SECONDS = 12


def prepare(files: tuple[Path, ...], kind: str) -> None:
    with at_most(_WARM_UP_SECONDS):
        _warm(loaded_games(files)[kind])


def prepare_built_in(kind: str, most: float) -> bool:
    """Compiles at most `most` functions, and returns whether it had to. If not, the game is warmed up.

    No added game is loaded, so this process is still safe to fork.
    """
    with at_most(_WARM_UP_SECONDS):
        return compile_part(partial(_warm, built_in_games()[kind]), most)


def answer(files: tuple[Path, ...], request: ThinkRequest, seconds: float, limit: float) -> ActionJson:
    """Thinks for `seconds`. After `limit`, the process dies."""
    snapshot, level = request["snapshot"], request["level"]
    game = loaded_games(files)[snapshot["kind"]]
    if level in ("strong", None):
        prepare(files, game.kind)
    with at_most(limit):
        budget = Budget(min(seconds, request.get("thinking", seconds)), None, time.monotonic)
        history, talk = from_json(request["history"]), [Heard(*line) for line in request.get("talk", ())]
        said: list[Remark | None] = []
        action = dump_action(think(game, snapshot, level, Random(), history, budget, talk, said.append))
        if not (said and "talk" in request):
            return action
        remark = require_remark(said[-1])
        return {**action, REMARK: remark and {**vars(remark), "seats": dict(remark.seats)}}


def sample(files: tuple[Path, ...], kind: str) -> Sample:
    games = loaded_games(files)
    with at_most(_SAMPLE_SECONDS):
        return sample_table(games[kind])


_warm = cache(warm_up)
