import json
import re

import pytest
from typer.testing import CliRunner

from facedown.games.war import war
from facedown.games.werewolf import werewolf
from facedown.kit.bots.thinking import QUICK_BUDGET, play_at_random
from facedown.kit.testing.arena import Entrant, Finish, play
from facedown.kit.testing.arena_figures import interval, rate, standing
from facedown_server.cli.author import arena
from facedown_server.cli.main import app
from tests.support.docs import EXAMPLE

ONE_DEAL = ("--options", '{"target": 0}')


def run(*args):
    return CliRunner().invoke(app, ["arena", *map(str, args)])


def test_the_bot_in_the_docs_beats_random_play_and_does_so_again(tmp_path):
    (file := tmp_path / "mine.py").write_text(EXAMPLE, encoding="utf-8-sig", newline="\r\n")
    first, again = (json.loads(run("zing", file, "random", "--games", 30, *ONE_DEAL, "--json").output) for _ in "12")
    assert first == again
    assert first["games"] == first["draws"] + sum(first["wins"].values()) == 30
    assert first["wins"][str(file)] > 2 * first["wins"]["random"]


def test_each_deal_is_played_from_every_seat():
    entrants = [Entrant(name, play_at_random) for name in "ab"]
    assert sorted(play(war, entrants, number, {}, QUICK_BUDGET) for number in (2, 3)) == [[0], [1]]


def test_partners_with_the_same_bot_count_as_one():
    lines = run("zing", "easy", "random", "easy", "random", "--games", 4, *ONE_DEAL).output.splitlines()
    assert [line.split()[2] for line in lines if line.startswith("  as ")] == ["0+2", "1+3"] * 2
    lines = [line for line in lines if not line.startswith("  as ")]
    assert [line.split()[0] for line in lines] == ["Zing:", "easy", "random"]
    assert sum(float(re.search(r"([\d.]+)%", line)[1]) for line in lines[1:]) == 100


def test_the_interval_is_wilsons():
    assert rate(50, 100) == pytest.approx((0.5, 0.4038, 0.5962), abs=1e-4)
    assert rate(10, 10) == pytest.approx((1, 0.7225, 1), abs=1e-4)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return 1 / 0", "in seat 1 at step 1 of game 1, failed. faulty.py, line 2: ZeroDivisionError"),
        ("return 'play'", "is not an action"),
        ("return type(turn.legal[0])(card='1X')", "That card is not in your hand."),
        ("while True: pass", "had not answered after 0.2 s"),
        ("exit()", "called exit()"),
    ],
)
def test_a_bots_fault_is_one_line_that_names_it(tmp_path, monkeypatch, body, words):
    monkeypatch.setattr(arena, "_SPARE_SECONDS", 0 if "while" in body else 60)
    (file := tmp_path / "faulty.py").write_text(f"def bot(turn):\n    {body}\n")
    done = run("zing", "easy", file, "--games", 1, *ONE_DEAL)
    [line] = done.output.splitlines()
    assert (done.exit_code, "faulty.py" in line, words in line) == (1, True, True)


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["chess", "easy", "easy"], "There is no game 'chess'"),
        (["zing", "easy", "genius"], "There is no bot 'genius'"),
        (["zing", "easy", "missing.py"], "There is no bot file"),
        (["zing", "easy", __file__], "has no bot"),
        (["zing", "easy", "easy", "easy"], "Zing is for 2 or 4 players"),
        (["zing", "easy", "easy", "--records", __file__], "cannot be written"),
        (["zing", "easy", "easy", "--options", "target=0"], "JSON object"),
        (["zing", "easy", "easy", "--options", '{"target": -1}'], "“target”"),
    ],
)
def test_a_bad_command_is_one_line(args, words):
    done = run(*args)
    assert (done.exit_code, done.output.count("\n"), words in done.output) == (1, 1, True)


CONTESTS = """
from facedown.kit import Action, Game, Phase, Variable

class Say(Action):
    number: int

    @classmethod
    def offer(cls, view):
        return [cls(number=number) for number in (1, 2, 3)]

    def resolve(self, table, seat):
        table.set(f"said.{seat}", self.number)
        if not table.active:
            table.end(%s)

def setup(table):
    table.enter("say")
    table.ask(*table.seats)

game = Game(
    kind="contest", title="Contest", seats=[2, 3, 4],
    variables=[Variable("said", 0, per_seat=True, seen_by="everyone")],
    setup=setup, phases=[Phase("say", [Say])], max_steps=9, scores=lambda t: [t[f"said.{s}"] for s in t.seats], %s
)
"""
SIDES = "sides=lambda t: ['odd' if t[f'said.{s}'] % 2 else 'even' for s in t.seats]"
TOGETHER = "winners=[0] if table['said.0'] + table['said.1'] > 4 else []"


