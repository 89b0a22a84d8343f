import copy
import pickle
import re
import subprocess
import sys
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from facedown.env import Env
from facedown.games.holdem import Raise
from facedown.games.war import war
from facedown.kit import Refused, RulesError
from facedown.kit.core.layout import seat_viewer
from facedown.kit.core.masker import mask_state
from facedown.kit.rules.actions import dump_action
from facedown.kit.table.view import viewpoint_of
from facedown.kit.testing import Position
from tests.env.games import BUILT_IN, DICE, EVERY_GAME, LEDUC, SHORT, new_env, play


def seen(view):
    viewpoint = viewpoint_of(view)
    state = mask_state(viewpoint.state, viewpoint.layout, viewpoint.viewer)
    return state.table(), state.phase, state.active, view.still_in


def of_the_game(events):
    """A table also tells of who sits down, and of the time."""
    kept = [e for e in events if e["type"] not in ("timer", "seat") or e.get("change") == "out"]
    return [{**e, "result": {**e["result"], "ended_at": ""}} if e["type"] == "end" else e for e in kept]


@pytest.mark.parametrize("kind", EVERY_GAME)
@pytest.mark.parametrize("seed", [0, 1])
def test_it_equals_a_real_table_step_by_step(kind, seed):
    game, random = EVERY_GAME[kind], Random(seed)
    seats = (min, max)[seed](game.seats)
    env, table = new_env(kind, seed, seats), Position(game, seats=seats, options=SHORT.get(kind), seed=seed)
    for _ in range(200):
        while not (table.result or table.match.state.active):
            if table.only_waits:
                table.time_up()
            else:
                table.send("act", None, seat=None, action=env._now.past.actions()[-1][1])
        assert env.active == list(table.match.state.active)
        for seat in {env.seats[0], env.seats[-1], *env.active}:
            snapshot = table.snapshot(seat)
            assert (env.legal(seat), env.forms(seat)) == (snapshot["legal"], snapshot["forms"])
            assert seen(env.view(seat)) == seen(table.match.view(seat))
        if env.result:
            assert {**env.result, "ended_at": ""} == {**table.result, "ended_at": ""}
            break
        if seed and random.random() < 0.05:
            # From here on the events are kept, and not worked out afterwards.
            env.information_state(0)
        seat = random.choice(env.active)
        action = random.choice(env.legal(seat))
        # An action that is not the very one from `legal` takes the way with all the checks.
        env.step(action if random.random() < 0.5 else dict(action), seat)
        table.act(action, seat)
    for viewer in map(seat_viewer, env.seats):
        told = of_the_game(table._told[viewer])
        assert of_the_game(env._now.events_of(viewer))[-len(told) :] == told


