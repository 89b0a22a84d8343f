"""Nothing that leaves the server tells an outsider who was asked in a night of Werewolf, or who has acted."""

import asyncio
import json
import os
import re
import signal
import time
from contextlib import ExitStack, asynccontextmanager

import nats
import pytest
from prometheus_client.parser import text_string_to_metric_families

from facedown.games.werewolf import werewolf
from facedown.kit.play.simulation import player
from facedown.kit.testing.position import Position
from facedown.protocol.moments import later, seconds_between
from facedown_server.engine.game.missing_rules import without_rules
from facedown_server.engine.timing.presence import EDGE_TIMEOUT
from facedown_server.engine.timing.timers import running_after, to_store
from facedown_server.runtime.settings import Settings
from facedown_server.stores.journal import Journal
from facedown_server.stores.log_reader import LogReader
from tests.support.players import Player, ok, persistently
from tests.support.stack import Server, in_background, until

NAMES = [f"Player {seat}" for seat in range(7)]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Every night here outlasts the expiry time."""
    settings = {"FACEDOWN_BOT_DELAY_SECONDS": "0", "FACEDOWN_EXPIRY_SECONDS": "4"}
    with Server(tmp_path_factory.mktemp("nights"), settings) as running:
        yield running


class Village:
    """A table of seven people. Every village is dealt the same roles."""

    def __init__(self, server, night_seconds):
        self.id, tokens = server.rigged(werewolf, NAMES, {"night_seconds": night_seconds}, seed=bytes(32))
        self.players = [Player(server, token=token) for token in tokens]
        views = [each.view(self.id) for each in self.players]
        self.roles = [view["table"]["stacks"][f"role.{n}"]["cards"][0]["face"] for n, view in enumerate(views)]
        self.villager = self.first("villager")
        self._own_words = [self.id, *(s["user"]["id"] for s in views[0]["seats"])]

    def first(self, role):
        return self.players[self.roles.index(role)]

    def act_at_night(self):
        """Everybody with a role acts, and the doctor saves the victim."""
        for each in self.players:
            for action in each.view(self.id)["legal"]:
                if action["seat"] == self.roles.index("villager"):
                    ok(each.act(self.id, action, id="by night"))

    def anonymous(self, told):
        """Leaves out what differs between any two tables: ids, and the time of day."""
        text = re.sub("|".join(self._own_words), "ID", json.dumps(told))
        return json.loads(
            re.sub(r'"stream": "\w+"|(\d{4}-[\d-]+T[\d:.]+Z)', lambda m: "TIME" if m[1] else '"stream": 0', text)
        )


@asynccontextmanager
async def public_subjects(server):
    """Yields a function that returns all that a subscriber has been sent about a game."""
    connection = await nats.connect(server.nats_url("subscriber"), inbox_prefix="_INBOX.subscriber")
    heard = []

    async def note(message):
        heard.append([message.subject, message.headers, json.loads(message.data)])

    try:
        for subject in ("facedown.game.*.public", "facedown.lobby.*"):
            await connection.subscribe(subject, cb=note)
        await connection.flush()
        yield lambda game: [each for each in heard if game in json.dumps(each)]
    finally:
        await connection.close()


def commands(server, game):
    async def read():
        async with server.bus() as bus:
            journal = Journal(bus)
            return await LogReader(journal, game).records(0, (await journal.last(game)).sequence)

    return [record["command"] for record in in_background(read())]


def counters(server):
    def scrape():
        samples = [
            s for f in text_string_to_metric_families(server.http.get(f"{server.url}/metrics").text) for s in f.samples
        ]
        counted = [s for s in samples if re.fullmatch("facedown_.*_(count|total)", s.name)]
        return len({s.labels["service"] for s in samples}) == 5 and {s.name: s.value for s in counted}

    return until(scrape)


def asked_by_outsiders(server, village):
    game, watcher = village.id, Player(server)
    return [
        village.villager.view(game),
        watcher.view(game),
        ok(village.villager.get("/games", mine=True)),
        *(ok(each.get(f"/games/{game}/updates", after=0)) for each in (village.villager, watcher)),
        watcher.get(f"/games/{game}/updates", after=999).json(),
        village.villager.act(game, {"type": "bite", "seat": 0}).json(),
        village.villager.act(game, {"type": "inspect", "seat": 0}, id="by night", version=0).json(),
    ]


def until_dawn(socket):
    socket.wait_for(lambda update: {"type": "phase", "phase": "day"} in update["events"], type="update")
    return [message for message in map(json.loads, socket.frames) if message["type"] != "heartbeat"]


def has_dawned(heard):
    return any(message.get("active") for _, _, message in heard)


async def test_outsiders_are_told_the_same_of_a_busy_night_and_of_one_in_which_nobody_acts(server):
    def two_nights():
        with ExitStack() as stack:
            busy, quiet = Village(server, 8), Village(server, 8)
            viewers = {each: (each.villager, Player(server)) for each in (busy, quiet)}
            sockets = {each: [stack.enter_context(one.socket(each.id)) for one in viewers[each]] for each in viewers}
            for socket in (*sockets[busy], *sockets[quiet]):
                socket.receive()
            before = asked_by_outsiders(server, busy)
            busy.act_at_night()
            assert asked_by_outsiders(server, busy) == before
            told = {each: [asked_by_outsiders(server, each)] for each in (busy, quiet)}
            for village, own in sockets.items():
                told[village] += map(until_dawn, own)
            assert [sum(each["type"] == "act" for each in commands(server, one.id)) for one in told] == [4, 0]
            return told

    async with public_subjects(server) as heard:
        told = await asyncio.to_thread(two_nights)
        await asyncio.to_thread(until, lambda: all(has_dawned(heard(village.id)) for village in told))
        for village, messages in told.items():
            updates = [each for each in heard(village.id) if each[0].endswith("public")]
            messages.append(updates[: [bool(update["active"]) for _, _, update in updates].index(True) + 1])
            messages.append(heard(village.id)[: heard(village.id).index(messages[-1][-1])])
    busy, quiet = (village.anonymous(messages) for village, messages in told.items())
    assert busy == quiet
    for snapshot, *_, dawn in (messages[1] for messages in told.values()):
        assert seconds_between(snapshot["timers"][0]["ends_at"], dawn["at"]) > -0.5


def test_no_metric_counts_the_bots_of_a_night(server):
    # The games of earlier tests must have expired and been archived.
    until(lambda: not ok(Player(server).get("/games", status="playing"))["games"])
    host = Player(server, "Host")
    # At the first table the worker is still starting, and `easy` may play for `strong`.
    for _ in range(2):
        game = host.open("werewolf", seats=7, seat=None, bots=["strong"] * 7, options={"night_seconds": 300})
        until(lambda game=game: sum(each["type"] == "act" for each in commands(server, game)) == 4, 90)
    counted = counters(server)
    assert (counted["facedown_think_seconds_count"], counted["facedown_bot_faults_total"]) == (0, 0)
    village, before = Village(server, 300), counters(server)["facedown_move_seconds_count"]
    village.act_at_night()
    assert counters(server)["facedown_move_seconds_count"] == before


def test_a_secret_action_while_the_lobby_is_down_sets_off_nothing_public(server):
    village, lobby = Village(server, 300), server.children()["lobby"]
    with village.first("seer").socket(village.id) as socket:
        action = socket.receive()["legal"][0]
        os.kill(lobby, signal.SIGSTOP)
        try:
            time.sleep(EDGE_TIMEOUT + 0.5)
            before = len(commands(server, village.id))
            socket.send(action, id="look")
            socket.wait_for(action_id="look", type="update")
            assert [each["type"] for each in commands(server, village.id)[before:]] == ["act"]
        finally:
            os.kill(lobby, signal.SIGCONT)
    until(server.is_ready)


async def test_a_night_goes_on_after_a_restart_with_nobody_there_and_no_update_is_repeated(server):
    def restart():
        village = Village(server, 5)
        version = Player(server).view(village.id)["version"]
        os.kill(server.children()["engine"], signal.SIGKILL)
        return village, version

    async with public_subjects(server) as heard:
        village, version = await asyncio.to_thread(restart)
        await asyncio.to_thread(until, lambda: has_dawned(heard(village.id)), 60)
        versions = [update["version"] for subject, _, update in heard(village.id) if subject.endswith("public")]
    # A repeat of the last update would show that no secret action had followed it.
    assert len(versions) == len(set(versions)) and versions[-1] > version
    assert persistently(lambda: village.villager.get(f"/games/{village.id}"))["phase"] == "day"


def decided(position, command):
    return position.match.decide({**command, "at": later(position.records[-1]["command"]["at"], 10)})


def test_a_secret_action_moves_no_timer_and_dawn_puts_off_the_expiry():
    position, settings = Position(werewolf, seats=7), Settings(expiry_seconds=100)
    seat = position.match.state.active[0]
    act = {"type": "act", "user": player(seat), "action": position.snapshot(seat)["legal"][0]}
    secret, left, stored = decided(position, act), {"expiry": 90, "round": 20}, {"expiry": 100, "round": 30}
    assert running_after(secret, left, settings) == left
    assert to_store(secret, left, stored) == stored
    dawn = decided(position, {"type": "time_up", "user": None, "timer": "round"})
    assert running_after(dawn, left, settings)["expiry"] == 100


def test_a_night_can_be_called_off_without_the_games_rules():
    position = Position(werewolf, seats=7)
    position.match = without_rules(position.match.history)
    assert decided(position, {"type": "abort", "user": None}).state.result["outcomes"] == [None] * 7


def test_a_slow_bot_still_acts_in_a_short_night():
    position = Position(werewolf, seats=7, options={"night_seconds": 2})
    seat = position.match.state.active[0]
    resigned = decided(position, {"type": "act", "user": player(seat), "action": {"type": "resign"}})
    assert running_after(resigned, {"expiry": 90, "round": 2}, Settings(bot_delay_seconds=5))[f"bot.{seat}"] == 0.5


@pytest.mark.parametrize(("day_seconds", "pauses"), [(180, [1, 2, 3, 4]), (5, [1, 2, 2.5, 2.5])])
def test_bots_vote_one_after_another_and_in_time(day_seconds, pauses):
    position = Position(werewolf, seats=7, options={"day_seconds": day_seconds})
    position.time_up()
    decision = decided(position, {"type": "act", "user": player(0), "action": {"type": "vote", "seat": None}})
    decision.state.seats = tuple(seat | {"bot": "easy"} if seat["seat"] else seat for seat in decision.state.seats)
    left = running_after(decision, {"expiry": 90, "round": day_seconds}, Settings(bot_delay_seconds=1))
    assert [left[f"bot.{seat}"] for seat in range(1, 5)] == pauses
