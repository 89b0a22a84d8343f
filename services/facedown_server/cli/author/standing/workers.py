"""The processes in which a standing bot thinks. Each serves one game at a time, so a crash or a hang harms no other."""

import asyncio
import json
import os
import signal
import socket
import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from facedown.protocol.rules import Kind
from facedown.protocol.views import ActionJson
from facedown_server.cli.author.bot_turns import BotFailed, Question, overdue, time_limit
from facedown_server.cli.author.standing import worker
from facedown_server.cli.author.standing.worker import LOADING_SECONDS, Reply, Request

_MOST_IDLE = 2
_LONGEST_REPLY = 2**24


class _Running(NamedTuple):
    process: asyncio.subprocess.Process
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter


class Worker:
    """Its process is started when it is needed, and again after it has died or been ended."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._running: _Running | None = None

    async def ask(self, kinds: Mapping[str, Kind], question: Question) -> ActionJson:
        running, kind = await self.load(), question["view"]["kind"]
        request = Request(question=question, kinds={kind: kinds[kind]} if kind in kinds else {})
        running.writer.write(json.dumps(request).encode() + b"\n")
        reply = await self._reply(running, time_limit(question), overdue(question))
        if "error" in reply:
            raise BotFailed(reply["error"])
        return reply["action"]

    async def load(self) -> _Running:
        """Returns once the bot's file has been run, which does not count as thinking."""
        if self._running and self._running.process.returncode is None:
            return self._running
        await self.end()
        running = self._running = await _start(self._file)
        too_slow = BotFailed(f"{self._file} had not loaded after {LOADING_SECONDS} s.")
        if error := (await self._reply(running, LOADING_SECONDS, too_slow)).get("error"):
            await self.end()
            raise BotFailed(error)
        return running

    async def end(self) -> None:
        running, self._running = self._running, None
        if running:
            running.writer.close()
            # The whole group, for a bot may have started programs of its own.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(running.process.pid, signal.SIGKILL)
            await running.process.wait()

    async def _reply(self, running: _Running, seconds: float, too_slow: BotFailed) -> Reply:
        """Without a reply the process is ended, or a late one would be taken for the answer to the next question."""
        line = b""
        try:
            with suppress(ConnectionError):
                line = await asyncio.wait_for(running.reader.readline(), seconds)
        except TimeoutError:
            raise too_slow from None
        finally:
            if not line:
                await self.end()
        if not line:
            raise BotFailed(f"The process that ran {self._file.name} died, with status {running.process.returncode}.")
        reply: Reply = json.loads(line)
        return reply


class Workers:
    """A few are kept between games, since a bot's file may take long to load."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._idle: list[Worker] = []

    @asynccontextmanager
    async def lent(self) -> AsyncIterator[Worker]:
        lent = self._idle.pop() if self._idle else Worker(self._file)
        try:
            yield lent
        finally:
            if len(self._idle) < _MOST_IDLE:
                self._idle.append(lent)
            else:
                await lent.end()

    async def close(self) -> None:
        while self._idle:
            await self._idle.pop().end()


async def _start(file: Path) -> _Running:
    ours, theirs = socket.socketpair()
    with theirs:
        reader, writer = await asyncio.open_unix_connection(sock=ours, limit=_LONGEST_REPLY)
        # -P keeps a random.py in the present folder from shadowing the library. In a session of its own, the worker
        # does not get the terminal's Ctrl-C.
        command = [sys.executable, "-P", "-m", worker.__name__, str(file), str(theirs.fileno())]
        try:
            process = await asyncio.create_subprocess_exec(
                *command, stdin=asyncio.subprocess.DEVNULL, pass_fds=[theirs.fileno()], start_new_session=True
            )
        except OSError as error:
            writer.close()
            raise BotFailed(f"No process could be started for it: {error.strerror}.") from None
    return _Running(process, reader, writer)
