"""The program in which a standing bot thinks. It reads questions from a socket, and answers each with a line of JSON.

Its first line says whether the bot's file has loaded.
"""

import json
import math
import signal
import socket
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NotRequired

from typing_extensions import TypedDict

from facedown.games.catalog import load_catalog
from facedown.kit.rules.tracebacks import describe_error
from facedown.protocol.rules import Kind
from facedown.protocol.views import ActionJson
from facedown_server.bus.errors import StartupError
from facedown_server.cli.author.bot_files import load_bot
from facedown_server.cli.author.bot_turns import SPARE_SECONDS, Question, answer, installed, time_limit
from facedown_server.runtime.settings import read_settings

LOADING_SECONDS = 300


class Request(TypedDict):
    question: Question
    kinds: dict[str, Kind]
    """The server's description of this game's kind, if it still offers that."""


class Reply(TypedDict):
    action: NotRequired[ActionJson]
    error: NotRequired[str]


def _replies(file: str, requests: Iterable[bytes]) -> Iterator[Reply]:
    _die_after(LOADING_SECONDS)
    try:
        bot, catalog = load_bot(file), load_catalog(read_settings().game_files)
    except StartupError as error:
        yield {"error": str(error)}
        return
    yield {}
    for line in requests:
        request: Request = json.loads(line)
        question = request["question"]
        _die_after(time_limit(question))
        try:
            game = installed(catalog, question["view"]["kind"], request["kinds"])
            reply = Reply(action=answer(game, bot, question))
        except Exception as error:
            reply = Reply(error=str(error) if isinstance(error, StartupError) else describe_error(error))
        yield reply


def _die_after(seconds: float) -> None:
    """The command ends a worker that hangs. The alarm does that if the command itself has been killed."""
    signal.alarm(math.ceil(seconds + SPARE_SECONDS))


def _serve(file: str, descriptor: int) -> None:
    with suppress(ConnectionError), socket.socket(fileno=descriptor) as link, link.makefile("rb") as requests:
        link.set_inheritable(False)
        for reply in _replies(file, requests):
            signal.alarm(0)
            sys.stdout.flush()
            link.sendall(json.dumps(reply).encode() + b"\n")


if __name__ == "__main__":
    _serve(sys.argv[1], int(sys.argv[2]))
