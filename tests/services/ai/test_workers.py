"""Where the workers come from, what they share, and when they end."""

import asyncio
import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from facedown_server.ai.workers import workers as workers_module
from facedown_server.ai.workers.process import WorkerDied
from tests.services.ai import jobs
from tests.support.stack import clean_environment, is_running, until

SLEEPY = Path(__file__).with_name("sleepy_game.py")

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, each worker warms up for itself")


async def test_a_worker_is_used_again_until_it_dies_or_has_been_idle(start_workers):
    workers = start_workers()
    first, _, _ = await workers.run(jobs.whereabouts)
    assert await workers.run(jobs.echo, large := os.urandom(3_000_000)) == large
    await workers.end_idle()
    assert (await workers.run(jobs.whereabouts))[0] == first
    with pytest.raises(WorkerDied):
        await workers.run(jobs.crash)
    second, _, _ = await workers.run(jobs.whereabouts)
    os.kill(second, signal.SIGKILL)
    until(lambda: not is_running(second))
    third, _, _ = await workers.run(jobs.whereabouts)
    await workers.end_idle(0)
    until(lambda: not is_running(third))
    assert len({first, second, third}) == 3


@linux_only
async def test_workers_share_a_built_in_games_warm_up_until_all_are_idle(start_workers, tmp_path):
    workers = start_workers()
    assert await workers.prepare("holdem")
    held = asyncio.create_task(workers.run(jobs.wait_for, tmp_path / "go", prepared_for="holdem"))
    await asyncio.sleep(0)
    other, template, warmed = await workers.run(jobs.whereabouts, prepared_for="holdem")
    (tmp_path / "go").touch()
    assert (await held != other, warmed) == (True, 1)
    assert len(set(await asyncio.gather(*(workers.run(jobs.draw, prepared_for="holdem") for _ in range(3))))) == 3

    await workers.end_idle(0)
    until(lambda: not any(map(is_running, (other, template))))
    assert (workers.is_prepared("holdem"), workers.was_prepared("holdem")) == (False, True)
    assert (await workers.run(jobs.whereabouts))[2] == 0


@linux_only
def test_a_game_that_compiles_nothing_is_warmed_up_without_numba():
    code = (
        "import sys; from facedown_server.ai.workers.bot_jobs import prepare_built_in\n"
        "print(prepare_built_in('holdem', 1), 'numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code]) == b"False False\n"


async def test_a_warm_up_that_found_no_descriptor_free_is_tried_again(start_workers):
    workers, limits = start_workers(), resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (0, limits[1]))
    try:
        worked = await workers.prepare("holdem")
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert (worked, await workers.prepare("holdem")) == (False, True)


async def test_an_added_games_warm_up_runs_in_the_worker_that_needs_it(start_workers, tmp_path, monkeypatch):
    monkeypatch.setenv("WAKE_FILE", str(tmp_path))
    workers = start_workers(SLEEPY)
    assert await workers.prepare("sleepy")
    held = asyncio.create_task(workers.run(jobs.wait_for, tmp_path / "go", prepared_for="sleepy"))
    await asyncio.sleep(0)
    assert (await workers.run(jobs.whereabouts))[2] == 0
    (tmp_path / "go").touch()
    warmed = await held
    assert (await workers.run(jobs.whereabouts, prepared_for="sleepy"))[::2] == (warmed, 1)


async def test_while_memory_is_short_a_job_waits_for_the_running_worker(start_workers, tmp_path, monkeypatch):
    monkeypatch.setattr(workers_module, "spare_memory", lambda: 0)
    workers = start_workers()
    both = [asyncio.create_task(workers.run(jobs.wait_for, tmp_path / "go")) for _ in range(2)]
    await asyncio.sleep(0)
    (tmp_path / "go").touch()
    first, second = await asyncio.gather(*both)
    assert first == second


async def test_a_killed_launcher_is_replaced_and_a_hung_worker_ends_with_the_service(start_workers, tmp_path):
    workers = start_workers()
    _, launcher, _ = await workers.run(jobs.whereabouts)
    await workers.end_idle(0)
    os.kill(launcher, signal.SIGKILL)
    until(lambda: not is_running(launcher))
    hanging = asyncio.create_task(workers.run(jobs.hang, told := tmp_path / "pid"))
    await asyncio.to_thread(until, lambda: told.exists() and told.read_text().endswith("\n"))
    workers._launcher.end()
    with pytest.raises(WorkerDied):
        await hanging
    until(lambda: not is_running(int(told.read_text())))


def test_compiling_goes_on_in_the_next_process_from_where_it_was_stopped(tmp_path):
    (tmp_path / "sums.py").write_text(
        "from facedown.games.compile_limit import compile_part\n"
        "from facedown.games.compiling import compiler\n"
        "@compiler()\ndef one(): return 1\n"
        "@compiler()\ndef two(): return one() + one()\n"
        "print(compile_part(lambda: print(one(), two(), end=' '), 1))\n"
    )
    (cache := tmp_path / "cache").mkdir()
    run = [sys.executable, "-B", tmp_path / "sums.py"]
    printed = [subprocess.check_output(run, env=clean_environment({"NUMBA_CACHE_DIR": str(cache)})) for _ in range(3)]
    assert printed == [b"True\n", b"1 2 True\n", b"1 2 False\n"]
