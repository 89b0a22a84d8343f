from itertools import count
from random import Random

from pydantic_core import from_json, to_json

from facedown.games.war import war
from facedown.games.zing import zing
from facedown.kit.bots.thinking import Budget
from facedown.kit.core.masker import mask_events
from facedown.kit.rules.bot_turn import REMEMBERED_EVENTS
from facedown.kit.testing import Position
from facedown_server.engine.bots import bot_history


def batches(budget, *args):
    return list(Position(war).turn_within(budget, 0, Random(0)).batches(*args))


def test_a_search_stops_when_its_time_is_up_or_it_has_done_enough():
    assert batches(Budget(3, None, count().__next__), 10) == [10, 10, 10]
    assert batches(Budget(9, None, count().__next__), 10, 25) == [10, 10, 5]
    assert batches(Budget(0, None, count().__next__), 10) == [10]


def test_a_fixed_number_of_playouts_ignores_the_time():
    assert batches(Budget(0, 25, count().__next__), 10, 5) == [10, 10, 5]


def played(game, steps, **options):
    position = Position(game, options=options)
    for _ in range(steps):
        position.step()
    return position


def test_history_is_the_newest_of_what_the_seat_was_told():
    position = played(zing, 600, target=500)
    events = [event for record in position.records for event in record["events"]]
    told = mask_events(events, position.match.history.layout, "seat.1")
    assert len(told) > REMEMBERED_EVENTS
    assert position.turn(1).history == told[-REMEMBERED_EVENTS:]


async def test_the_engine_recalls_the_same_history_in_steps_and_within_a_size(monkeypatch):
    position = played(zing, 60)

    class Log:
        async def records(self, after, until):
            return position.records[after:until]

    def recall():
        return bot_history.BotHistory(Log(), position.match.history.layout, "seat.1")

    memory, history = recall(), position.turn(1).history
    await memory.until(20)
    assert from_json(await memory.until(len(position.records))) == history
    monkeypatch.setattr(bot_history, "MAX_HISTORY_BYTES", 1000)
    cut = from_json(await recall().until(len(position.records)))
    assert 0 < len(to_json(cut)) - len(cut) <= 1001
    assert cut == history[-len(cut) :]
