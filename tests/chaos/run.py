"""`make chaos`: play under faults, then check that nothing anyone saw was lost."""

import argparse
import asyncio
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path
from random import Random

from facedown.client import Client
from tests.chaos import faults
from tests.chaos.checker import check, drain
from tests.chaos.load import Load
from tests.chaos.rig import eventually, running


async def under_faults(
    rig, harm, *, count, tables, slow_tables=0, seed=0, pause=2.5, think=0.4, longest=60, patience=180
):
    load = Load(rig.edges, seed, think, longest)
    await load.start(tables, slow_tables, rig.push_service)

    async def all_playing():
        return load.live >= tables * 0.9 and load.notes.stalls

    await eventually(all_playing)
    load.notes.stalls.clear()
    injected = await harm(rig, Random(seed), count, pause)
    await rig.until_whole()
    stall = max(load.notes.stalls, default=0)
    await load.finish(patience)
    findings = await check(rig, load.notes)
    print(f"faults injected: {injected.total()} ({', '.join(f'{n} {name}' for name, n in sorted(injected.items()))})")
    for name, value in vars(findings).items():
        print(f"{name.replace('_', ' ')}: {len(value) if isinstance(value, list) else value}")
    print(f"longest stall: {stall:.1f} s", flush=True)
    return findings


async def leftovers(rig, games):
    """What the services and NATS hold once that many more games have been played and archived."""

    async def play(count):
        async with Client(rig.edges) as client:
            await client.log_in("Ada")
            for _ in range(count):
                async with client.follow((await client.open("war", bots=["easy"]))["id"]) as game:
                    await game.act({"type": "play_turn"})
                    await game.act({"type": "resign"})

    await asyncio.gather(*(play(games // 5) for _ in range(5)))
    await drain(rig)
    async with rig.bus() as bus:
        streams = {info.config.name: info.state for info in await bus.js.streams_info()}
    # Periodic work comes and goes, so the least of a few looks is what stays.
    looks = [await eventually(rig.metrics) for _ in range(6)]
    names = ("facedown_tasks", "facedown_subscriptions", "facedown_games", "facedown_sockets")
    return {
        **{name: min(look[name] for look in looks) for name in names},
        "consumers": sum(state.consumer_count for state in streams.values()),
        "records": streams["FACEDOWN_LOG"].messages + streams["FACEDOWN_CHECKPOINTS"].messages,
        "memory_mb": round(max(look["process_resident_memory_bytes"] for look in looks) / 1e6),
    }


async def main(options, folder):
    async with running(folder, options.nodes, options.reckless, hazards=options.scenario == "faults") as rig:
        if options.scenario == "leaks":
            for total, games in ((100, 100), (600, 500), (1100, 500)):
                print(f"after {total} games: {await leftovers(rig, games)}", flush=True)
            return {}
        shared = {"seed": options.seed, "slow_tables": options.slow_tables}
        if options.scenario == "takeover":
            how = {
                "count": options.faults or 6,
                "tables": options.tables or 200,
                "pause": 5,
                "think": 1,
                "longest": 999,
            }
            return (await under_faults(rig, faults.fell_engines, **shared, **how)).problems
        how = {"count": options.faults or 200, "tables": options.tables or 20}
        return (await under_faults(rig, partial(faults.inject, only=options.only), **shared, **how)).problems


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", nargs="?", choices=["faults", "takeover", "leaks"], default="faults")
    parser.add_argument("--nodes", type=int, choices=[1, 3], default=1)
    parser.add_argument("--faults", type=int)
    parser.add_argument("--only", nargs="+", metavar="FAULT", help="such as jump, fill_disk or close_connections")
    parser.add_argument("--tables", type=int)
    parser.add_argument("--slow-tables", type=int, default=5, help="pairs of players who play slow games")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--reckless", action="store_true", help="use an engine that shows a move before storing it")
    scratch = Path(tempfile.mkdtemp(prefix="facedown-chaos-"))
    if problems := asyncio.run(main(parser.parse_args(), scratch)):
        sys.exit(f"FAILED: { {name: found[:5] for name, found in problems.items()} }\nThe logs are in {scratch}")
    shutil.rmtree(scratch)
