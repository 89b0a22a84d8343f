"""The ways in which the rig is harmed. Each fault heals itself."""

import asyncio
import signal
from collections import Counter
from functools import partial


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


def all_faults(rig):
    """By target, then by name."""
    faults = {name: [(f, process) for f in (kill, freeze, restart)] for name, process in rig.processes.items()}
    faults |= {name: [(silence, link), (sever, link)] for name, link in rig.links.items()}
    faults["postgres"] = [(crash_postgres, rig.postgres), (freeze_postgres, rig.postgres)]
    return {target: {f.__name__: partial(f, victim) for f, victim in ways} for target, ways in faults.items()}


async def inject(rig, random, count, pause):
    """One every `pause` seconds, so they overlap. Engines and NATS are hit most."""
    faults, injected, busy = all_faults(rig), Counter(), {}
    while injected.total() < count:
        free = [target for target in faults if target not in busy or busy[target].done()]
        [target] = random.choices(free, [3 if target.startswith(("engine", "nats")) else 1 for target in free])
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
