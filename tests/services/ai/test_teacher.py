"""The parts of hints and reviews, without a server."""

import asyncio
import json
from dataclasses import replace
from types import SimpleNamespace

import pytest
from pydantic_core import to_json

from facedown.games.catalog import Catalog
from facedown.games.goofspiel import goofspiel
from facedown.games.hearts import hearts
from facedown.games.splendor import splendor
from facedown.games.war import war
from facedown.kit.bots.thinking import Budget
from facedown.kit.play.simulation import player
from facedown.kit.testing.position import Position
from facedown.protocol.errors import Refused
from facedown_server.ai import teacher
from facedown_server.ai.spare_cores import SpareCores
from facedown_server.ai.workers.teacher_jobs import reviewed
from facedown_server.edge.limits import Limits
from facedown_server.log.record_cache import CachedGame
from facedown_server.log.teaching.hints import seat_to_advise
from facedown_server.log.teaching.positions import own_moves, position_at, position_name
from tests.support.finished import Seated


def cached(position):
    return CachedGame(list(position.records), 0)


def now(position, seat=0):
    return json.loads(to_json(position_at(cached(position), seat, len(position.records))))


def test_a_past_position_is_what_the_seat_was_sent_then():
    position, sent = Position(hearts), {}
    for _ in range(140):
        if 1 in position.match.state.active:
            sent[len(position.records)] = position.match.history.snapshot("seat.1"), position.turn(1).history
        position.step()
    game = cached(position)
    assert max(sent) > 128, "some are read from a copy in the index"
    for moment, (snapshot, history) in sent.items():
        found = position_at(game, 1, moment)
        assert (found["snapshot"], json.loads(found["history"])) == (snapshot, json.loads(to_json(history)))


def test_only_the_moves_that_a_player_sent_are_their_own():
    position = Position(goofspiel, seats=3)
    own = len(position.records)
    position.act(position.snapshot(0)["legal"][0], 0)
    position.act({"type": "pace", "speed": 2}, 0)
    position.time_up()
    position.act({"type": "resign"}, 0)
    position.send("act", None, seat=0, action=position.turn(0).legal[0].model_dump() | {"type": "bid"})
    assert [own_moves(cached(position), seat) for seat in (0, 1)] == [[own], []]
    bots = Seated("war").play(8)
    assert len(own_moves(cached(bots), 1)) > 1


def test_a_position_keeps_its_name_until_it_changes():
    position = Position(goofspiel)

    def name():
        return position_name(cached(position), 0, len(position.records))

    first = name()
    position.act({"type": "pace", "speed": 2}, 0)
    assert name() == first
    position.act(position.snapshot(1)["legal"][0], 1)
    assert name() != first


def test_hints_need_an_unrated_game_against_built_in_bots_alone():
    def code(history):
        with pytest.raises(Refused) as refusal:
            seat_to_advise(history, player(0)["id"])
        return refusal.value.code

    position = Seated("goofspiel", seats=3)
    history = position.match.history
    assert seat_to_advise(history, player(0)["id"]) == 0
    position.act(position.snapshot(0)["legal"][0], 0)
    assert code(history) == "NOT_YOUR_TURN"
    history.opened_by = "tournament-1"
    assert code(history) == "FORBIDDEN"
    assert code(Position(goofspiel, options={"rated": True}).match.history) == "FORBIDDEN"

    people = Position(goofspiel, seats=3)
    people.act({"type": "resign"}, 1)
    state = people.match.state
    state.seats = (*state.seats[:2], history.state.seats[2])
    assert state.seats[1]["bot"] and code(people.match.history) == "FORBIDDEN"


def judged(game, played, advised):
    game = replace(game, bots={"strong": lambda turn: advised}, chances=lambda turn: 0.25)
    return reviewed(game, now(Position(game)) | {"played": played, "hinted": None}, Budget(playouts=1))


def test_another_spelling_of_a_move_is_no_difference():
    cards = Position(hearts).table.faces("hand.0")
    passes = [{"type": "pass", "cards": each} for each in (cards[:3], cards[2::-1], cards[1:4])]
    assert "instead" not in judged(hearts, passes[1], passes[0])
    different = judged(hearts, passes[0], passes[2])
    assert different["instead"] == {"action": passes[2], "label": "Pass 3 cards to the left"}
    assert different["chance"] == {"value": 0.25}
    takes = [{"type": "take", "gems": gems} for gems in (["red", "blue", "white"], ["white", "blue", "red"])]
    assert "instead" not in judged(splendor, *takes)


def test_a_forced_move_is_not_reviewed():
    assert judged(war, {"type": "play_turn"}, None) is None


async def test_the_teacher_says_why_it_cannot_help(monkeypatch):
    monkeypatch.setattr(teacher, "WAIT_SECONDS", 0)
    cores, compiled = SpareCores(1), asyncio.get_running_loop().create_future()
    workers = SimpleNamespace(prepare=lambda kind: compiled)

    async def refusal(*installed):
        asked = teacher.Teacher(workers, Catalog({game.kind: game for game in installed}), cores)
        with pytest.raises(Refused) as raised:
            await asked.judge(now(Position(goofspiel)) | {"played": {}})
        return f"{raised.value.code}: {raised.value.message}"

    assert (await refusal()).startswith("NOT_FOUND: Goofspiel is not installed")
    assert (await refusal(replace(goofspiel, version=99))).startswith("NOT_FOUND: Goofspiel has changed")
    assert await refusal(goofspiel) == "UNAVAILABLE: The bot is still getting ready."
    compiled.set_result(True)
    with cores.live_bot():
        assert await refusal(goofspiel) == "UNAVAILABLE: The bots are busy with other games."


async def test_live_bots_go_first_then_hints_then_reviews():
    cores, order = SpareCores(2), []
    later = asyncio.get_running_loop().time() + 60

    async def job(name):
        async with cores.borrow(later, urgent=name == "hint"):
            order.append(name)
            await asyncio.sleep(0)
            order.append(name)

    with cores.live_bot():
        with cores.live_bot():
            review, dropped, hint = (asyncio.create_task(job(name)) for name in ("review", "dropped", "hint"))
            await asyncio.sleep(0)
            dropped.cancel()
            await asyncio.wait([dropped])
            assert order == []
        await asyncio.gather(review, hint)
    assert order == ["hint", "hint", "review", "review"]


@pytest.mark.parametrize(("count", "what"), [(Limits.count_hint, "hints"), (Limits.count_review, "requests for")])
def test_each_user_has_a_limit(count, what):
    limits = Limits(enforced=True)
    count(limits, "ada", 1000)
    with pytest.raises(Refused, match=rf"Too many {what}.* Try again in \d+ s"):
        count(limits, "ada")
    count(limits, "bo")
