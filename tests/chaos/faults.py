"""The ways in which the rig is harmed. Each fault heals itself."""

import asyncio
import signal
from collections import Counter
from functools import partial

from facedown_server.contracts.health_calls import SERVICES

JUMP_SECONDS = 7200
"""Longer than any clock, and than the expiry time."""


async def kill(process, seconds):
    process.end()
    await asyncio.sleep(seconds)
    process.revive()


async def freeze(process, seconds):
    process.signal(signal.SIGSTOP)
    await asyncio.sleep(seconds)
    process.signal(signal.SIGCONT)


async def restart(process, seconds):
    process.signal(signal.SIGTERM)
    await asyncio.to_thread(process.popen.wait)
    process.revive()


async def silence(link, seconds):
    link.silence()
    await asyncio.sleep(seconds)
    link.mend()


async def sever(link, seconds):
    link.silence()
    await asyncio.sleep(seconds)
    link.sever()
    link.mend()


async def crash_postgres(postgres, seconds):
    await asyncio.to_thread(postgres.stop)
    await asyncio.sleep(seconds)
    await asyncio.to_thread(postgres.start)


async def freeze_postgres(postgres, seconds):
    frozen = postgres.processes()
    postgres.signal(frozen, signal.SIGSTOP)
    await asyncio.sleep(seconds)
    postgres.signal(frozen, signal.SIGCONT)


async def jump(wall_clock, seconds):
    wall_clock.jump(JUMP_SECONDS)
    await asyncio.sleep(seconds)
    wall_clock.jump(-JUMP_SECONDS)


async def fill_disk(disk, nats, seconds):
    await asyncio.to_thread(disk.fill)
    await asyncio.sleep(seconds)
    disk.free()
    # As `facedown up` does: a stream whose write has failed takes no other until then.
    await restart(nats, 0)


async def close_connections(rig, service, seconds):
    rig.lock_out(service, True)
    await asyncio.sleep(seconds)
    rig.lock_out(service, False)


def all_faults(rig, only=None):
    """By target, then by name."""
    faults = {name: [(f, process) for f in (kill, freeze, restart)] for name, process in rig.processes.items()}
    faults |= {name: [(silence, link), (sever, link)] for name, link in rig.links.items()}
    faults |= {f"password of {service}": [(close_connections, rig, service)] for service in SERVICES}
    faults["postgres"] = [(crash_postgres, rig.postgres), (freeze_postgres, rig.postgres)]
    for name, disk in rig.disks.items():
        faults[name].append((fill_disk, disk, rig.processes[name]))
    if rig.wall_clock:
        faults["wall clock"] = [(jump, rig.wall_clock)]
    named = {
        target: {f.__name__: partial(f, *args) for f, *args in ways if not only or f.__name__ in only}
        for target, ways in faults.items()
    }
    return {target: ways for target, ways in named.items() if ways}


def _weight(target):
    return 6 if target.startswith("nats") else 3 if target.startswith(("engine", "wall clock")) else 1


async def inject(rig, random, count, pause, only=None):
    """One every `pause` seconds, so they overlap."""
    faults, injected, busy = all_faults(rig, only), Counter(), {}
    assert faults, f"None of {only} can be injected here."
    while injected.total() < count:
        free = [target for target in faults if target not in busy or busy[target].done()]
        if not free:
            await asyncio.sleep(pause)
            continue
        [target] = random.choices(free, list(map(_weight, free)))
        name = random.choice(list(faults[target]))
        if target in busy:
            await busy[target]
        busy[target] = asyncio.create_task(faults[target][name](random.uniform(0.2, 4)))
        injected[name] += 1
        await asyncio.sleep(pause)
        for other, process in rig.processes.items():
            # As a supervisor would: a service that started while NATS was away has given up.
            if other not in busy or busy[other].done():
                process.revive()
    await asyncio.gather(*busy.values())
    return injected


async def fell_engines(rig, random, count, pause):
    """One engine at a time, killed or frozen, with the other whole."""
    injected = Counter()
    for n in range(count):
        await asyncio.sleep(pause)
        fault = (kill, freeze)[n % 2]
        await fault(rig.processes[f"engine-{random.randrange(2)}"], 5)
        injected[fault.__name__] += 1
        await rig.until_whole()
    return injected
