"""Hints and reviews when the bot fails or is slow, and when NATS will not keep the answers."""

import asyncio
import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from nats.js.errors import APIError
from prometheus_client import REGISTRY

from facedown.games.catalog import load_catalog
from facedown.games.goofspiel import goofspiel
from facedown.kit.testing.position import Position
from facedown.protocol.errors import Refused
from facedown_server.ai import teacher
from facedown_server.ai.spare_cores import SpareCores
from facedown_server.contracts import bot_talk_calls
from facedown_server.log.record_cache import CachedGame
from facedown_server.log.teaching import advice, reviews
from facedown_server.log.teaching.hints import Hints
from facedown_server.log.teaching.positions import position_at
from tests.support.finished import Seated

MOODY = Path(__file__).with_name("moody_game.py")


def cached(position):
    return CachedGame(list(position.records), 0)


async def test_a_faulty_bot_costs_one_answer_and_no_metric_counts_a_hint(monkeypatch, start_workers):
    monkeypatch.setattr(teacher, "WAIT_SECONDS", 120)
    catalog = load_catalog([MOODY])
    asked, played = teacher.Teacher(start_workers(MOODY), catalog, SpareCores(2)), {"type": "say", "word": "easy"}

    def position(mood):
        table = Position(catalog.games["moody"], options={"strong": mood})
        return position_at(cached(table), 0, len(table.records))

    def faults():
        return REGISTRY.get_sample_value("facedown_bot_faults_total")

    before = faults()
    for mood in ("raises", "cheats", "resigns"):
        with pytest.raises(Refused, match="its code failed"):
            await asked.advise(position(mood))
    assert faults() == before, "a hint may be for a secret turn"
    for mood in ("raises", "crashes"):
        move = await asked.judge(position(mood) | {"played": played, "hinted": None})
        assert (move["failed"], move["played"]) == (True, {"action": played})
    assert faults() == before + 2
    assert (await asked.advise(position("well")))["action"]["word"] == "strong:[]"


class SlowTeacher:
    """Takes the place of the bus, the records and the store. Its bot answers only when the test does."""

    spawn = staticmethod(asyncio.create_task)

    def __init__(self, position):
        self.game = cached(position)
        self.asked = asyncio.Queue()
        self.sent = []

    async def get(self, game_id):
        return self.game

    async def find(self, key):
        return None

    async def keep(self, key, answer):
        return answer

    async def talk(self):
        return b'[{"seat": 1, "text": "Hello", "channel": "table", "at": ""}]'

    async def exchange(self, subject, payload, **_):
        self.sent.append(json.loads(payload))
        if subject == bot_talk_calls.HEAR.subject:
            return [SimpleNamespace(data=await self.talk(), headers=None)]
        self.asked.put_nowait(answer := asyncio.get_running_loop().create_future())
        return [SimpleNamespace(data=await answer, headers=None)]


async def test_a_review_gets_past_a_bot_that_hangs_for_longer_than_its_reader_waits():
    position = Position(goofspiel)
    position.act(position.snapshot(0)["legal"][0], 0)
    position.act({"type": "resign"}, 0)
    slow = SlowTeacher(position)
    review, page = reviews.Reviews(slow, slow, slow), {"game": "g", "user": None, "seat": 0, "cursor": 0}
    first, second = (asyncio.create_task(review.answer(page)) for _ in range(2))
    (await slow.asked.get()).set_result(b'{"failed": true}')
    assert slow.asked.empty(), "a request that is sent again starts no second job"
    await asyncio.gather(first, second)
    late = await asyncio.wait_for(review.answer(page), 10)
    assert (late["moves"], late["next"]) == ([{"failed": True}], None)


async def test_a_hint_that_is_asked_for_twice_is_thought_about_once():
    position = Seated("goofspiel", seats=2)
    slow = SlowTeacher(position)
    hints, request = Hints(slow, slow, slow), {"game": "g", "user": position.match.state.seats[0]["user"]["id"]}
    both = asyncio.gather(hints.answer(request), hints.answer(request))
    (await slow.asked.get()).set_result(b'{"action": {}}')
    assert slow.asked.empty()
    assert [each["action"] for each in await both] == [{}, {}]


@pytest.mark.parametrize("lobby_is_up", [True, False])
async def test_a_hint_hears_only_the_open_channel_and_can_do_without(lobby_is_up):
    async def refuse():
        raise Refused("The lobby is down.", "UNAVAILABLE")

    position = Seated("goofspiel", seats=2)
    slow = SlowTeacher(position)
    if not lobby_is_up:
        slow.talk = refuse
    request = {"game": "g", "user": position.match.state.seats[0]["user"]["id"]}
    hint = asyncio.create_task(Hints(slow, slow, slow).answer(request))
    (await slow.asked.get()).set_result(b'{"action": {}}')
    await hint
    assert slow.sent[0]["channels"] == ["table"]
    assert slow.sent[-1]["talk"] == ([[1, "Hello", "table", 0]] if lobby_is_up else [])


@pytest.mark.parametrize("nats", ["refuses", "keeps trying"])
async def test_a_stream_that_nats_will_not_make_holds_up_only_one_answer(monkeypatch, nats):
    monkeypatch.setattr(advice, "_PATIENCE", 0.01)
    tries = []

    async def create_stream(config):
        tries.append(config.name)
        if nats == "refuses":
            raise APIError(description="maximum number of streams reached")
        await asyncio.Event().wait()

    store = advice.AdviceStore(SimpleNamespace(create_stream=create_stream))
    async with asyncio.timeout(10):
        assert (await store.find("key"), await store.keep("key", 1), await store.find("key")) == (None, 1, None)
    assert tries == [advice.STREAM]


async def test_the_stream_is_made_again_after_an_operator_deleted_it(server, monkeypatch):
    monkeypatch.setattr(advice, "_REST_SECONDS", 0)
    monkeypatch.setattr(advice, "_PATIENCE", 60)
    # Other tests share the server's own stream.
    monkeypatch.setattr(advice, "STREAM", "FACEDOWN_ADVICE_TEST")
    monkeypatch.setattr(advice, "_PREFIX", "facedown.advice_test.")
    async with server.bus() as bus:
        store = advice.AdviceStore(bus)
        assert [await store.keep("key", answer) for answer in (1, 2)] == [1, 1]
        await bus.js.delete_stream(advice.STREAM)
        assert await store.find("key") is None
        assert [await store.keep("key", answer) for answer in (3, 4)] == [3, 3]
        await bus.js.delete_stream(advice.STREAM)
