"""A real Postgres: in a container where a Docker engine answers, and from local binaries otherwise."""

import os
import pwd
import re
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.support.stack import free_port


@contextmanager
def postgres():
    """Yields the URL of an empty database."""
    if shutil.which("docker") and subprocess.run(["docker", "info"], capture_output=True).returncode == 0:
        from testcontainers.postgres import PostgresContainer

        with PostgresContainer("postgres:17-alpine", driver=None) as container:
            yield container.get_connection_url()
    else:
        with LocalPostgres() as local:
            yield local.url


class LocalPostgres:
    def __init__(self):
        found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)]
        if not any(found):
            pytest.fail("These tests need Docker or Postgres: `apt install postgresql`, or `brew install postgresql`.")
        self._bin = Path(next(filter(None, found))).resolve().parent
        self._port = free_port()
        self.url = f"postgresql://postgres@127.0.0.1:{self._port}/postgres"

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="facedown-postgres-"))
        self._user = {}
        if os.geteuid() == 0:
            # initdb refuses root.
            nobody = pwd.getpwnam("nobody")
            os.chown(self._folder, nobody.pw_uid, nobody.pw_gid)
            self._user = {"user": nobody.pw_uid, "group": nobody.pw_gid}
        self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *exception):
        if (self._folder / "data/postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        self._run("pg_ctl", "-l", "log", "-o", f"-h 127.0.0.1 -p {self._port} -k ''", "-w", "start")

    def stop(self):
        """As a crash would: with no checkpoint."""
        self._run("pg_ctl", "-m", "immediate", "-w", "stop")

    def create(self, name, options):
        """Returns the URL of another empty database."""
        subprocess.run([self._bin / "psql", "-qc", f"CREATE DATABASE {name} {options}", self.url], check=True)
        return f"{self.url.rpartition('/')[0]}/{name}"

    def dump(self):
        """As plain SQL, without the commands that only psql understands."""
        text = subprocess.check_output([self._bin / "pg_dump", "--inserts", "--no-owner", self.url], text=True)
        return re.sub(r"(?m)^\\(un)?restrict .*\n", "", text)

    def processes(self):
        leader = (self._folder / "data/postmaster.pid").read_text().split()[0]
        return [leader, *subprocess.run(["pgrep", "-P", leader], capture_output=True, text=True).stdout.split()]

    def signal(self, processes, number):
        for pid in processes:
            with suppress(ProcessLookupError):
                os.kill(int(pid), number)

    def _run(self, program, *args):
        command = [self._bin / program, "-D", self._folder / "data", *args]
        subprocess.run(command, cwd=self._folder, check=True, stdout=subprocess.DEVNULL, **self._user)
