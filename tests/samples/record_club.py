"""Records backup-format-5: a members-only club, in the middle of a slow, rated tournament.

Run it with `python -m tests.samples.record_club`.
"""

import gzip
import json
import tempfile
from pathlib import Path

from tests.support.club import ClubServer, new_admin
from tests.support.commands import facedown
from tests.support.players import Player, ok
from tests.support.stack import until
from tests.support.talk import say
from tests.support.tournaments import Night, play_out, sit_down

FOLDER = Path(__file__).with_name("backup-format-5")


def lasting(admin, ada, night_path):
    """What the club shows that no passing of time changes."""
    night, members = ok(admin.get(night_path)), ok(admin.get("/admin/users"))["users"]
    return {
        "night": {key: night[key] for key in ("pairings", "standings", "status")},
        "standings": ok(admin.get("/standings", kind="war")),
        "members": sorted([each[key] for key in ("id", "name", "admin", "muted", "banned")] for each in members),
        "invites": [[each["code"], each["uses"], each["used"]] for each in ok(admin.get("/admin/invites"))["invites"]],
        "log": ok(admin.get("/admin/log")),
        "me": ok(ada.get("/me")),
        "tally": ok(ada.get("/tally")),
    }


def fill(server):
    admin = new_admin(server)
    ada, bo, cy, di, ed = order = [Player(server, name) for name in ("Ada", "Bo", "Cy", "Di", "Ed")]
    night = Night(order, rounds=2, options={"rated": True, "move_seconds": 14 * 86400}).start()
    first = night.tables(1)
    for game, pair in first:
        play_out(game, pair, order)
    (game, pair), _ = night.tables(2)
    sit_down(game, pair)
    pair[1].post(f"/games/{game}/chat/{ok(say(pair[0], game, 'Rude'))['id']}/report").raise_for_status()

    gone, banned = Player(server, "Gone"), Player(server, "Banned")
    left = [ada.open(invite=[each.id], options={"rated": True}) for each in (gone, banned)]
    for each, table in zip((gone, banned), left, strict=True):
        sit_down(table, [each])
    gone.delete("/me").raise_for_status()
    ok(admin.patch(f"/admin/users/{banned.id}", banned=True))
    ok(admin.patch(f"/admin/users/{bo.id}", name="Bonnie"))
    ok(admin.patch(f"/admin/users/{cy.id}", muted=True))
    ok(admin.post("/admin/invites", uses=3))
    ok(
        server.http.post(
            "/sessions/link", json={"secret": ok(admin.post(f"/admin/users/{ada.id}/link"))["secret"], "cookie": False}
        )
    )
    code = ok(ada.post("/me/recovery"))["code"]
    until(lambda: sum(each["won"] for each in ok(ada.get("/standings", kind="war"))["standings"]) == 4)
    night.wait_for(lambda view: view["pairings"][1]["tables"][0]["status"] == "playing")
    return {
        "tokens": [each.token for each in (admin, ada, bo, cy, di, ed)],
        "night": night.path,
        "recovery_code": code,
        "records": [ok(ada.get(f"/games/{each}/record")) for each in (*left, *dict(first))],
        "lasting": lasting(admin, ada, night.path),
    }


if __name__ == "__main__":
    FOLDER.mkdir()
    with tempfile.TemporaryDirectory() as scratch, ClubServer(scratch) as running:
        shown = fill(running)
        assert facedown("backup", FOLDER / "club.gz", data=running.data)[0] == 0
        (FOLDER / "shown.json.gz").write_bytes(gzip.compress(json.dumps(shown).encode()))
