"""Keys, links and devices. Signatures are made here as docs/logins.md describes them, without the client."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from nacl.signing import SigningKey
from websockets.exceptions import ConnectionClosed

from facedown.client import Client, Refused
from facedown_server.contracts.lobby_calls import login_key
from facedown_server.lobby.accounts import challenges
from facedown_server.lobby.accounts.store import Accounts
from tests.support.players import Player, Socket, ok, refusal, started
from tests.support.stack import in_background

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


def second_device(player):
    return Player(player.server, token=ok(by_link(player.server, link_from(player)))["token"])


def devices_of(player):
    return ok(player.get("/devices"))["devices"]


def racing(request):
    with ThreadPoolExecutor(6) as pool:
        return sorted(pool.map(lambda _: request().status_code, range(6)))


def test_a_key_regains_the_seat_and_its_signature_works_once(server):
    game, ada, _ = started(server)
    key = Keyed(ada)
    assert key.regained().view(game)["you"] == ada.view(game)["you"] == {"role": "player", "seat": 0}
    signed = key.signed()
    assert racing(lambda: by_key(server, signed)) == [200] + [403] * 5
    assert "has been used" in by_key(server, signed).json()["message"]
    assert refusal(by_key(server, {**signed, "challenge": key.signed()["challenge"]})) == UNKNOWN


def test_a_users_id_and_public_key_get_nothing(server):
    ada, eve = Keyed(Player(server, "Ada")), Player(server, "Eve")
    eves, public = Keyed(eve), bytes(ada.pair.verify_key).hex()
    forged = {"user": ada.user, **proof(server, eves.pair, "log in", ada.user)}
    for body in (forged, {**forged, "key": public}, {**forged, "user": "u" + "0" * 16}, ada.signed("add key")):
        assert refusal(by_key(server, body)) == UNKNOWN
    unproven = {**proof(server, eves.pair, "add key", eves.user), "key": public}
    for body in (unproven, proof(server, ada.pair, "add key", ada.user)):
        assert refusal(eve.post("/devices/key", **body)) == FORBIDDEN
    assert user_of(ada.regained())["name"] == "Ada"


def test_a_signature_for_another_server_cannot_be_relayed(server):
    key = Keyed(Player(server, "Ada"))
    relayed = key.signed(origin="http://hostile.example")
    assert refusal(by_key(server, relayed)) == FORBIDDEN
    assert refusal(by_key(server, relayed, Host="hostile.example")) == FORBIDDEN
    assert refusal(by_key(server, {**relayed, "origin": server.url})) == UNKNOWN


@pytest.mark.parametrize("key", ["01" + "00" * 31, "00" * 32, "ec" + "ff" * 30 + "7f", "ff" * 32, "ab", "Z" * 64])
def test_small_order_and_malformed_keys_are_refused(server, key):
    ada = Player(server, "Ada")
    body = {**proof(server, SigningKey.generate(), "add key", "u"), "key": key, "signature": "01" + "00" * 63}
    assert refusal(ada.post("/devices/key", **body)) == (400, "INVALID_REQUEST")


def test_a_challenge_stores_nothing_and_must_be_fresh_and_ours(server, monkeypatch):
    key = Keyed(Player(server, "Ada"))

    async def issued_elsewhere(seconds_ago):
        monkeypatch.setattr(challenges, "time", SimpleNamespace(time=lambda: time.time() - seconds_ago))
        async with server.bus() as bus:
            return (await (await challenges.Challenges.open(bus)).issue())["challenge"]

    async def writes():
        async with server.bus() as bus:
            return [(await bus.js.stream_info(f"KV_{name}")).state.last_seq for name in ("challenges", "seals")]

    before, stale = in_background(writes()), in_background(issued_elsewhere(61))
    assert "expired" in by_key(server, key.signed(challenge=stale)).json()["message"]
    redated = key.signed()["challenge"][:24] + stale[24:]
    for made_up in (redated, "nonsense"):
        assert "not from this server" in by_key(server, key.signed(challenge=made_up)).json()["message"]
    assert in_background(writes()) == before
    ok(by_key(server, key.signed(challenge=in_background(issued_elsewhere(0)))))


def test_a_link_adds_one_device_and_only_its_hash_is_stored(server):
    ada = Player(server, "Ada")
    user, replaced, secret = user_of(ada), link_from(ada), link_from(ada)

    async def stored():
        async with server.bus() as bus:
            return (await (await bus.js.key_value("users")).get(user["id"])).value.decode()

    assert secret.partition(".")[2] not in in_background(stored())
    assert ok(Player(server).post("/sessions/link/preview", secret=secret)) == {"user": user}
    for wrong in (replaced, secret[:-1], user["id"], "", "*.>"):
        assert refusal(by_link(server, wrong)) == FORBIDDEN
    assert racing(lambda: by_link(server, secret)) == [200] + [403] * 5
    assert refusal(Player(server).post("/sessions/link/preview", secret=secret)) == FORBIDDEN
    assert [device["current"] for device in devices_of(ada)] == [True, False]


def test_a_link_expires(server):
    ada = Player(server, "Ada")
    secret = link_from(ada)

    def age(account, own):
        own.link.ends_at -= 300

    async def five_minutes_pass():
        async with server.bus() as bus:
            await (await Accounts.open(bus)).edit_own(login_key(ada.token), age)

    in_background(five_minutes_pass())
    assert refusal(by_link(server, secret)) == FORBIDDEN


@pytest.mark.parametrize("how", ["logs out", "is revoked"])
def test_a_device_ends_with_its_key_tokens_sockets_and_link(server, how):
    game, ada, bo = started(server)
    phone = second_device(ada)
    key, link, path = Keyed(phone), link_from(phone), f"/devices/{devices_of(ada)[1]['id']}"
    later = key.regained()
    assert refusal(server.http.delete(path, headers=bo.headers)) == (404, "NOT_FOUND")
    with phone.socket(game) as first, later.socket(game) as second:
        assert first.receive()["you"]["seat"] == second.receive()["you"]["seat"] == 0
        path, caller = ("/sessions/current", phone) if how == "logs out" else (path, ada)
        assert server.http.delete(path, headers=caller.headers).status_code == 204
        for socket in (first, second):
            with pytest.raises(ConnectionClosed, match="4401"):
                socket.wait_for(type="never")
    assert {refusal(each.get("/sessions/current")) for each in (phone, later)} == {UNKNOWN}
    assert (refusal(by_key(server, key.signed())), refusal(by_link(server, link))) == (UNKNOWN, FORBIDDEN)
    assert len(devices_of(ada)) == 1


def test_a_device_has_one_key_of_its_own(server):
    ada = Player(server, "Ada")
    old, new = Keyed(ada), Keyed(ada)
    assert refusal(by_key(server, old.signed())) == UNKNOWN
    shared = proof(server, new.pair, "add key", new.user)
    assert refusal(second_device(ada).post("/devices/key", **shared)) == FORBIDDEN


def test_devices_and_tokens_are_bounded(server):
    ada = Player(server, "Ada")
    key = Keyed(ada)
    early = link_from(second_device(ada))
    for _ in range(8):
        second_device(ada)
    for refused in (ada.post("/devices/link"), by_link(server, early)):
        assert "at most 10 devices" in refused.json()["message"]
    newer = [key.regained() for _ in range(8)]
    assert [each.get("/sessions/current").status_code for each in (ada, *newer)] == [401] + [200] * 8


def test_a_caller_who_names_a_user_is_never_taken_for_another(server):
    game, ada, bo = started(server)
    user = user_of(ada)["id"]
    for headers in ({}, {"Cookie": "facedown_token=stale"}, bo.headers):
        assert refusal(server.http.get(f"/games/{game}", headers={**headers, "Facedown-User": user})) == UNKNOWN
    with Socket(server, f"/games/{game}/ws", subprotocols=["facedown", f"user.{user}"]) as socket:
        assert socket.receive()["code"] == "UNAUTHENTICATED"


def test_a_new_name_shows_at_new_tables_and_sockets_play_on(server):
    game, ada, _ = started(server)
    with ada.socket(game) as socket:
        socket.receive()
        assert server.http.patch("/sessions/current", json={"name": " "}, headers=ada.headers).status_code == 400
        ok(server.http.patch("/sessions/current", json={"name": " Countess "}, headers=ada.headers))
        socket.send("resign", id="after")
        assert socket.wait_for(action_id="after")["type"] == "update"
    assert [ada.view(each)["seats"][0]["user"]["name"] for each in (game, ada.open())] == ["Ada", "Countess"]


async def test_the_client_logs_in_by_key_and_by_link(server):
    async with Client(server.url) as first, Client(server.url) as second:
        user = await first.log_in("Ada")
        key, game = await first.add_key(), (await first.open("war"))["id"]
        async with Client(server.url, key=key) as later, later.follow(game) as following:
            assert following.view["you"]["seat"] == 0
        async with Client([server.url.replace("127.0.0.1", "localhost"), server.url], "lost", key=key) as later:
            views = await asyncio.gather(*(later.snapshot(game) for _ in range(10)))
            assert {view["you"]["seat"] for view in views} == {0}
        assert await second.log_in_by_link(await first.device_link()) == user
        assert (await second.rename("Countess"))["name"] == "Countess"
        await second.revoke((await second.devices())[0]["id"])
        with pytest.raises(Refused, match="do not belong"):
            await first.snapshot(game)
        await second.log_out()
        with pytest.raises(Refused, match="Log in first"):
            await second.devices()
