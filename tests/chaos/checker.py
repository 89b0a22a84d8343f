"""Compares what the clients saw with what the archive holds."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

import asyncpg
import nats.errors
from pydantic_core import from_json

from facedown.kit.core.history import History
from facedown.protocol.errors import Refused
from facedown_server.contracts import engine_calls
from facedown_server.stores.journal import Journal
from facedown_server.stores.tables import Tables
from tests.chaos.rig import eventually
from tests.chaos.talk import check_talk

ROUNDING_SECONDS = 0.1


@dataclass
class Findings:
    games: int = 0
    moves_seen: int = 0
    messages_seen: int = 0
    invitations: int = 0
    deadlines: int = 0
    latest_deadline_seconds: float = 0
    """By the uptime clock, which leaves outages out."""
    pushes_repeated: int = 0
    lost: list = field(default_factory=list)
    doubled: list = field(default_factory=list)
    stuck: list = field(default_factory=list)
    forfeited: list = field(default_factory=list)
    deadlines_missed: list = field(default_factory=list)
    invitations_not_pushed: list = field(default_factory=list)
    not_archived_once: list = field(default_factory=list)
    without_result: list = field(default_factory=list)

    @property
    def problems(self):
        return {name: found for name, found in vars(self).items() if isinstance(found, list) and found}


async def drain(rig):
    """Ends what is still running, and waits until NATS holds no game. Returns the ids in the results stream."""
    async with rig.bus() as bus:
        journal, tables = Journal(bus), await Tables.open(bus)

        async def is_empty():
            with suppress(Refused, nats.errors.Error):
                for game_id in (live := await journal.games()):
                    with suppress(Refused):
                        await engine_calls.ABORT.call(bus, {"game": game_id})
                return not live and not [each async for each in tables.entries()]

        await eventually(is_empty)
        last = (await bus.js.stream_info("FACEDOWN_RESULTS")).state.last_seq
        return {from_json((await bus.js.get_msg("FACEDOWN_RESULTS", n + 1)).data)["id"] for n in range(last)}


async def check(rig, notes):
    database = await asyncpg.connect(rig.postgres.url)

    async def have_deadlines_and_pushes_come():
        """It looks in the database, since asking the server for a game would wake it."""
        archived = {row["id"] for row in await database.fetch("SELECT id FROM games")}
        return notes.left_to_time_out <= archived and not _not_pushed(notes)

    with suppress(AssertionError):
        await eventually(have_deadlines_and_pushes_come)
    results = await drain(rig)
    rows = await database.fetch("SELECT id, records FROM games JOIN logs ON game_id = id")
    await database.close()
    copies, logs = Counter(row["id"] for row in rows), dict(map(tuple, rows))
    findings = Findings(games=len(notes.seen), stuck=list(notes.stuck))
    for game_id, seen in notes.seen.items():
        if copies[game_id] != 1:
            findings.not_archived_once.append(game_id)
            continue
        if game_id not in results:
            findings.without_result.append(game_id)
        records = [from_json(line) for line in logs[game_id].split("\n")]
        _compare(game_id, records, seen, findings)
        _count_commands(game_id, records, notes, findings)
        if game_id in notes.left_to_time_out:
            _check_deadline(game_id, records, findings)
        # Players are never away for the grace time, nor slow enough for a clock, except through our troubles.
        elif any(record["command"].get("timer") in ("grace", "clock", "expiry") for record in records):
            findings.forfeited.append(game_id)
    await check_talk(rig.edges, notes, findings)
    findings.invitations, findings.invitations_not_pushed = len(notes.invited), _not_pushed(notes)
    for browser in {browser for _, browser in notes.invited}:
        findings.pushes_repeated += len(browser.messages) - len({each["id"] for each in browser.messages})
    return findings


def _not_pushed(notes):
    return [game_id for game_id, browser in notes.invited if "invited" not in browser.types(game_id)]


def _check_deadline(game_id, records, findings):
    """Nobody has moved, so the game must have ended on time, and not before its time for a move had passed."""
    start = next(record for record in records if any(name.startswith("clock") for name in record["timers"]))
    late = records[-1]["uptime"] - start["uptime"] - records[0]["opening"]["move_seconds"]
    findings.deadlines += 1
    if records[-1]["command"].get("timer") != "clock":
        findings.deadlines_missed.append(game_id)
    elif late < -ROUNDING_SECONDS:
        findings.forfeited.append(game_id)
    else:
        findings.latest_deadline_seconds = max(findings.latest_deadline_seconds, round(late, 1))


def _compare(game_id, records, seen, findings):
    wanted = {}
    for seat, message in seen:
        wanted.setdefault((f"seat.{seat}", message["version"]), []).append(message)
    history, moves = History(records[0]["opening"]), set()
    for record in records:
        history.add(record)
        for viewer, version in record["versions"].items():
            for message in wanted.pop((viewer, version), ()):
                stored = history.update(record, viewer) if message["type"] == "update" else history.snapshot(viewer)
                if _without_moves(message) != stored:
                    findings.lost.append((game_id, viewer, version))
                if record["command"]["type"] == "act":
                    moves.add(record["n"])
    findings.moves_seen += len(moves)
    findings.lost += [(game_id, *place) for place in wanted]


def _without_moves(message):
    """What a seat may do, and the guide to it, are worked out by the game's code and never stored."""
    return {key: value for key, value in message.items() if key != "guide"} | {"legal": [], "forms": []}


def _count_commands(game_id, records, notes, findings):
    acts = [each["command"] for each in records if each["command"]["type"] == "act" and each["command"]["user"]]
    stored = Counter(command["user"]["id"] for command in acts)
    findings.doubled += [(game_id, name) for name, times in Counter(c["id"] for c in acts).items() if times > 1]
    for user in stored.keys() | {user for game, user in notes.accepted if game == game_id}:
        surplus = stored[user] - notes.accepted.get((game_id, user), 0)
        (findings.doubled if surplus > 0 else findings.lost).extend([(game_id, user)] * abs(surplus))
