"""What the examples do that needs no server."""

import runpy
import sqlite3

from tests.support.paths import ROOT


def test_the_leaderboard_forgets_the_name_of_a_deleted_user():
    count, database = runpy.run_path(ROOT / "examples/leaderboard.py")["count"], sqlite3.connect(":memory:")
    database.execute("CREATE TABLE wins (game, kind, user, name, PRIMARY KEY (game, user))")
    for name in ("Ada", "Deleted user"):
        seats = [{"seat": 0, "user": {"id": "u1", "name": name}, "bot": None}]
        count({"id": "g1", "kind": "war", "seats": seats, "result": {"outcomes": ["won"]}}, database)
    assert database.execute("SELECT name FROM wins").fetchall() == [("Deleted user",)]
    database.close()
