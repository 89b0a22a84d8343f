"""How a bot shares out its clock. The games here run on a made-up time, so the machine's speed does not matter."""

from dataclasses import replace
from math import inf
from random import Random
from types import SimpleNamespace

import pytest

from facedown.games.catalog import load_catalog
from facedown.games.goofspiel import goofspiel
from facedown.games.phantom_go import phantom_go
from facedown.games.war import war
from facedown.kit.bots.thinking import Budget
from facedown.kit.testing import Position
from facedown_server.engine.bots.bot_player import BotPlayer
from facedown_server.engine.bots.bot_talk import BotTalk
from facedown_server.engine.bots.quick_move import may_run_in_engine, quick_move
from facedown_server.engine.timing.bot_time import allowance
from facedown_server.engine.timing.timers import running_after
from facedown_server.runtime.settings import Settings
from tests.games.werewolf.village import EIGHT, Village
from tests.support.stack import in_background


@pytest.mark.parametrize("initial", [4, 15, 60, 600])
@pytest.mark.parametrize("service_answers", [True, False])
def test_a_clock_lasts_600_moves_if_a_move_made_at_once_takes_5_ms(initial, service_answers):
    state, left = Position(war).match.state, initial
    for state.steps in range(0, 1200, 2):
        left -= min(0.5, allowance(state, 0, {"clock.0": left}).pause) + 0.005
        if not (allowed := allowance(state, 0, {"clock.0": left})).is_hurried:
            left -= min(0.2, allowed.thinking) if service_answers else min(6.5, allowed.waiting)
    assert left > 0


def test_a_bot_takes_its_time_unless_its_own_clock_or_a_deadline_is_short():
    state = Position(war).match.state
    assert allowance(state, 0, {"clock.1": 1, "expiry": 1}) == (inf, inf, inf)
    assert min(allowance(state, 0, {"clock.0": 60})) > 0.5
    assert allowance(state, 0, {"round": 1}) == (0.5, 0.25, 0.5)
    assert allowance(state, 0, {"clock.0": 0.5}) == (0, 0, 0)


def test_refused_tries_in_go_are_paid_from_what_is_left_of_the_clock():
    game = Position(phantom_go, options={"size": 5, "clock": {"initial": 20}})
    game.act({"type": "place", "x": 0, "y": 0})
    game.wait(16)
    game.act({"type": "place", "x": 0, "y": 0})
    assert game.snapshot(1)["clocks"][1] == 20
    assert game.turn_within(Budget(), 1, Random(0)).seconds == pytest.approx(0.03)
    state = game.match.state
    state.seats[1]["bot"] = "strong"
    decision = SimpleNamespace(state=state, record=game.records[-1], events={}, is_slow=False)
    assert running_after(decision, {"expiry": 90}, Settings())["bot.1"] == 0


def test_a_hurried_bot_passes_once_its_refused_tries_have_used_the_turns_share_of_the_clock():
    go = Position(phantom_go, options={"size": 5, "clock": {"initial": 4}})
    sent, due = [], {}

    async def submit(make_move):
        sent.append(make_move()["action"])
        # The game stays as it is, as it does for the bot when its try is refused.
        return True

    go.act({"type": "place", "x": 0, "y": 0})
    go.match.state.seats[1]["bot"] = "strong"
    game = SimpleNamespace(match=go.match, history=go.match.history, state=go.match.state, submit=submit)
    game.countdowns = SimpleNamespace(now=lambda: 0, due=due)
    player = BotPlayer(game, SimpleNamespace(settings=Settings(), bus=None))

    def next_move(left):
        due["clock.1"] = left
        in_background(player.play(1))
        return sent[-1]["type"]

    assert [next_move(left) for left in (3.5, 3.99, 3.5)] == ["place", "place", "pass"]


def test_the_engine_itself_runs_only_the_quick_bots_of_the_built_in_games():
    for game in load_catalog([]).games.values():
        assert may_run_in_engine(game, "strong")
        match = Position(game).match
        seat = match.state.active[0]
        assert type(quick_move(match, seat, "strong")) in game.actions.values()
    foreign = replace(phantom_go, bots={"easy": lambda turn: pytest.fail("It ran in the engine.")})
    match = Position(foreign).match
    assert quick_move(match, 0, "easy") in match.offered(0)


def test_a_bot_that_hears_waits_a_while_for_the_people_whom_it_knows_to_be_asked():
    village, due, clock = Village(EIGHT), {}, SimpleNamespace(now=0)
    for seat in (1, 2):
        village.match.state.seats[seat].update(bot="strong", user={"id": f"bot-{seat}", "name": "Bot"})
    countdowns = SimpleNamespace(now=lambda: clock.now, postpone=due.__setitem__)
    game = SimpleNamespace(match=village.match, history=village.match.history, countdowns=countdowns)

    def waits(seat, most=inf):
        game.state = village.match.state
        return talk.waits_for_people(seat, most) and due[f"bot.{seat}"]

    talk, wolf, seer = BotTalk(game, SimpleNamespace(settings=Settings())), 1, 2
    assert (waits(wolf), waits(seer)) == (15, False)
    clock.now = 10
    assert waits(wolf) == 5
    village.do(0, "bite", 7)
    assert not waits(wolf)
    village.night()
    assert (waits(wolf), waits(seer, most=3)) == (15, 3)
    clock.now = 25
    assert not waits(wolf)


def test_a_bot_waits_for_nobody_in_a_slow_game():
    """People count as connected there, and a game that was put to sleep would start the wait again on each waking."""
    talking = replace(goofspiel, bots_say=lambda view: None, bots={"strong": lambda turn: turn.legal[0]})

    def waits(**options):
        match = Position(talking, options=options).match
        match.state.seats[1].update(bot="strong", user={"id": "bot-1", "name": "Bot"})
        countdowns = SimpleNamespace(now=lambda: 0, postpone={}.__setitem__)
        game = SimpleNamespace(match=match, history=match.history, state=match.state, countdowns=countdowns)
        return BotTalk(game, SimpleNamespace(settings=Settings())).waits_for_people(1, inf)

    assert (waits(), waits(move_seconds=86400)) == (True, False)
