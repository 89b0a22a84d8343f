"""Exporting and deleting an account, and how far a new name reaches."""

import gzip
import secrets

import pytest
from msgspec.json import encode

from facedown.games.catalog import installed_games
from facedown.games.hearts import hearts
from facedown.kit.core.export import whole_record
from facedown.kit.play.verification import read_record, verify
from facedown.kit.testing.position import Position
from facedown_server.stores import chat as chat_store
from facedown_server.stores.records import fold, parse
from facedown_server.stores.renames import FOR_EVER, renamed, renamed_log
from tests.support.club import new_admin, published_results
from tests.support.commands import operate
from tests.support.players import Player, ok, refusal, started
from tests.support.stack import until
from tests.support.talk import chat, say, texts

ADA = "u" + "a" * 16


def test_an_export_has_everything_but_of_a_live_game_only_the_seats_view(club):
    finished, ada, bo = started(club, options={"rated": True})
    ok(say(ada, finished, "Good luck"))
    ok(say(bo, finished, "And to you"))
    ok(bo.act(finished, "resign"))
    live = ada.open("zing", seats=2, invite=[bo.id])
    ok(bo.post(f"/games/{live}/join"))
    night, code = ok(ada.post("/tournaments", name="Night", kind="war")), ok(ada.post("/me/recovery"))["code"]
    ada.post(f"/me/blocks/{bo.id}").raise_for_status()
    until(lambda: ok(ada.get(f"/users/{ada.id}"))["ratings"])

    response = ada.get("/me/export")
    export, games = ok(response), {each["summary"]["id"]: each for each in response.json()["games"]}
    assert "attachment" in response.headers["content-disposition"] and code not in response.text
    assert games[finished]["record"] == ok(ada.get(f"/games/{finished}/record"))
    assert games[live].keys() == {"summary", "view"} and games[live]["view"] == ada.view(live)
    assert [(each["game_id"], each["text"]) for each in export["talk"]] == [(finished, "Good luck")]
    assert (export["user"]["id"], export["blocked"][0]["id"], export["tournaments"]) == (ada.id, bo.id, [night])
    assert (export["ratings"][0]["won"], len(export["devices"])) == (1, 1) and "logins" not in export["devices"][0]


@pytest.mark.parametrize("way", ["deleted", "renamed"])
def test_the_old_name_goes_from_games_talk_standings_results_and_backups(club, tmp_path, way):
    admin, (finished, ada, bo), cy = new_admin(club), started(club, options={"rated": True}), Player(club, "Cy")
    old, user_id = f'Rude "{secrets.token_hex(4)}\\', ada.id
    mark, new = old[6:-1], "Deleted user" if way == "deleted" else f"Kind {secrets.token_hex(4)}"
    ok(bo.act(finished, "resign"))
    ok(ada.patch("/sessions/current", name=old))
    played, declined = ada.open(invite=[bo.id], options={"rated": True}), bo.open(invite=[ada.id])
    ok(bo.post(f"/games/{played}/join"))
    ada.post(f"/games/{declined}/leave").raise_for_status()
    ok(cy.post(f"/games/{declined}/join"))
    for game in (played, declined):
        ok(bo.act(game, "resign"))
    ok(say(ada, played, "Hello"))
    ok(say(bo, played, "Goodbye"))
    ok(ada.post(f"/games/{played}/rematch"))
    live = ada.open("splendor", seats=3, invite=[bo.id, cy.id])
    for each in (bo, cy):
        ok(each.post(f"/games/{live}/join"))
    ada.post(f"/me/blocks/{cy.id}").raise_for_status()
    until(
        lambda: (
            mark in published_results(club)
            and club.stored_entry(played) is None
            and club.stored_entry(declined) is None
        )
    )
    assert mark in bo.get(f"/games/{declined}/record").text
    [rating] = until(lambda: [each for each in ok(bo.get(f"/users/{bo.id}"))["ratings"] if each["games"] == 2])

    if way == "deleted":
        assert ada.delete("/me").status_code == 204
        assert refusal(ada.get("/me"))[0] == 401 and refusal(bo.get(f"/users/{user_id}"))[0] == 404
        assert until(lambda: bo.view(live)["seats"][0].get("resigned"))
        assert texts(bo, played) == ["Goodbye"]
    else:
        ok(admin.patch(f"/admin/users/{user_id}", name=new))
        assert ok(say(ada, live, "It is me"))["user"]["name"] == chat(bo, played)["messages"][0]["user"]["name"] == new
    paths = [
        f"/games/{game}{rest}"
        for game in (played, declined)
        for rest in ("", "/record", "/updates", "/chat", "/rematch")
    ]
    paths += ["/games?status=finished", "/standings?kind=war", f"/users?q={mark}"]

    def shown():
        return "".join(club.http.get(path, headers=bo.headers).raise_for_status().text for path in paths)

    until(lambda: mark not in shown() + published_results(club))
    assert played in published_results(club) and bo.view(finished)["seats"][0]["user"] == {"id": user_id, "name": new}
    standings = [each["user"]["name"] for each in ok(bo.get("/standings", kind="war"))["standings"]]
    assert (new in standings) == (way == "renamed") and ok(bo.get(f"/users/{bo.id}"))["ratings"] == [rating]
    assert operate(club, "backup", tmp_path / "backup.gz")[0] == 0
    assert (
        live.encode() in (backup := gzip.decompress((tmp_path / "backup.gz").read_bytes()))
        and mark.encode() not in backup
    )

    admin.post(f"/admin/games/{live}/end").raise_for_status()
    until(lambda: mark not in bo.get(f"/games/{live}/record").text and live in published_results(club))
    assert mark not in published_results(club)
    for game in (finished, played, declined, live):
        verify(read_record(ok(bo.get(f"/games/{game}/record"))), installed_games())
    ok(club.join(old, club.invite))


@pytest.mark.parametrize(("name", "stays"), [("Ada", False), ("ampbot", True)])
def test_a_game_with_bots_still_verifies_because_a_name_that_a_bot_avoided_stays(name, stays):
    class WithBots(Position):
        def send(self, kind, user, **fields):
            if kind == "open":
                super().send("open", {"id": ADA, "name": name}, seat=0, bots=["random"] * 3)
            elif kind != "join":
                super().send(kind, user, **fields)

    position = WithBots(hearts)
    position.send("abort", None)
    log = renamed_log(list(map(encode, position.records)), {ADA: {"name": "Gone", "until": FOR_EVER}}, "2026")
    records = list(map(parse, log))
    record = read_record(parse(encode(whole_record(records, fold(records)))))
    assert verify(record, installed_games()) and record["seats"][0]["user"]["name"] == (name if stays else "Gone")


def test_a_rename_leaves_later_games_and_users_text_alone_but_reaches_what_bots_have_said():
    renames, user = {ADA: {"name": "Kind", "until": "2026-06"}}, {"id": ADA, "name": "Al"}
    game = {"seats": [user], "entropy": encode(user).decode()}
    assert renamed(game, renames, "2026-07") == game
    assert renamed(game, renames, "2026-05") == game | {"seats": [user | {"name": "Kind"}]}
    said = {"at": "2026-07", "user": {"id": "bot-1-1", "name": "Cogbot"}, "text": "Al is a wolf. Also, Al lies."}
    shown = chat_store.as_shown(said | {"opened_at": "2026-05", "about": [user]}, renames)
    assert shown == said | {"text": "Kind is a wolf. Also, Kind lies."}
