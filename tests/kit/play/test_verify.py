import copy
import json
from dataclasses import replace
from functools import cache

import pytest
from typer.testing import CliRunner

from facedown.kit.core.chance import commitment
from facedown.kit.play.match import Match
from facedown.kit.play.simulation import player
from facedown.kit.play.verification import Unverified, read_record, verify
from facedown.kit.testing.position import Position
from facedown_server.cli.main import app
from facedown_server.engine.game import missing_rules
from tests.support.finished import GAMES, Seated, record_of
from tests.support.paths import ROOT

LIARS_DICE = ROOT / "examples/liars-dice/liars_dice.py"


@cache
def _played(kind):
    return record_of(Seated(kind).play(12))


def played(kind="zing"):
    return copy.deepcopy(_played(kind))


def check(record):
    return verify(read_record(record), GAMES)


@pytest.mark.parametrize("kind", GAMES)
def test_every_games_record_is_accepted(kind):
    record = record_of(Seated(kind, max(GAMES[kind].seats)).play(150))
    events = [event for command in record["commands"] for event in command["events"]]
    assert check(record) == sum(event["type"] == "shuffle" or "rolled" in event for event in events)


def test_a_record_outlives_a_change_of_wording():
    reworded = replace(GAMES["zing"], title="Zing!", text="Better said.")
    assert verify(read_record(played()), {"zing": reworded}) == check(played()) > 0


def test_a_loss_on_time_with_time_left_is_rejected():
    game = Seated("war", clock={"initial": 300, "increment": 0})
    game.send("time_up", None, timer="clock", seat=0)
    with pytest.raises(Unverified, match="ends a clock timer 299 s early"):
        check(record_of(game))


def test_clocks_an_outage_and_absence_are_accepted():
    game = Seated("war", clock={"initial": 60, "increment": 2})
    game.step()
    game.send("depart", None, seat=0, seconds=30.0)
    game.wait(20)
    game.send("resume", None, remaining={"clock.1": 58.5, "grace.0": 30})
    game.send("arrive", None, seat=0)
    game.wait(60)
    game.wait(120)
    game.send("time_up", None, timer="clock", seat=1)
    assert game.result["reason"] == "timeout"
    assert check(record_of(game)) == 1


def test_an_early_start_a_change_of_seats_and_expiry_are_accepted():
    game = Position(GAMES["splendor"])
    game.match, game.records = Match.new(GAMES["splendor"], "g", bytes(32), "2027-01-01T00:00:00.000Z", 4, {}), []
    game.send("open", player(0), seat=3, entropy="a")
    game.send("join", player(1), entropy="gone")
    game.send("leave", player(1))
    game.send("add_bot", player(0), seat=1, bots=["easy"])
    game.send("start", player(0))
    game.send("time_up", None, timer="expiry", seat=None)
    record = record_of(game)
    assert (record["entropy"], check(record)) == (["", "a"], 4)


def test_the_referees_answer_is_accepted():
    game = Seated("phantom_go", size=5)
    for seat in (0, 1):
        game.act({"type": "pass"}, seat)
    record = record_of(game.play(8))
    assert any(command["type"] == "act" and command["seat"] is None for command in record["commands"])
    assert check(record) == 0


def test_a_game_that_was_called_off_while_its_rules_were_gone_is_accepted():
    game = Seated("war")
    game.match = missing_rules.without_rules(game.match.history)
    game.send("abort", None)
    assert game.result["scores"] is None
    assert check(record_of(game)) == 1


def put(path, value):
    def change(record):
        *steps, last = (int(key) if key.lstrip("-").isdigit() else key for key in path.split("/"))
        for key in steps:
            record = record[key]
        record[last] = value

    return change


def another_seed(record):
    record.update(seed="00" * 32, commitment=commitment(bytes(32)))


def other_entropy_throughout(record):
    record.update(json.loads(json.dumps(record).replace("tea", "coffee")))


