"""A real `facedown up`, for the integration and browser tests."""

import asyncio
import json
import os
import secrets
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from pathlib import Path

import httpx

from facedown.games.war import war
from facedown.kit import BOX
from facedown.kit.play.match import Match
from facedown.protocol.moments import moment
from facedown_server.bus.connection import Bus
from facedown_server.engine.timing.timers import running_after
from facedown_server.runtime.settings import Settings
from facedown_server.stores import uptime
from facedown_server.stores.journal import Journal
from facedown_server.stores.tables import Tables

FACEDOWN = os.environ.get("SERVER_COMMAND") or str(Path(sys.executable).with_name("facedown"))


def until(condition, seconds=30):
    """Waits for a truthy value, and returns it."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.03)
    return value


_held_ports = []


def free_port():
    """Kept bound but not listening, so that no other test is handed it while its server restarts."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    _held_ports.append(holder)
    return holder.getsockname()[1]


@asynccontextmanager
async def connected(url):
    bus = Bus("test")
    await bus.connect(url, patience=60)
    try:
        yield bus
    finally:
        await bus.close()


def clean_environment(extra=None):
    return {name: value for name, value in os.environ.items() if not name.startswith("FACEDOWN_")} | (extra or {})


def in_background(coroutine):
    """Runs it on a loop of its own: Playwright keeps one running in this thread."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


class Server:
    def __init__(self, folder, env=None, args=(), command=FACEDOWN):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.data = Path(folder) / "data"
        self.env = {"FACEDOWN_RATE_LIMITS": "false", "FACEDOWN_PUSH_SERVICES": "http://127.0.0.1:*"} | (env or {})
        self.http = httpx.Client(base_url=f"{self.url}/api/v1", timeout=30, trust_env=False)
        self._output = Path(folder) / "output.log"
        self._command = [command, "up", "--port", str(self.port), "--data-dir", str(self.data), *args]
        self._command += ["--nats-port", str(free_port())]
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
        self.http.close()
        print(self.output)

    @property
    def output(self):
        return self._output.read_text()

    def logged(self, event, game):
        entries = (json.loads(line) for line in self.output.splitlines(True) if line.endswith("}\n"))
        return [entry for entry in entries if entry["event"] == event and entry.get("game") == game]

    def start(self):
        with self._output.open("a") as output:
            started = self.output.count("is ready at")
            self.process = subprocess.Popen(
                self._command, env=clean_environment(self.env), stdout=output, stderr=output, start_new_session=True
            )
        until(lambda: self.process.poll() is not None or self.output.count("is ready at") > started, 100)
        assert self.process.poll() is None, self.output

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    def kill(self):
        """`kill -9` of every process at once."""
        children = [pid for _, pid in self._children()]
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        until(lambda: not any(map(is_running, children)))

    def children(self):
        """Process ids by service, and for `nats`."""
        return dict(self._children())

    def replicas(self, service):
        return [pid for name, pid in self._children() if name == service]

    def _children(self):
        listing = subprocess.run(["ps", "-A", "-ww", "-o", "ppid=,pid=,args="], capture_output=True, text=True).stdout
        rows = [line.split() for line in listing.splitlines()]
        ours = [row for row in rows if row[0] == str(self.process.pid) and "<defunct>" not in row]
        return [(row[row.index("serve") + 1] if "serve" in row else "nats", int(row[1])) for row in ours]

    def is_ready(self):
        with suppress(httpx.TransportError):
            return self.http.get(f"{self.url}/readyz").status_code == 200

    def nats_url(self, user="operator"):
        return self.env.get("FACEDOWN_NATS_URL") or (self.data / f"nats-{user}.url").read_text().strip()

    def bus(self):
        return connected(self.nats_url())

    def stored_entry(self, game):
        async def read():
            async with self.bus() as bus:
                return await (await Tables.open(bus)).get(game)

        return in_background(read())

    def log_in(self, name):
        return self.http.post("/sessions", json={"name": name, "cookie": False}).raise_for_status().json()

    def rigged(self, game, names=("Ada", "Bo"), options=None, seed=None, bots=()):
        """Writes a started game straight into the log, as an engine would have. Returns its id and the tokens.

        `game` may differ from the installed one in its `setup`. The `bots` sit after the people.
        """
        sessions = [self.log_in(name) for name in names]
        game_id, now = secrets.token_hex(6), moment(time.time())
        match = Match.new(game, game_id, seed or secrets.token_bytes(32), now, len(names) + len(bots), options or {})
        settings = Settings(expiry_seconds=self.env.get("FACEDOWN_EXPIRY_SECONDS", 1800))
        commands = [
            {"type": "join" if seat else "open", "at": now, "user": session["user"], "seat": seat}
            for seat, session in enumerate(sessions)
        ]
        commands += [{"type": "add_bot", "at": now, "user": sessions[0]["user"], "bots": [level]} for level in bots]

        async def write():
            async with self.bus() as bus:
                sequence = 0
                for command in commands:
                    decision = match.decide(command)
                    decision.record["timers"] = running_after(decision, {}, settings)
                    if decision.is_slow:
                        decision.record["uptime"] = await uptime.read(bus)
                    sequence = await Journal(bus).append(game_id, decision.record, sequence)
                    match.commit(decision)

        in_background(write())
        self.http.get(
            f"/games/{game_id}", headers={"Authorization": f"Bearer {sessions[0]['token']}"}
        ).raise_for_status()
        return game_id, [session["token"] for session in sessions]

    def rigged_war(self, deck0, deck1, only=False, options=None):
        """A War whose decks begin, from the top, with these cards. With `only`, they hold nothing else."""
        decks = [deck.split() if isinstance(deck, str) else list(deck) for deck in (deck0, deck1)]

        def setup(table):
            for seat, deck in enumerate(decks):
                table.move(BOX, deck).under(f"deck.{seat}")
            table.shuffle(BOX)
            for seat, deck in enumerate(decks):
                table.move(BOX, 0 if only else 26 - len(deck)).under(f"deck.{seat}")
            table.enter("draw")
            table.ask(0)

        return self.rigged(replace(war, setup=setup), options=options)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return bool(state) and not (state.startswith("Z") and "l" not in state)
