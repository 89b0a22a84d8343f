"""Records backup-format-4: slow games, an invitation, a block and a push subscription, ten hours into a day's move.

Run it with `python -m tests.samples.record_slow`.
"""

import json
import tempfile
from pathlib import Path

from tests.support.commands import facedown
from tests.support.players import Player, ok
from tests.support.push_service import PushService
from tests.support.stack import Server
from tests.support.uptime import let_pass

FOLDER = Path(__file__).with_name("backup-format-4")
OPTIONS = {"move_seconds": 86400, "host_only": True}


def fill(server, service):
    ada, bo, cy = (Player(server, name) for name in ("Ada", "Bo", "Cy"))
    playing, finished = (ada.open("splendor", invite=[bo.id, cy.id], options=OPTIONS) for _ in range(2))
    for game in (playing, finished):
        ok(ada.post(f"/games/{game}/remove", user=cy.id))
        ok(ada.post(f"/games/{game}/reseat", user=ada.id, seat=3))
        ok(bo.post(f"/games/{game}/join"))
        ok(ada.post(f"/games/{game}/start"))
    ok(bo.act(finished, "resign"))
    invitation = ada.open("hearts", options=OPTIONS)
    ok(ada.post(f"/games/{invitation}/invite", users=[bo.id]))
    bo.post(f"/me/blocks/{cy.id}").raise_for_status()
    service.subscribe(cy)
    let_pass(server, 10 * 3600)
    return {
        "tokens": [each.token for each in (ada, bo, cy)],
        "playing": playing,
        "invitation": ada.view(invitation),
        "record": ok(ada.get(f"/games/{finished}/record")),
        "push_key": ok(ada.get("/push/key")),
    }


if __name__ == "__main__":
    FOLDER.mkdir()
    with tempfile.TemporaryDirectory() as scratch, Server(scratch) as running, PushService() as pushes:
        (FOLDER / "shown.json").write_text(json.dumps(fill(running, pushes)))
        assert facedown("backup", FOLDER / "slow.gz", data=running.data)[0] == 0