def another_legal_card(record):
    first, _, second = (command for command in record["commands"][2:5])
    first["action"] = second["action"]


def inserted(**command):
    return lambda record: record["commands"].insert(2, {"at": record["created_at"], "user": None, **command})


def a_bots_move_for_a_person(record):
    next(command for command in record["commands"][2:] if command["user"])["user"] = None


TAMPERING = {
    "seed": (put("seed", "00" * 32), "The seed does not match the commitment"),
    "commitment": (put("commitment", "00"), "The seed does not match the commitment"),
    "seed and commitment": (another_seed, r"commands\[1\]\.events\[3\]\.cards\[0\]\.target\.id"),
    "entropy": (put("entropy/0", "x"), r'entropy\[0\] is "x" in the record, but "tea é" when replayed'),
    "a bot's entropy": (put("entropy/1", "x"), r'entropy\[1\] is "x"'),
    "the join's entropy": (put("commands/1/entropy", "x"), r"commands\[1\]\.events\[0\]\.text"),
    "entropy throughout": (other_entropy_throughout, r"commands\[1\]\.events\[\d\]\.cards\[\d\]\.face"),
    "an action to a legal one": (another_legal_card, r'commands\[2\]\.events\[1\].*\(act {"type": "play"'),
    "an action to an illegal one": (put("commands/2/action/card", "1X"), r"commands\[2\] .* is refused by the rules"),
    "an action's seat": (put("commands/-1/seat", 1), r"commands\[12\]\.seat .* is 1 in the record, but 0"),
    "an action's sender": (a_bots_move_for_a_person, "a person plays seat 0"),
    "an event": (put("commands/2/events/0/seat", 7), r"commands\[2\]\.events\[0\]\.seat .* is 7"),
    "false for 0": (put("seats/0/seat", False), r"seats\[0\]\.seat has the wrong form"),
    "true for 1": (put("commands/-1/events/-1/result/winners/0", True), "is true in the record, but 1"),
    "an event removed": (lambda record: record["commands"][2]["events"].pop(), "is missing in the record"),
    "an event added": (lambda record: record["commands"][2]["events"].append({}), "but missing when replayed"),
    "result": (put("result/winners", [0]), r"result\.winners\[0\] is 0 in the record, but 1"),
    "a name": (put("seats/0/user/name", "Eve"), r'seats\[0\]\.user\.name is "Eve"'),
    "an option": (put("options/target", "far"), "No such table can be opened"),
    "rules": (put("rules/decks/0/faces/0", "AS"), r"rules\.decks\[0\]\.faces\[0\]"),
    "a field of its own": (put("winner", "Eve"), 'winner is "Eve" in the record, but missing'),
    "the end removed": (lambda record: record["commands"].pop(), "not over after its 12 commands"),
    "all removed": (put("commands", []), "not over after its 0 commands"),
    "the opening removed": (lambda record: record["commands"].pop(0), "a game has one open"),
    "more after the end": (lambda record: record["commands"].append(record["commands"][2]), "after the end"),
    "a second join": (inserted(type="join", user=player(0)), "repeats an earlier command"),
    "a timer that never ran": (inserted(type="time_up", timer="grace", seat=0), "not running"),
    "a player's abort": (inserted(type="abort", user=player(0)), "only the server sends that"),
}


@pytest.mark.parametrize("name", TAMPERING)
def test_a_change_is_rejected_where_it_first_shows(name):
    change, message = TAMPERING[name]
    change(record := played())
    with pytest.raises(Unverified, match=message):
        check(record)


def test_a_changed_roll_is_rejected():
    record = played("liars_dice")
    roll = next(event for event in record["commands"][1]["events"] if "rolled" in event)
    roll["value"] = roll["value"] % 6 + 1
    with pytest.raises(Unverified, match=r"commands\[1\]\.events\[\d+\]\.value"):
        check(record)


