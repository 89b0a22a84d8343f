"""A backup with many copies of a sample's users and games: `python -m tests.support.crowd FILE USERS LIVE FINISHED`."""

import gzip
import json
import sys
from itertools import cycle, islice
from pathlib import Path

from tests.support.paths import ROOT

SAMPLE = ROOT / "tests/samples/format-1/backup.gz"


def write_backup(path, users, live, finished):
    """The copies come in addition to the sample's own users and games."""
    header, *lines = gzip.decompress(SAMPLE.read_bytes()).decode().splitlines()
    items = [json.loads(line) for line in lines]

    def copies(count, prefix, **fields):
        originals = [item for item in items if fields.items() <= item.items()]
        for number, item in enumerate(islice(cycle(originals), count)):
            name = item.get("key") or item.get("summary", item)["id"]
            yield json.dumps(item).replace(name, f"{prefix}{number:0{len(name) - 1}x}")

    lines = [
        *copies(live, "a", type="live"),
        *copies(finished, "b", type="finished"),
        *copies(users, "u", bucket="users"),
        *copies(users, "c", bucket="logins"),
        *lines,
    ]
    path.write_bytes(gzip.compress("\n".join([header, *lines]).encode(), 1))
    return path


if __name__ == "__main__":
    write_backup(Path(sys.argv[1]), *map(int, sys.argv[2:]))
