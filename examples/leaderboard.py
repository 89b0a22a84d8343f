"""A leaderboard kept by an outside service, from the results stream.

    python examples/leaderboard.py "$(cat facedown-data/nats-subscriber.url)" leaderboard.sqlite

It may be stopped for up to seven days, and catches up when it is started again. To let it outlive a restart of
`facedown up`, give that a fixed --nats-port.
"""

import asyncio
import json
import sqlite3
import sys
from contextlib import suppress
from typing import Any

import nats
from nats.js import JetStreamContext


async def complain(error: Exception) -> None:
    print(f"NATS: {error}", file=sys.stderr)


async def keep_score(url: str, database: sqlite3.Connection) -> None:
    database.execute("CREATE TABLE IF NOT EXISTS wins (game, kind, user, name, PRIMARY KEY (game, user))")
    connection = await nats.connect(url, inbox_prefix="_INBOX.subscriber", max_reconnect_attempts=-1, error_cb=complain)
    while not connection.is_closed:
        try:
            await follow(connection.jetstream(), database)
        except nats.errors.Error as error:
            # The stream or our consumer is away, as during a restore.
            await complain(error)
            await asyncio.sleep(1)
    sys.exit("NATS has closed the connection.")


async def follow(jetstream: JetStreamContext, database: sqlite3.Connection) -> None:
    results = await jetstream.pull_subscribe("facedown.results.*", "leaderboard", "FACEDOWN_RESULTS")
    try:
        while True:
            with suppress(TimeoutError):
                for message in await results.fetch(100):
                    count(json.loads(message.data), database)
                    await message.ack()
                leaders = database.execute(
                    "SELECT name, count(*) AS n FROM wins GROUP BY user ORDER BY n DESC LIMIT 10"
                )
                print(", ".join(f"{name} {wins}" for name, wins in leaders) or "Nobody has won yet.", flush=True)
    finally:
        await results.unsubscribe()


def has_won(seat: int, game: dict[str, Any]) -> bool:
    """The `winners` of a draw have not won. In a game from before `outcomes`, a draw is when every seat is listed."""
    result = game["result"]
    if "outcomes" in result:
        return bool(result["outcomes"][seat] == "won")
    return seat in result["winners"] and not len(result["winners"]) == len(game["seats"]) > 1


def count(game: dict[str, Any], database: sqlite3.Connection) -> None:
    winners = [s for s in game["seats"] if has_won(s["seat"], game) and s["user"]]
    rows = [(game["id"], game["kind"], s["user"]["id"], s["user"]["name"]) for s in winners if not s["bot"]]
    # A result can come twice, and must count once. It comes again with a new name if a player is renamed or deleted.
    with database:
        database.executemany("INSERT OR REPLACE INTO wins VALUES (?, ?, ?, ?)", rows)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with suppress(KeyboardInterrupt):
        asyncio.run(keep_score(sys.argv[1], sqlite3.connect(sys.argv[2])))
