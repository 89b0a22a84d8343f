import os
import signal
import time
from datetime import datetime

import pytest

from facedown.protocol.moments import later
from facedown_server.contracts.lobby_calls import login_key
from tests.support.logins import FORBIDDEN, UNKNOWN, Keyed, by_key, by_link, link_from
from tests.support.players import Player, given_back, ok, persistently, refusal, rigged_war, started
from tests.support.stack import Server, in_background, is_running, until


@pytest.fixture(scope="module")
def fragile(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("fragile"), {"FACEDOWN_BOT_DELAY_SECONDS": "0"}) as server:
        yield server


def test_after_killing_everything_a_game_goes_on_from_the_last_move_seen(fragile):
    finished, loser, _ = started(fragile)
    result = ok(loser.act(finished, "resign"))["result"]
    game, ada, _ = rigged_war(fragile, "7S 2C 9H 4C QS", "7H 3C 9D 5C JS", only=True)
    ok(ada.act(game, id="first"))
    seen = ok(ada.act(game, id="second"))
    fragile.kill()
    fragile.start()
    assert ada.view(game) == seen
    assert ok(ada.act(game, id="second")) == seen
    assert ok(ada.act(game, id="third", version=seen["version"]))["result"]["scores"] == [10, 0]
    assert loser.view(finished)["result"] == result
    assert [each["id"] for each in ok(loser.get("/games", mine=True))["games"]] == [finished]


def test_timers_start_again_after_an_outage(fragile):
    game, ada, bo = started(fragile)
    with bo.socket(game) as socket:
        socket.receive()
    [before] = until(lambda: ada.view(game)["timers"])
    fragile.kill()
    fragile.start()
    [after] = persistently(lambda: ada.get(f"/games/{game}"))["timers"]
    assert (after["ends_at"] > before["ends_at"], after["seconds"]) == (True, 30)


@pytest.mark.parametrize("victim", ["engine", "nats", "lobby", "log", "ai"])
def test_a_child_that_dies_is_restarted_and_an_open_socket_carries_on(fragile, victim):
    ada = Player(fragile, "Ada")
    game = ada.open(bots=["easy"])
    with ada.socket(game) as socket:
        socket.receive()
        pid = fragile.children()[victim]
        os.kill(pid, signal.SIGKILL)
        until(lambda: not is_running(pid))
        for attempt in range(20):
            if persistently(lambda n=attempt: ada.act(game, id=f"move {n}"))["active"] != [0]:
                break
        socket.wait_for(lambda message: {"type": "acted", "seat": 1} in message.get("events", ()))
        final = persistently(lambda: ada.act(game, "resign", id="resign"))
        socket.wait_for(version=final["version"])
    until(fragile.is_ready)
    assert persistently(lambda: ada.get(f"/games/{game}/record"))["result"] == final["result"]
    assert final["seats"][0]["connected"]


def test_what_was_ended_or_used_stays_dead_when_nats_is_killed(fragile):
    ada = Player(fragile, "Ada")
    used_link, signed = link_from(ada), Keyed(ada).signed()
    phone = Player(fragile, token=ok(by_link(fragile, used_link))["token"])
    key, link = Keyed(phone), link_from(phone)
    ok(by_key(fragile, signed))
    assert fragile.http.delete("/sessions/current", headers=phone.headers).status_code == 204
    os.kill(pid := fragile.children()["nats"], signal.SIGKILL)
    until(lambda: not is_running(pid))
    assert len(persistently(lambda: ada.get("/devices"))["devices"]) == 1

    async def revive_its_index():
        """Neither a value nor a marker is left. Were one to come back, it would open nothing."""
        async with fragile.bus() as bus:
            logins, ended = await bus.js.key_value("logins"), login_key(phone.token)
            assert not (await bus.js.stream_info("KV_logins", f"$KV.logins.{ended}")).state.subjects
            await logins.put(ended, (await logins.get(login_key(ada.token))).value)

    in_background(revive_its_index())
    assert refusal(phone.get("/sessions/current")) == refusal(by_key(fragile, key.signed())) == UNKNOWN
    assert refusal(by_link(fragile, link)) == refusal(by_link(fragile, used_link)) == FORBIDDEN
    assert "has been used" in by_key(fragile, signed).json()["message"]
    until(fragile.is_ready)


@pytest.mark.parametrize("victim", ["engine", "everything"])
def test_no_time_is_charged_for_an_outage(fragile, victim):
    game, ada, _ = started(fragile, "goofspiel", seats=2, options={"clock": {"initial": 600}, "bid_seconds": 600})
    before = ok(ada.act(game, ada.view(game)["legal"][0]))
    if victim == "engine":
        os.kill(pid := fragile.children()["engine"], signal.SIGSTOP)
        until(lambda: time.time() > datetime.fromisoformat(before["updated_at"]).timestamp() + 2)
        os.kill(pid, signal.SIGKILL)
    else:
        fragile.kill()
        fragile.start()
    after = persistently(lambda: ada.get(f"/games/{game}"))
    [timer] = (timer for timer in after["timers"] if timer["kind"] == "clock")
    # Both clocks ran until Ada's bid, which is the last record.
    assert (timer["seat"], after["clocks"][0]) == (1, before["clocks"][0])
    assert timer["seconds"] == pytest.approx(before["clocks"][0], abs=0.002)
    assert timer["ends_at"] == later(after["updated_at"], timer["seconds"])
    until(fragile.is_ready)
    # A busy machine may have stalled the engine before the bid too.
    assert (1, "outage") in [(each["seat"], each["reason"]) for each in given_back(ada, game)]


def test_a_frozen_ai_service_does_not_stall_a_game(fragile):
    ada, pid = Player(fragile, "Ada"), fragile.children()["ai"]
    os.kill(pid, signal.SIGSTOP)
    try:
        game = ada.open("goofspiel", seats=2, bots=["easy"])
        until(lambda: ada.view(game)["active"] == [0])
    finally:
        os.kill(pid, signal.SIGCONT)
    assert "no usable answer from the AI service" in fragile.output


@pytest.mark.parametrize("service", ["log", "engine"])
def test_a_live_games_rules_need_only_one_of_the_two_services_that_have_them(fragile, service):
    game, ada, _ = started(fragile)
    rules, pid = persistently(lambda: ada.get(f"/games/{game}/rules")), fragile.children()[service]
    os.kill(pid, signal.SIGSTOP)
    try:
        assert persistently(lambda: Player(fragile).get(f"/games/{game}/rules")) == rules
    finally:
        os.kill(pid, signal.SIGCONT)
