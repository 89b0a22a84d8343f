"""Seeded games as their viewers got them. Run as a module, it prints them for the web app's reducer test."""

import sys

from pydantic_core import to_json

from facedown.games.catalog import installed_games
from facedown.kit.core.history import History
from facedown.kit.core.layout import ALL, PUBLIC, seat_viewer
from facedown.kit.testing import Position
from tests.support.jumble import jumble


def play(game, seats, seed, steps):
    position = Position(game, seats=seats, seed=seed)
    position.send("depart", None, seat=1, seconds=30)
    position.send("arrive", None, seat=1)
    while not position.result and len(position.records) < steps:
        position.step()
    if not position.result:
        position.send("abort", None)
    return position.records


def recording(records, viewer):
    history = History(records[0]["opening"])
    base, updates, snapshots = history.snapshot(viewer), [], []
    for record in records:
        before = history.versions.get(viewer)
        history.add(record)
        if history.versions.get(viewer) != before:
            updates.append(history.update(record, viewer))
            snapshots.append(history.snapshot(viewer))
    return {"name": f"{base['kind']} for {viewer}", "base": base, "updates": updates, "snapshots": snapshots}


def recordings():
    for game in (*installed_games().values(), jumble):
        records = play(game, max(game.seats), seed=1, steps=120)
        # Where some seats share secrets, no seat's stream is like another's.
        seats = range(max(game.seats) if game.groups else 2)
        yield from (recording(records, viewer) for viewer in (*map(seat_viewer, seats), PUBLIC, ALL))


if __name__ == "__main__":
    sys.stdout.buffer.write(to_json(list(recordings())))
