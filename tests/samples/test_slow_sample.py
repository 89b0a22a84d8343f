"""A backup of format 4, which `record_slow.py` made, still opens."""

import json

from facedown.games.catalog import installed_games
from facedown.kit.play.verification import read_record, verify
from tests.samples.record_slow import FOLDER
from tests.support.commands import facedown
from tests.support.comparing import holds
from tests.support.players import Player, ok, refusal
from tests.support.stack import Server, until
from tests.support.uptime import hours_left


def test_slow_games_have_the_time_that_was_left_and_invitations_blocks_and_the_push_key_are_kept(tmp_path):
    shown = json.loads((FOLDER / "shown.json").read_text())
    # The sample's subscription names a port that is no longer a test's own.
    server = Server(tmp_path, {"FACEDOWN_PUSH_SERVICES": "none"})
    assert facedown("restore", FOLDER / "slow.gz", data=server.data)[0] == 0
    with server:
        ada, bo, cy = (Player(server, token=token) for token in shown["tokens"])
        game, invitation = shown["playing"], shown["invitation"]
        assert hours_left(ada, game) == 14
        assert ok(bo.act(game, bo.view(game)["legal"][0]))["host"]["name"] == "Ada"
        assert holds(ada.view(invitation["id"]), invitation)
        until(lambda: len(ok(bo.get("/games", mine=True))["games"]) == 3)
        assert refusal(cy.post("/games", kind="war", invite=[bo.id])) == (403, "FORBIDDEN")
        assert ok(ada.get("/push/key")) == shown["push_key"]
        assert holds(ok(ada.get(f"/games/{shown['record']['id']}/record")), shown["record"])
    assert verify(read_record(shown["record"]), installed_games()) > 0
