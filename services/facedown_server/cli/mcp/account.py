"""The model's user on the server. Its login is kept in a file, so that a restarted process has the same seats."""

import asyncio
import time
from contextlib import ExitStack
from pathlib import Path

from facedown.client import Client, Refused
from facedown.protocol.moments import later
from facedown_server.cli import login_file
from facedown_server.cli.login_file import Login
from facedown_server.cli.mcp.problems import Problem

_PATIENCE = 4
"""A tool call should say that the server is down well before its client gives up on the call."""


class Account:
    def __init__(self, url: str, name: str, invite: str | None, login: Path | None) -> None:
        self.url = url
        self.client = Client(url, patience=_PATIENCE)
        self._name, self._invite = name, invite
        # A standing bot of the same name must not play this user's seats.
        usual = login_file.usual_path(url, name)
        self._path = login.expanduser().resolve() if login else usual.parent.with_name("mcp") / usual.name
        self._logging_in = asyncio.Lock()
        self.user_id = ""
        """Empty until the server has accepted the login."""
        self._server_time = ("", 0.0)

    def time(self) -> str:
        """Returns the server's time of day, by which timers end."""
        then, here = self._server_time
        return later(then, time.time() - here)

    async def log_in(self) -> None:
        """Does nothing the second time. After a failure it can be called again, and reads the file again."""
        async with self._logging_in:
            if self.user_id:
                return
            login = login_file.read(self._path)
            if login is None or not login.is_key:
                login = await self._make_login()
            if login.server != self.url:
                raise Problem(f"The login in {self._path} is for {login.server}. Give --login another file.")
            self.client.token, self.client.key = None, login.secret
            user = await self.client.user()
            self._server_time = await self.client.time(), time.time()
            self.user_id = user["id"]

    def lose_login(self) -> Problem:
        """For when the server has refused the key."""
        self.user_id = ""
        return Problem(
            f"The server no longer knows the login in {self._path}: the account was deleted, or this device was "
            "logged out. Ask your user to delete that file, which makes you a new player."
        )

    async def _make_login(self) -> Login:
        """Each step is stored, so an outage in the middle costs no second account or invitation."""
        with ExitStack() as stack:
            await self._lock(stack)
            self.client.token = self.client.key = None
            if not (login := login_file.read(self._path)):
                await self._make_user()
                login_file.write(self._path, login := Login(server=self.url, secret=self.client.token or ""))
            if not login.is_key and login.server == self.url:
                self.client.token = login.secret
                login_file.write(self._path, login := Login(server=self.url, secret=await self.client.add_key()))
            return login

    async def _lock(self, stack: ExitStack) -> None:
        """A client may run several of these processes. They share one user, so only one of them may make it."""
        while True:
            try:
                return stack.enter_context(login_file.locked(self._path))
            except login_file.InUse:
                await asyncio.sleep(0.1)

    async def _make_user(self) -> None:
        try:
            await self.client.log_in(self._name, invite=self._invite, bot=True)
        except Refused as refusal:
            if refusal.code not in ("FORBIDDEN", "UNAUTHENTICATED", "NAME_TAKEN"):
                raise
            flag = "another --name" if refusal.code == "NAME_TAKEN" else "--invite and a good invitation's code or link"
            raise Problem(f"{refusal.message} Ask your user to start `facedown mcp` with {flag}.") from None