def run(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


def test_it_loads_no_server_and_no_numba():
    done = run("import sys; from facedown.env import Env; Env('zing').describe(0); print(*sys.modules)")
    loaded = {name.partition(".")[0] for name in done.stdout.split()}
    assert "facedown" in loaded
    assert loaded.isdisjoint({"facedown_server", "numba", "numpy", "nats", "litestar", "httpx"})


@pytest.mark.parametrize(("extra", "package"), [("pettingzoo", "pettingzoo"), ("openspiel", "pyspiel")])
def test_an_adapter_says_which_extra_it_lacks(extra, package):
    done = run(f"import sys; sys.modules[{package!r}] = None; import facedown.env.{extra}")
    assert f"needs the extra facedown[{extra}]" in done.stderr.splitlines()[-1]


@pytest.mark.parametrize("kind", BUILT_IN)
def test_a_clone_and_a_pickle_play_on_alike_and_leave_the_original_as_it_was(kind):
    env = play(new_env(kind), Random(0), 3)
    before = [env.information_state(seat) for seat in env.seats]
    copies = [play(each, Random(1), 30) for each in (env.clone(), pickle.loads(pickle.dumps(env)), copy.deepcopy(env))]
    assert [env.information_state(seat) for seat in env.seats] == before
    play(env, Random(1), 30)
    for each in copies:
        assert [each.information_state(seat) for seat in env.seats] == [env.information_state(s) for s in env.seats]
        assert (seen(each.view(0)), each.result) == (seen(env.view(0)), env.result)


def test_another_process_reads_the_pickles_of_a_long_game_and_of_a_file(tmp_path):
    envs = [play(Env("zing", options={"target": 1001}, seed=0), Random(0), 1500), play(Env(DICE, seed=0), Random(0), 3)]
    (file := tmp_path / "envs").write_bytes(pickle.dumps(envs))
    done = run(f"import pickle; print([e.legal(e.active[0]) for e in pickle.load(open({str(file)!r}, 'rb'))])")
    assert done.stdout.strip() == str([env.legal(env.active[0]) for env in envs])


def test_a_game_without_a_name_says_why_it_cannot_be_pickled():
    with pytest.raises(TypeError, match="top level of a module"):
        pickle.dumps(Env(replace(war, title="Peace")))


def test_an_information_state_goes_by_what_was_seen_and_done_alone():
    by_sight = {}
    for seed in range(60):
        env = Env(LEDUC, seed=seed)
        env.step(action := Random(seed).choice(env.legal(0)))
        by_sight.setdefault((*env.view(1).faces("hand.1"), action["type"]), set()).add(env.information_state(1))
    assert len(by_sight) == len(set.union(*by_sight.values())) == 12


def test_a_sealed_choice_is_in_the_information_state_of_its_own_seat_only():
    envs = [new_env("goofspiel") for _ in range(2)]
    for number, env in enumerate(envs):
        env.step(env.legal(0)[number], 0)
    assert [len({env.information_state(seat) for env in envs}) for seat in (0, 1)] == [2, 1]


def test_a_secret_turn_changes_no_other_seats_information_state():
    env = new_env("werewolf", seats=7)
    [seer] = [seat for seat in env.seats if env.view(seat).faces(f"role.{seat}") == ["seer"]]
    before = [env.information_state(seat) for seat in env.seats]
    env.step(env.legal(seer)[0], seer)
    assert [seat for seat in env.seats if env.information_state(seat) != before[seat]] == [seer]


@pytest.mark.parametrize("kind", EVERY_GAME)
def test_an_information_state_holds_no_id(kind):
    env = play(new_env(kind), Random(0), 40)
    assert not re.search(r'"id"|\b[0-9a-f]{12}\b', env.information_state(0) + env.information_state(1))


@pytest.mark.parametrize("kind", BUILT_IN)
def test_a_seat_cannot_tell_a_resampled_game_from_its_own(kind):
    env, random = new_env(kind, seed=2), Random(0)
    while not play(env, random, 3).result and env._now.state.steps < 25:
        for seat in (env.active[0], env.seats[-1]):
            guess = env.resample(seat, random)
            for each in (guess, guess.resample(seat, random), pickle.loads(pickle.dumps(guess))):
                assert (seen(each.view(seat)), each.legal(seat)) == (seen(env.view(seat)), env.legal(seat))
                assert each.information_state(seat) == env.information_state(seat)
            play(guess, random, 5)


def test_a_resampled_game_keeps_none_of_the_true_secrets():
    envs = [Env(LEDUC, seed=seed) for seed in range(40)]
    alike = [env for env in envs if env.information_state(0) == envs[0].information_state(0)]
    assert len({env.information_state(1) for env in alike}) > 1
    for seed in range(5):
        guesses = [play(env.resample(0, Random(seed)), Random(0), 2) for env in alike]
        assert len({guess.information_state(1) for guess in guesses}) == 1
    assert len({envs[0].resample(0, Random(seed)).view(1).top("hand.1") for seed in range(40)}) == 5


def test_a_bots_turn_gives_the_information_state_that_the_true_game_has():
    env, table = new_env("hearts"), Position(BUILT_IN["hearts"], options=SHORT["hearts"])
    passed = env.legal(0)[0]
    for seat in env.seats:
        table.act(env.legal(seat)[0], seat)
        env.step(env.legal(seat)[0], seat)
    turn = replace(table.turn(0), actions=[passed])
    assert Env.from_turn("hearts", turn).information_state(0) == env.information_state(0)
    with pytest.raises(ValueError, match="of Hearts, and not of War"):
        Env.from_turn("war", turn)


@pytest.mark.parametrize(
    ("action", "seat", "words"),
    [
        ({"type": "call"}, 1, "not your turn"),
        ({"type": "check"}, 0, "there is 10 to call"),
        ({"type": "raise", "to": 21}, 0, "from 40 to 1,000"),
        ({"type": "resign"}, 0, "for tables on a server"),
        ({"type": "dance"}, 0, "no action “dance”"),
        ({"type": "raise", "to": object()}, 0, "cannot be sent"),
        (2, 0, "An action is a dict"),
    ],
)
def test_a_refused_action_changes_nothing(action, seat, words):
    env = new_env("holdem")
    before = env.information_state(0)
    with pytest.raises(Refused, match=words):
        env.step(action, seat)
    assert (env.information_state(0), env.active) == (before, [0])


def test_an_action_from_legal_counts_as_it_was_changed():
    env = new_env("holdem")
    action = env.legal(0)[-1]
    action["to"] = 7
    with pytest.raises(Refused, match="from 40"):
        env.step(action)
    action["to"] = 77
    env.step(action, np.int64(0))
    env.step(Raise(to=200))
    assert [env.view(0)[f"bet.{seat}"] for seat in env.seats] == [77, 200]


def test_what_it_returns_can_be_changed_without_harm():
    env = new_env("hearts")
    before = copy.deepcopy((env.legal(0), env.forms(0)))
    env.legal(0)[0]["cards"].clear()
    env.forms(0)[0]["fields"]["cards"]["choices"].clear()
    env.active.clear()
    assert (env.legal(0), env.forms(0)) == before
    play(env, Random(0)).result["winners"].clear()
    assert env.result["winners"]
    with pytest.raises(Refused, match="over"):
        env.step({"type": "play", "card": "2C"})


def test_a_side_action_ends_no_turn():
    env = new_env("phantom_go")
    env.step({"type": "mark", "x": 1, "y": 0, "on": True}, 1)
    assert (env.active, env.view(1)["board.1"][0][1]) == ([0], "?")
    assert ["acted" in env.information_state(seat) or ".?..." in env.information_state(seat) for seat in env.seats] == [
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        (("chess",), ValueError, "There is no game 'chess'. Name a .py file, or one of: ambush"),
        (("chess.py",), FileNotFoundError, "There is no game file"),
        ((__file__.replace("test_env", "games"),), RulesError, "There is no game in it"),
        (("zing", 2, {}, -1), ValueError, "from 0 up"),
        (("zing", 2, {"target": np.int64(1)}), ValueError, "plain numbers"),
        (("zing", {"target": 0}), TypeError, "any options as options="),
        (("zing", 2, '{"target": 0}'), TypeError, "Give a dict"),
        (("zing", 3), Refused, "Zing is for 2 or 4 players"),
        (("zing", 2, {"target": -1}), Refused, "“target”"),
        (("zing", 2, {"move_seconds": 60}), Refused, "for tables on a server"),
    ],
)
def test_a_bad_game_seat_count_or_option_is_named(arguments, error, words):
    with pytest.raises(error, match=words):
        Env(*arguments)


