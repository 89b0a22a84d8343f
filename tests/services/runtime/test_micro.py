"""What `nats micro ls`, `info` and `stats` are told."""

import asyncio

import pytest
from nats.micro.service import ServiceInfo, ServiceStats
from pydantic_core import from_json

from facedown.protocol.errors import Refused
from facedown_server.bus.calls import Call
from facedown_server.contracts.health_calls import SERVICES
from facedown_server.contracts.rights import CALLS
from facedown_server.runtime.micro import MicroService
from tests.support.players import ok, rigged_war


async def stats_of(bus, service, endpoint):
    stats = ServiceStats.from_dict(await bus.ask_nats(f"$SRV.STATS.facedown-{service}", {}))
    [found] = [each for each in stats.endpoints if each.name == endpoint]
    return found


async def test_all_five_are_micro_services(server):
    async with server.bus() as bus:
        names = set()

        def is_fifth(reply):
            names.add(from_json(reply.data)["name"])
            return len(names) == 5

        await bus.exchange("$SRV.PING", b"", is_last=is_fifth)
    assert names == {f"facedown-{name}" for name in ("edge", "lobby", "engine", "ai", "log")}


@pytest.mark.parametrize("service", SERVICES)
async def test_a_service_lists_every_call_that_it_answers(server, service):
    async with server.bus() as bus:
        info = ServiceInfo.from_dict(await bus.ask_nats(f"$SRV.INFO.facedown-{service}", {}))
    assert sorted(each.subject for each in info.endpoints) == sorted(call.subject for call in CALLS[service])


async def test_no_answer_has_a_null_where_the_schemas_of_the_nats_command_want_a_value(server):
    async with server.bus() as bus:
        info, stats = [await bus.ask_nats(f"$SRV.{verb}.facedown-engine", {}) for verb in ("INFO", "STATS")]
    for fields in (info, stats, *info["endpoints"], *stats["endpoints"]):
        assert [name for name, value in fields.items() if value is None] == []


async def test_moves_are_counted_from_routes_and_sockets_and_a_refused_one_is_an_error(server):
    game, ada, bo = rigged_war(server, "KS", "5H")  # After a tie, Ada would be asked again.
    async with server.bus() as bus:
        before = await stats_of(bus, "engine", "command")
        ok(ada.act(game))
        with bo.socket(game) as socket:
            socket.receive()
            socket.send(id="move")
            socket.wait_for(action_id="move")
        refused = ada.act(game, "no_such_action")
        after = await stats_of(bus, "engine", "command")
    assert after.num_requests - before.num_requests == 3
    assert after.num_errors - before.num_errors == 1
    assert after.last_error == f"{refused.status_code}:INVALID_ACTION"
    assert after.processing_time > before.processing_time


async def test_a_request_is_counted_once_it_is_answered_and_holds_up_no_other(server):
    call, arrived, release = Call("facedown.test.wait", callers=[]), asyncio.Semaphore(0), asyncio.Event()

    async def wait(request):
        arrived.release()
        await release.wait()
        if request["fails"]:
            raise Refused("You hold the ace of spades.")
        return {}

    async with server.bus() as bus:
        micro = MicroService(bus, [call.handled_by(wait)])
        await micro.start()
        calls = asyncio.gather(*(call.call(bus, {"fails": fails}) for fails in (True, False)), return_exceptions=True)
        for _ in range(2):
            await arrived.acquire()
        assert (await stats_of(bus, bus.name, "wait")).num_requests == 0
        release.set()
        await calls
        stats = await stats_of(bus, bus.name, "wait")
        await micro.stop()
    assert (stats.num_requests, stats.num_errors) == (2, 1)
    assert stats.average_processing_time == stats.processing_time // 2
    assert "spades" not in stats.last_error
