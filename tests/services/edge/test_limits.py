from types import SimpleNamespace

import pytest

from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.contracts.game_ids import PARTITIONS
from facedown_server.edge.limits import Limits, Rate, address_of
from facedown_server.edge.service import KEEP_ALIVE_SECONDS
from facedown_server.edge.sockets.socket_registry import SocketRegistry
from facedown_server.engine.ownership import share


def test_a_rate_allows_its_burst_and_then_its_pace():
    rate = Rate("calls", per_second=0.5, burst=3)
    for _ in range(3):
        rate.count("ada", now=100)
    with pytest.raises(Refused, match="Too many calls") as refusal:
        rate.count("ada", now=100)
    assert (refusal.value.status, refusal.value.retry_after) == (429, 2)
    rate.count("bo", now=100)
    rate.count("ada", now=102)
    rate.count("cy", now=200)
    assert list(rate._paid_off_at) == ["cy"]


def test_a_table_that_closes_frees_its_place():
    limits = Limits(enforced=True)
    for n in range(50):
        limits.table_opened(f"game{n}", "home", "ada")
    with pytest.raises(Refused, match="open tables for one login"):
        limits.count_new_table("home", "ada")
    limits.count_new_table("home", "bo")
    limits.table_closed("game7")
    limits.count_new_table("home", "ada")


def test_an_ipv6_household_is_one_address():
    assert address_of(("2001:db8::1", 1)) == address_of(("2001:db8::ffff:2", 2)) != address_of(("2001:db8:0:1::1", 1))
    assert address_of(("::ffff:127.0.0.1", 1)) == address_of(("127.0.0.1", 1))


def test_an_idle_connection_outlasts_the_two_minutes_that_caddy_keeps_it():
    assert KEEP_ALIVE_SECONDS > 120


def test_engines_share_all_partitions_and_only_a_dead_ones_move():
    three = {engine: share(engine, {"a", "b", "c"}) for engine in "abc"}
    assert sorted(partition for ours in three.values() for partition in ours) == list(range(PARTITIONS))
    assert all(three[engine] < share(engine, {"a", "b"}) for engine in "ab")


async def test_a_socket_whose_login_is_revoked_while_it_opens_is_turned_away():
    registry = SocketRegistry(Bus("edge"), Limits(enforced=False))
    registry._log_out("stolen")
    with (
        pytest.raises(Refused, match="logged out"),
        registry.following(None, "game", SimpleNamespace(login="stolen")),
    ):
        pass
