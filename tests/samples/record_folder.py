"""Saves a whole data folder as a sample: `python -m tests.samples.record_folder NAME FACEDOWN`.

FACEDOWN is the `facedown` command of the version that is to write it.
"""

import asyncio
import json
import sys
import tarfile
import tempfile
from pathlib import Path

import nats

from tests.samples.record import fill
from tests.support.stack import Server

READ = 2
"""How many of the results the subscriber's durable consumer has acknowledged."""


async def consume(server):
    connection = await nats.connect(server.nats_url("subscriber"), inbox_prefix="_INBOX.subscriber")
    results = await connection.jetstream().pull_subscribe("facedown.results.*", "leaderboard", "FACEDOWN_RESULTS")
    for _ in range(READ):
        [message] = await results.fetch(1)
        await message.ack_sync()
    await connection.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        with Server(scratch, command=sys.argv[2]) as running:
            shown = asyncio.run(fill(running))
            asyncio.run(consume(running))
        (running.data / "nats.log").unlink()
        Path(scratch, "shown.json").write_text(json.dumps(shown))
        with tarfile.open(Path(__file__).with_name(sys.argv[1]) / "data-folder.tar.gz", "x:gz") as archive:
            for name in ("data", "shown.json"):
                archive.add(Path(scratch, name), name)