@pytest.mark.parametrize(
    ("declared", "ending", "bots", "wins", "draws", "losses"),
    [
        ("", "", "1 3", "3", 0, "1"),
        ("lowest_wins=True", "", "1 2 3", "1", 0, "2 3"),
        ("teams=2", "winners=[s for s in table.seats if table[f'said.{s}'] % 2]", "1 2 3 2", "1 3", 0, "2"),
        (SIDES, "", "1 2 3", "1 3", 0, "2"),
        ("cooperative=True", TOGETHER, "2 3", "2 3", 0, ""),
        ("cooperative=True", TOGETHER, "1 3", "", 0, "1 3"),
        ("", "", "2 2", "", 4, ""),
        ("", "winners=[]", "1 2", "", 4, ""),
    ],
    ids=["highest", "lowest", "teams", "dealt sides", "won together", "lost together", "drawn", "for nothing"],
)
def test_each_bot_gets_its_own_outcome_and_mean_score(
    tmp_path, monkeypatch, declared, ending, bots, wins, draws, losses
):
    """Each bot is named after the number that it says, which is also its score."""
    monkeypatch.chdir(tmp_path)
    (file := tmp_path / "contest.py").write_text(CONTESTS % (ending, declared))
    for number in bots.split():
        (tmp_path / f"{number}.py").write_text(f"def bot(turn):\n    return turn.legal[{number} - 1]")
    names = [f"{number}.py" for number in bots.split()]
    counted = json.loads(run(file, *names, "--games", 4, "--json").output)
    assert bool(counted.pop("sides")[names[0]]) != ("cooperative" in declared)
    assert counted == {
        "games": 4,
        "wins": {name: 4 * (name[0] in wins) for name in names},
        "draws": draws,
        "losses": {name: 4 * (name[0] in losses) for name in names},
        "scores": {name: int(name[0]) for name in names},
        "score_intervals": dict.fromkeys(names),
    }


def test_a_bot_on_both_dealt_sides_gets_the_share_of_its_seats_that_won():
    village_wins = [Finish("lost", None), *[Finish("won", None)] * 4]
    everywhere = standing(werewolf, [village_wins], range(5))
    assert (everywhere.wins, everywhere.share.share, everywhere.mean_score) == (1, 0.8, None)


def test_a_game_with_secret_turns_is_played_to_its_end_and_counted_by_side():
    counted = json.loads(run("werewolf", "easy", *["random"] * 4, "--games", 5, "--json").output)
    assert counted["wins"]["easy"] + counted["losses"]["easy"] + counted["draws"] == 5
    # One deal is played from each of the five seats, and it has one wolf.
    sides = counted["sides"]["easy"]
    assert {side: each["games"] for side, each in sides.items()} == {"village": 4, "wolves": 1}
    assert sum(each["wins"] for each in sides.values()) == counted["wins"]["easy"]


def test_the_interval_of_a_mean_is_students():
    assert interval(3, [1, 2, 3, 4, 5]) == pytest.approx((1.037, 4.963), abs=0.01)
    assert interval(0, [-1, 1] * 50) == pytest.approx((-0.1994, 0.1994), abs=1e-4)
    assert interval(2.5, [1, 2, 3, 4]) is None


def test_the_luck_of_a_deal_that_both_bots_get_does_not_widen_the_interval():
    deals = [
        [[Finish("won", luck + 1), Finish("lost", -luck)], [Finish("lost", 1 - luck), Finish("won", luck)]]
        for luck in range(10, 90, 10)
    ]
    first = standing(war, [game for deal in deals for game in deal], [0])
    assert (first.mean_score, first.score_interval) == (1, (1, 1))


def test_a_team_that_plays_together_gets_one_line_with_its_mean_score():
    heading, line = run("fireworks", "easy", "random", "--games", 10).output.splitlines()
    assert heading == "Fireworks: 10 games. All win or lose together."
    assert re.fullmatch(
        r"easy \+ random +0 won +0.0% +\(95%: 0.0% to 27.8%\) +mean score [\d.]+ \(95%: .+ to .+\)", line
    )


@pytest.mark.parametrize(
    ("kind", "bots", "options"),
    [("werewolf", 5, '{"night_seconds": 20}'), ("hearts", 4, '{"target": 0}'), ("phantom_go", 2, '{"size": 5}')],
)
def test_saved_games_are_records_that_verify(tmp_path, kind, bots, options):
    command = (
        kind,
        "easy",
        *["random"] * (bots - 1),
        "--games",
        2,
        "--options",
        options,
        "--records",
        tmp_path / "new",
    )
    counted = json.loads(run(*command, "--json").output)
    files = sorted((tmp_path / "new").iterdir())
    assert [file.name for file in files] == ["arena-000001.json", "arena-000002.json"]
    wins = 0
    for file, seat in zip(files, (0, bots - 1), strict=True):
        assert CliRunner().invoke(app, ["verify", str(file)]).output.startswith("Verified")
        record = json.loads(file.read_text())
        assert record["seats"][seat]["user"]["name"] == "easy"
        wins += record["result"]["outcomes"][seat] == "won"
    assert wins == counted["wins"]["easy"]
    again = run(*command)
    assert (again.exit_code, "Name a new folder" in again.output) == (1, True)


def test_a_bot_may_answer_in_json(tmp_path):
    (file := tmp_path / "mine.py").write_text("def bot(turn):\n    return {'type': 'play', 'card': turn.legal[0].card}")
    assert json.loads(run("zing", file, "easy", "--games", 1, *ONE_DEAL, "--json").output)["games"] == 1
