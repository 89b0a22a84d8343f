"""Logging in by key and by link. Signatures are made here as docs/logins.md describes them, without the client."""

from nacl.signing import SigningKey

from tests.support.players import Player, ok

UNKNOWN, FORBIDDEN = (401, "UNAUTHENTICATED"), (403, "FORBIDDEN")


def user_of(player):
    return ok(player.get("/sessions/current"))["user"]


def proof(server, pair, purpose, user, origin=None, challenge=None):
    origin, challenge = origin or server.url, challenge or ok(server.http.post("/sessions/challenge"))["challenge"]
    signature = pair.sign(f"facedown {purpose}\n{origin}\n{user}\n{challenge}".encode()).signature
    return {"key": bytes(pair.verify_key).hex(), "origin": origin, "challenge": challenge, "signature": signature.hex()}


class Keyed:
    def __init__(self, player):
        self.server, self.user, self.pair = player.server, user_of(player)["id"], SigningKey.generate()
        assert player.post("/devices/key", **proof(self.server, self.pair, "add key", self.user)).status_code == 204

    def signed(self, purpose="log in", **changes):
        return {"user": self.user, **proof(self.server, self.pair, purpose, self.user, **changes)}

    def regained(self):
        return Player(self.server, token=ok(by_key(self.server, self.signed()))["token"])


def by_key(server, body, **headers):
    return server.http.post("/sessions/key", json={**body, "cookie": False}, headers=headers)


def link_from(player):
    return ok(player.post("/devices/link"))["secret"]


def by_link(server, secret):
    return server.http.post("/sessions/link", json={"secret": secret, "cookie": False})
