import asyncio
import json

import httpx
import pytest

from facedown.client import Refused
from tests.support.push_service import PushService


def places(table):
    return [(seat["user"] or seat.get("reserved") or {}).get("id") for seat in table["seats"]]


async def test_a_host_invites_arranges_and_removes_and_the_guests_accept_or_decline(log_in):
    ada, bo, cy, di = [await log_in(name) for name in ("Ada", "Bo", "Cy", "Di")]
    table = await ada.open("hearts", invite=[bo.id, cy.id], options={"host_only": True})
    game = table["id"]
    assert (table["you"]["seat"], table["host"]["id"], places(table)) == (0, ada.id, [ada.id, bo.id, cy.id, None])
    assert [each["id"] for each in await bo.invitations()] == [game]
    assert (await bo.join(game))["you"]["seat"] == 1
    await cy.leave(game)
    assert await bo.invitations() == await cy.invitations() == []
    with pytest.raises(Refused, match="Only the host"):
        await bo.invite(game, [di.id])
    assert places(await ada.invite(game, di.id)) == [ada.id, bo.id, di.id, None]
    assert places(await ada.reseat(game, bo.id, 3)) == [ada.id, None, di.id, bo.id]
    assert places(await ada.remove(game, di.id)) == [ada.id, None, None, bo.id]
    assert [each["id"] async for each in cy.games(user=bo.id)] == [game]


async def test_a_guest_who_declines_before_the_host_has_sat_down_leaves_the_table_open(log_in, monkeypatch):
    ada, bo = await log_in("Ada"), await log_in("Bo")
    sit = ada._sit

    async def sit_late(table, seat):
        await bo.leave(table["id"])
        return await sit(table, seat)

    monkeypatch.setattr(ada, "_sit", sit_late)
    assert places(await ada.open("war", invite=[bo.id], options={"host_only": True})) == [ada.id, None]


async def test_a_person_is_found_looked_at_and_blocked(log_in):
    ada, zoe = await log_in("Ada"), await log_in("Zoë")
    typed = zoe.name.upper().replace("Ë", "E")
    assert [each async for each in ada.users(typed)] == [{"id": zoe.id, "name": zoe.name, "online": False}]
    assert [each async for each in ada.users(typed, online=True)] == []
    await ada.block(zoe.id)
    assert await ada.blocked() == [{"id": zoe.id, "name": zoe.name}]
    assert (await ada.profile(zoe.id))["blocked"]
    with pytest.raises(Refused, match="not taking your invitations"):
        await zoe.open("war", invite=[ada.id])
    await ada.unblock(zoe.id)
    assert await ada.blocked() == []


async def test_the_games_that_wait_for_me_come_soonest_deadline_first(log_in):
    ada, bo = await log_in("Ada"), await log_in("Bo")
    games = []
    for seconds in (7200, 3600, 9000, 600):
        games.append((await ada.open("goofspiel", seats=2, invite=[bo.id], options={"move_seconds": seconds}))["id"])
        view = await bo.join(games[-1])
    await bo.act(games[-1], view["legal"][0])
    assert [each["id"] for each in await bo.my_turns()] == [games[1], games[0], games[2]]
    assert (await ada.my_turns())[0]["id"] == games[-1]


async def test_a_device_gets_pushes_until_it_unsubscribes(log_in):
    ada, bo = await log_in("Ada"), await log_in("Bo")
    with PushService() as service:
        first, second = service.new_browser(), service.new_browser()
        await bo.subscribe_push(first.subscription)
        game = (await ada.open("war", invite=[bo.id]))["id"]
        await asyncio.to_thread(first.wait_for, "invited", game)
        assert first.requests[0]["key"] == await bo.push_key()
        await bo.unsubscribe_push()
        await ada.open("war", invite=[bo.id])
        await ada.subscribe_push(second.subscription)
        await bo.leave(game)
        await asyncio.to_thread(second.wait_for, "declined", game)
        assert len(first.requests) == 1


async def test_a_call_that_uses_nothing_new_sends_nothing_that_an_older_server_would_refuse(log_in, monkeypatch):
    ada, sent, send = await log_in("Ada"), [], httpx.AsyncClient.send

    def note_and_send(http, request, **how):
        sent.append(request)
        return send(http, request, **how)

    monkeypatch.setattr(httpx.AsyncClient, "send", note_and_send)
    await ada.open("war")
    assert [each async for each in ada.games(mine=True)]
    assert "invite" not in json.loads(sent[0].content)
    assert "user" not in sent[-1].url.params
