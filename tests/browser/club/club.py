"""A members-only server with one admin, and what a test arranges there without a browser."""

from typing import Any

from tests.support.club import ClubServer, make_admin
from tests.support.players import Player, ok

SITE_NAME = "The Thursday <Evening> Card & Board Game Society"
ADMIN = "Olga"


class Club:
    def __init__(self, server: ClubServer) -> None:
        self.server = server
        self.admin = make_admin(self.member(ADMIN))

    def member(self, name: str) -> Player:
        return Player(self.server, token=ok(self.server.join(name, self.server.invite))["token"])

    def invitation(self, **limits: int) -> str:
        """The address of a new invitation."""
        return f"{self.server.url}/lobby#invite={ok(self.admin.post('/admin/invites', **limits))['code']}"

    def change(self, member: Player, **fields: Any) -> None:
        """Renames, mutes or bans, as the admin."""
        ok(self.admin.patch(f"/admin/users/{member.id}", **fields))

    def war(self, host: Player, guest: Player, **options: Any) -> str:
        game: str = host.open("war", options=options)
        ok(guest.post(f"/games/{game}/join"))
        return game
