"""One game's socket, and the view that its updates fold into."""

import asyncio
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Self
from urllib.parse import urlencode

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from facedown.client.background import Background
from facedown.client.connection import Connection
from facedown.client.encoding import encoded
from facedown.client.retrying import PASSING, pauses
from facedown.client.sockets import stay_connected
from facedown.client.talk import TalkFollower
from facedown.kit.core.reducer import apply
from facedown.kit.core.state import State
from facedown.protocol.chat import ChatFrame, ChatRemoved
from facedown.protocol.errors import Refused
from facedown.protocol.messages import GameMessage, Update
from facedown.protocol.views import ActionJson, Snapshot

_ANSWER_SECONDS = 6
_UNREAD = ("INVALID_REQUEST", "TOO_LARGE")


class Following:
    """`view` is always the newest snapshot; it is replaced, never changed."""

    view: Snapshot

    def __init__(
        self,
        connection: Connection,
        path: str,
        listener: Callable[[GameMessage], None] | None,
        talk: TalkFollower | None = None,
    ) -> None:
        self._connection = connection
        self._path = path
        self._listener = listener
        self._talk = talk
        self._state: State | None = None
        """None until a snapshot has come, and when the next connection must start with one."""
        self._socket: ClientConnection | None = None
        self._answers: dict[str, asyncio.Future[Refused | None]] = {}
        self._background = Background()

    async def __aenter__(self) -> Self:
        await self._background.start(self._run(), lambda: self._state is not None)
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self._background.stop()

    async def wait_for(self, condition: Callable[[Snapshot], object]) -> Snapshot:
        await self._background.until(lambda: condition(self.view))
        return self.view

    async def my_turn(self) -> bool:
        """Waits until you must decide. False means that the game is over."""
        return bool((await self.wait_for(lambda view: view["legal"] or view["result"]))["legal"])

    async def act(self, action: ActionJson, version: int | None = None) -> Snapshot:
        """Returns once the action is stored. It is sent as often as that takes, and takes effect once."""
        action_id, give_up_at, waits = secrets.token_hex(8), time.monotonic() + self._connection.patience, pauses()
        version = self.view["version"] if version is None else version
        frame = encoded({"type": "action", "id": action_id, "version": version, "action": action})
        try:
            while True:
                await self._background.until(lambda: self._socket)
                answer = self._answers[action_id] = asyncio.get_running_loop().create_future()
                refusal: Refused | None = _unanswered()
                with suppress(OSError, WebSocketException):
                    assert self._socket
                    await self._socket.send(frame, text=True)
                    refusal = await asyncio.wait_for(answer, _ANSWER_SECONDS)
                if refusal is None:
                    return self.view
                if refusal.code not in PASSING or time.monotonic() >= give_up_at:
                    raise refusal
                await asyncio.sleep(refusal.retry_after or next(waits))
        finally:
            self._answers.pop(action_id, None)

    async def _run(self) -> None:
        """Ends only with an error, which may be one that a listener has raised."""
        reading = stay_connected(self._connection, self._path_and_query, self._receive, self._lost, has_heartbeats=True)
        tasks = [asyncio.create_task(reading)]
        if self._talk:
            tasks.append(asyncio.create_task(self._talk.run()))
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def _path_and_query(self) -> str:
        query: dict[str, object] = {"stream": self.view["stream"], "after": self.view["version"]} if self._state else {}
        if self._talk:
            query["chat"] = "true"
        return f"{self._path}?{urlencode(query)}" if query else self._path

    def _receive(self, socket: ClientConnection, message: GameMessage | ChatFrame | ChatRemoved) -> bool:
        if message["type"] == "chat_removed":
            return True
        if message["type"] == "chat":
            if self._talk:
                self._talk.take(message)
            return True
        if not self._take(message):
            return False
        if message["type"] != "error":
            if self._talk and self._socket is None:
                self._talk.catch_up()
            self._socket = socket
        self._background.note_change()
        return True

    def _lost(self) -> None:
        self._socket = None
        self._ask_again()

    def _take(self, message: GameMessage) -> bool:
        """Returns False if the view cannot be kept without connecting again."""
        if message["type"] == "snapshot":
            self.view, self._state = message, State.read(message)
            self._ask_again()
        elif message["type"] == "update":
            if not self._fold(message):
                self._state = None
                return False
            self._answer(message.get("action_id"), None)
        elif message["type"] == "ack":
            self._answer(message["action_id"], None)
        elif message["type"] == "error":
            refusal = Refused(message["message"], message["code"], retry_after=message.get("retry_after"))
            # A frame that the server could not read is refused without its id.
            unread = refusal.code in _UNREAD and len(self._answers) == 1
            self._answer(message["action_id"] or (next(iter(self._answers)) if unread else None), refusal)
        if self._listener:
            self._listener(message)
        return True

    def _fold(self, update: Update) -> bool:
        state = self._state
        if state is None or update["version"] != self.view["version"] + 1:
            return False
        try:
            for event in update["events"]:
                apply(state, event)
        except ValueError:
            # An event from a newer server.
            return False
        self.view = {
            **self.view,
            "version": update["version"],
            "updated_at": update["at"],
            "status": update["status"],
            "active": update["active"],
            "legal": update["legal"],
            "seats": list(state.seats),
            "observers": list(state.observers),
            "phase": state.phase,
            "timers": list(state.timers.values()),
            "clocks": list(state.clocks),
            "table": state.table(),
            "result": state.result,
        }
        # An older server sends no forms.
        if "forms" in update:
            self.view["forms"] = update["forms"]
        self.view.pop("guide", None)
        if "guide" in update:
            self.view["guide"] = update["guide"]
        return True

    def _answer(self, action_id: str | None, refusal: Refused | None) -> None:
        if action_id and (answer := self._answers.get(action_id)) and not answer.done():
            answer.set_result(refusal)

    def _ask_again(self) -> None:
        for action_id in self._answers:
            self._answer(action_id, _unanswered())


def _unanswered() -> Refused:
    return Refused("The server did not answer, so the action may or may not have been taken.", "UNAVAILABLE")
