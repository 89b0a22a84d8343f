"""Two of every service, NATS on one node or three, and Postgres, as plain processes that can be harmed."""

import asyncio
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack, asynccontextmanager

import httpx
from prometheus_client.parser import text_string_to_metric_families

from facedown_server.bus.connection import Bus
from facedown_server.cli.launch.embedded_nats import find_server
from facedown_server.cli.launch.nats_config import USERS, cluster_config, server_config
from facedown_server.cli.launch.passwords import kept_passwords
from facedown_server.contracts.health_calls import SERVICES
from tests.chaos.links import Link
from tests.support.postgres import LocalPostgres
from tests.support.push_service import PushService
from tests.support.small_disk import CannotMount, SmallDisk
from tests.support.stack import FACEDOWN, clean_environment, free_port
from tests.support.wall_clock import NO_LIBFAKETIME, WallClock, find_libfaketime

GRACE_SECONDS = 20
DISK_MEGABYTES = 128


async def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := await condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        await asyncio.sleep(0.2)
    return value


class Process:
    def __init__(self, command, env, log):
        self._start = lambda: subprocess.Popen(command, env=clean_environment(env), stdout=log, stderr=log)
        self.popen = self._start()

    def signal(self, number):
        self.popen.send_signal(number)

    def revive(self):
        if self.popen.poll() is not None:
            self.popen = self._start()

    def end(self):
        self.popen.kill()
        self.popen.wait()


class Rig:
    def __init__(self, folder):
        self.folder = folder
        self.processes = {}
        self.links = {}
        self.edges = []
        """The addresses that clients use."""
        self.disks = {}
        """By NATS node."""
        self.wall_clock = None
        self._locked_out = set()

    def add_hazards(self, stack, nodes):
        """What the faults of the machine need. They are left out of measurements, whose timings they would change."""
        try:
            for name in (f"nats-{n}" for n in range(nodes)):
                self.disks[name] = stack.enter_context(SmallDisk(self.folder / name, DISK_MEGABYTES))
        except CannotMount as error:
            print(f"No disk will be filled. {error}")
        if find_libfaketime():
            self.wall_clock = WallClock(self.folder)
        else:
            print(f"The wall clock will not jump. {NO_LIBFAKETIME}")

    async def start(self, stack, nodes, reckless, replicas):
        self.postgres = stack.enter_context(LocalPostgres())
        self.push_service = stack.enter_context(PushService())
        self._passwords = kept_passwords(self.folder / "passwords.json", (*USERS, "route"))
        self._ports = [free_port() for _ in range(nodes)]
        self._routes = [f"127.0.0.1:{free_port()}" for _ in range(nodes)]

        def run(name, command, env=None):
            log = stack.enter_context((self.folder / f"{name}.log").open("a"))
            self.processes[name] = Process(command, env, log)
            stack.callback(self.processes[name].end)

        async def link(name, port):
            self.links[name] = await Link(port).start()
            stack.callback(self.links[name].stop)
            return self.links[name].port

        for n in range(nodes):
            run(f"nats-{n}", [find_server(), "--config", self._configure_nats(n)])
        for service in SERVICES:
            for n in range(replicas.get(service, 2)):
                name, port = f"{service}-{n}", free_port()
                ports = self._ports if n else [await link(f"{name} to NATS", self._ports[0])]
                env = {
                    "FACEDOWN_NATS_URL": self._url(service, ports),
                    "FACEDOWN_DATABASE_URL": self.postgres.url,
                    "FACEDOWN_PORT": str(port),
                    "FACEDOWN_RATE_LIMITS": "false",
                    "FACEDOWN_PUSH_SERVICES": self.push_service.origin,
                    "FACEDOWN_GRACE_SECONDS": str(GRACE_SECONDS),
                    **(self.wall_clock.environment if self.wall_clock else {}),
                }
                program = [sys.executable, "-m", "tests.chaos.reckless"] if reckless else [FACEDOWN]
                run(name, [*program, "serve", service], env)
                if service == "edge":
                    self.edges.append(f"http://127.0.0.1:{port if n else await link('clients to edge-0', port)}")

    def lock_out(self, service, locked):
        """Changes the service's password in NATS, or changes it back, and has every node reload."""
        (self._locked_out.add if locked else self._locked_out.remove)(service)
        for n in range(len(self._ports)):
            self._configure_nats(n)
            self.processes[f"nats-{n}"].signal(signal.SIGHUP)

    def _configure_nats(self, n):
        passwords = self._passwords | dict.fromkeys(self._locked_out, "changed")
        routes, is_cluster = self._routes, len(self._routes) > 1
        more = cluster_config(passwords, f"nats-{n}", routes[n], routes) if is_cluster else {}
        sync, listen = "always" if is_cluster else "1s", f"127.0.0.1:{self._ports[n]}"
        written = self.folder / f"nats-{n}.new"
        written.write_text(server_config(passwords, self.folder / f"nats-{n}", sync, listen=listen, **more))
        return written.replace(written.with_suffix(".conf"))

    def _url(self, user, ports):
        return ",".join(f"nats://{user}:{self._passwords[user]}@127.0.0.1:{port}" for port in ports)

    @asynccontextmanager
    async def bus(self):
        bus = Bus("operator")
        await bus.connect(self._url("operator", self._ports), patience=60)
        try:
            yield bus
        finally:
            await bus.close()

    async def until_whole(self):
        """Every replica of every service answers."""
        async with self.bus() as bus:

            async def all_answer():
                for process in self.processes.values():
                    process.signal(signal.SIGCONT)
                    process.revive()
                return len(await bus.survey("$SRV.PING", 0.5)) == len(self.processes) - len(self._ports)

            await eventually(all_answer)

    async def metrics(self):
        """Summed over all services. A scrape that one of them was too slow for gives None."""
        totals, replicas = Counter(), set()
        async with httpx.AsyncClient(trust_env=False, timeout=30) as http:
            text = (await http.get(f"{self.edges[-1]}/metrics")).text
        for family in text_string_to_metric_families(text):
            for sample in family.samples:
                totals[sample.name] += sample.value
                replicas.add(sample.labels["replica"])
        return totals if len(replicas) == len(self.processes) - len(self._ports) else None


@asynccontextmanager
async def running(folder, nodes=1, reckless=False, hazards=False, **replicas):
    with ExitStack() as stack:
        rig = Rig(folder)
        if hazards:
            rig.add_hazards(stack, nodes)
        await rig.start(stack, nodes, reckless, replicas)
        await rig.until_whole()
        yield rig
