"""A members-only server with one admin, and what a test arranges there without a browser."""

import json
from typing import Any

from tests.support.commands import operate
from tests.support.players import Player, ok
from tests.support.stack import Server

SITE_NAME = "The Thursday <Evening> Card & Board Game Society"
ADMIN = "Olga"


class Club:
    def __init__(self, server: Server) -> None:
        self.server = server
        self._code = json.loads(self._operate("invite", "--json"))["code"]
        self.admin = self.member(ADMIN)
        self._operate("user", "admin", self.admin.id)

    def member(self, name: str) -> Player:
        session = ok(self.server.http.post("/sessions", json={"name": name, "invite": self._code, "cookie": False}))
        return Player(self.server, token=session["token"])

    def invitation(self, **limits: int) -> str:
        """The address of a new invitation."""
        return f"{self.server.url}/lobby#invite={ok(self.admin.post('/admin/invites', **limits))['code']}"

    def change(self, member: Player, **fields: Any) -> None:
        """Renames, mutes or bans, as the admin."""
        ok(self.server.http.patch(f"/admin/users/{member.id}", json=fields, headers=self.admin.headers))

    def war(self, host: Player, guest: Player, **options: Any) -> str:
        game: str = host.open("war", options=options)
        ok(guest.post(f"/games/{game}/join"))
        return game

    def _operate(self, *args: str) -> str:
        status, output = operate(self.server, *args)
        assert status == 0, output
        return str(output)