def test_there_is_no_seat_below_0():
    with pytest.raises(ValueError, match="from 0 to 1"):
        new_env("zing").view(-1)


def test_a_file_is_read_again_once_it_has_changed(tmp_path):
    for title in ("First", "Second edition"):
        (file := tmp_path / "mine.py").write_text(LEDUC.read_text().replace('"Leduc poker"', repr(title)))
        assert Env(file).describe(0).startswith(f"# {title}")


def test_without_a_seed_each_game_is_another():
    assert len({Env("hearts").information_state(0) for _ in range(3)}) == 3


def test_a_description_has_the_seats_own_cards_and_choices_and_nobody_elses():
    env = new_env("holdem", seed=3)
    words = env.describe(0).partition("## What has happened")[2]
    assert all(card in words for card in env.view(0).faces("hole.0"))
    assert not any(card in words for card in env.view(1).faces("hole.1"))
    assert "raise" in words


@pytest.mark.parametrize("level", ["easy", "strong"])
def test_the_games_own_bots_can_be_asked(level):
    env, table = new_env("hearts"), Position(BUILT_IN["hearts"], options=SHORT["hearts"])
    action = env.bot_action(2, level, random=Random(0), playouts=4)
    assert level == "strong" or action == dump_action(BUILT_IN["hearts"].bots["easy"](table.turn(2)))
    env.step(action, 2)
    with pytest.raises(Refused, match="not your turn"):
        env.bot_action(2, level)