@pytest.mark.parametrize("junk", [None, -1, 1e999, "\ud800", [[]], {"type": []}])
def test_junk_in_any_field_is_never_a_crash(junk):
    game = Seated("phantom_go", size=5, clock={"initial": 60, "increment": 0})
    game.send("depart", None, seat=0, seconds=30)
    game.send("resume", None, remaining={"clock.0": 50})
    record = record_of(game.play(5))
    accepted = set()
    for holder in (record, *record["commands"]):
        for key, value in list(holder.items()):
            holder[key] = junk
            try:
                check(record)
                accepted |= {key} if value != junk else set()
            except Unverified:
                pass
            holder[key] = value
    # The one change that alters nothing: a seat that was kept for somebody is theirs whether or not they name it.
    assert accepted <= {"seat"}


def run(tmp_path, content, *flags, **env):
    path = tmp_path / "record.json"
    path.write_bytes(content)
    return CliRunner().invoke(app, ["verify", str(path), *flags], env=env, catch_exceptions=False)


def test_a_record_verifies_the_same_however_it_was_saved(tmp_path):
    record = played("war")
    plain = json.dumps(record, ensure_ascii=False)
    windows = json.dumps(record, indent="\t", sort_keys=True).replace("\n", "\r\n")
    for content in (plain.encode(), windows.encode("utf-8-sig"), plain.encode("utf-16")):
        result = run(tmp_path, content)
        assert (result.exit_code, result.stdout.splitlines()) == (
            0,
            [
                "Verified: War, game position, 13 commands, 1 shuffle or roll.",
                f"Commitment: {record['commitment']}",
                'Entropy of seat 0: "tea \\u00e9"',
                'Entropy of seat 1: ""',
            ],
        )


def test_the_title_shown_is_the_verified_games_and_not_the_records(tmp_path):
    record = played("war")
    record["rules"] = record["rules"] | {"title": "Chess"}
    assert run(tmp_path, json.dumps(record).encode()).stdout.startswith("Verified: War,")


def saved(**changes):
    return lambda: json.dumps(played("war") | changes).encode()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: saved()()[:-40], "cut short, or not JSON"),
        (lambda: b"", "cut short, or not JSON"),
        (lambda: b"\x1f\x8b\x08\xff", "not JSON"),
        (lambda: b"[" * 100_000, "not JSON"),
        (lambda: b'{"name": "facedown-web"}', "not a game's record"),
        (lambda: b"[]", "not a game's record"),
        (saved(kind="snap\n\x9b2J"), r'The game "snap\n\x9b2J" is not installed'),
        (saved(rules_version=7), "version 7 of the rules of War, and version 1 is installed"),
        (saved(format=2), "format 2, and this Facedown reads format 1"),
        (saved(seed="xyz"), "seed is not 64"),
    ],
)
def test_a_file_that_cannot_be_verified_gets_one_line(tmp_path, content, message):
    result = run(tmp_path, content())
    [line] = result.output.splitlines()
    assert (result.exit_code, message in line) == (1, True), line


def test_a_missing_file_gets_one_line(tmp_path):
    result = CliRunner().invoke(app, ["verify", str(tmp_path / "gone.json")])
    assert result.output == f"facedown: {tmp_path}/gone.json: It cannot be read: No such file or directory.\n"


def test_a_plug_in_is_found_by_flag_or_setting(tmp_path):
    content = json.dumps(played("liars_dice")).encode()
    assert "not installed" in run(tmp_path, content).output
    assert run(tmp_path, content, "--game", str(LIARS_DICE)).exit_code == 0
    assert run(tmp_path, content, FACEDOWN_GAMES=str(LIARS_DICE)).exit_code == 0


def test_rules_that_fail_are_named():
    broken = replace(GAMES["war"], setup=lambda table: 1 / 0)
    with pytest.raises(Unverified, match=r"commands\[1\] \(join\) cannot be played.*ZeroDivisionError"):
        verify(played("war"), {"war": broken})
