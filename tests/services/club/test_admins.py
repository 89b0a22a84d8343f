"""What admins do to members, tables and talk, and what they are not shown."""

import getpass
import json

from facedown.games.catalog import installed_games
from facedown.kit.play.verification import read_record, verify
from tests.support.club import make_admin, new_admin
from tests.support.commands import operate
from tests.support.players import Player, ok, refusal, started
from tests.support.stack import until
from tests.support.talk import chat, listen, say, texts


def last_acts(admin, count):
    acts = ok(admin.get("/admin/log"))["acts"][:count][::-1]
    return [(each["type"], each["by"] and each["by"]["id"], each.get("user", {}).get("id")) for each in acts]


def reports_in(admin, game):
    return [each for each in ok(admin.get("/admin/reports"))["reports"] if each["game_id"] == game]


def test_a_banned_member_is_shut_out_and_taken_off_every_table_and_the_others_play_on(club):
    admin, (duel, ada, bo), cy = new_admin(club), started(club), Player(club, "Cy")
    trio = ada.open("splendor", seats=3, invite=[bo.id, cy.id])
    for each in (bo, cy):
        ok(each.post(f"/games/{trio}/join"))
    hosted = ada.open(invite=[bo.id], options={"host_only": True})
    invited, watched = bo.open(invite=[ada.id]), cy.open("phantom_go", bots=["random"], options={"observers": True})
    ok(ada.post(f"/games/{watched}/join", role="observer"))
    name = ada.name
    with ada.socket(trio) as socket:
        socket.wait_for(type="snapshot")
        for _ in range(2):
            assert ok(admin.patch(f"/admin/users/{ada.id}", banned=True))["banned"] is True
        socket.wait_for(type="error")

    assert "banned" in ada.get("/me").json()["message"]
    assert until(lambda: bo.view(duel)["result"])["reason"] == "forfeit"
    table = until(lambda: (view := bo.view(trio))["legal"] and view)
    assert table["seats"][0]["resigned"] and ok(bo.act(trio, table["legal"][0]))["status"] == "playing"
    until(lambda: bo.get(f"/games/{hosted}").status_code == 404)
    until(lambda: "reserved" not in bo.view(invited)["seats"][1] and not cy.view(watched)["observers"])
    assert refusal(bo.post(f"/games/{duel}/rematch")) == (403, "FORBIDDEN")
    assert ok(bo.get("/users", q=name))["users"] == []
    assert [each["banned"] for each in ok(admin.get("/admin/users", q=name))["users"]] == [True]
    record = ok(bo.get(f"/games/{duel}/record"))
    assert verify(read_record(record), installed_games()) and record["commands"][-1]["user"] is None

    ok(admin.patch(f"/admin/users/{ada.id}", banned=False))
    assert ada.name == name
    assert last_acts(admin, 2) == [("ban", admin.id, ada.id), ("unban", admin.id, ada.id)]
    assert refusal(admin.patch(f"/admin/users/{admin.id}", banned=True)) == (403, "FORBIDDEN")


def test_a_muted_member_plays_on_but_cannot_talk_or_take_a_new_name(club):
    admin, (game, ada, _) = new_admin(club), started(club)
    ok(admin.patch(f"/admin/users/{ada.id}", muted=True))
    for response in (
        say(ada, game, "Hi"),
        ada.patch("/sessions/current", name="Rude"),
        ada.post("/tournaments", name="Rude", kind="war"),
    ):
        assert refusal(response) == (403, "FORBIDDEN") and "muted" in response.json()["message"]
    assert [each["can_write"] for each in chat(ada, game)["channels"]] == [False]
    ok(ada.act(game))
    ok(admin.patch(f"/admin/users/{ada.id}", muted=False))
    ok(say(ada, game, "Sorry"))


def test_a_reported_message_is_removed_for_everybody_or_kept(club):
    admin, (game, ada, bo) = new_admin(club), started(club)
    rude, mild = (ok(say(ada, game, text)) for text in ("Rude", "Mild"))
    for message in (rude, rude, mild):
        assert bo.post(f"/games/{game}/chat/{message['id']}/report").status_code == 204
    assert refusal(ada.post(f"/games/{game}/chat/{rude['id']}/report"))[0] == 400
    assert [(each["message"], len(each["reported_by"])) for each in reports_in(admin, game)] == [(rude, 1), (mild, 1)]
    with listen(bo, game) as socket:
        admin.delete(f"/admin/games/{game}/chat/{rude['id']}").raise_for_status()
        assert socket.wait_for(type="chat_removed")["id"] == rude["id"]
    assert refusal(admin.delete(f"/admin/games/{game}/chat/{rude['id']}")) == (404, "NOT_FOUND")
    admin.delete(f"/admin/games/{game}/chat/{mild['id']}/report").raise_for_status()
    assert (texts(bo, game), reports_in(admin, game)) == (["Mild"], [])
    assert last_acts(admin, 2) == [("remove_message", admin.id, ada.id), ("dismiss_report", admin.id, ada.id)]


def test_an_admin_learns_nothing_of_a_private_channel_or_an_unlisted_game_until_the_end(club):
    game, ada, bo = started(club, "goofspiel", seats=2)
    hidden, cy, di = started(club, options={"unlisted": True})
    playing, watching, wes = make_admin(ada), new_admin(club), Player(club, "Wes")
    told = [ok(say(wes, game, text, channel="watchers")) for text in ("Bo holds the king", "And the queen")]
    assert refusal(bo.post(f"/games/{game}/chat/{told[0]['id']}/report")) == (404, "NOT_FOUND")
    watching.post(f"/games/{game}/chat/{told[0]['id']}/report").raise_for_status()
    di.post(f"/games/{hidden}/chat/{ok(say(cy, hidden, 'Rude'))['id']}/report").raise_for_status()
    before = ok(playing.get("/admin/log"))
    watching.delete(f"/admin/games/{game}/chat/{told[1]['id']}").raise_for_status()

    assert (len(reports_in(watching, game)), reports_in(playing, game), reports_in(watching, hidden)) == (1, [], [])
    assert ok(playing.get("/admin/log")) == before
    for path in (told[0]["id"], f"{told[0]['id']}/report"):
        assert refusal(playing.delete(f"/admin/games/{game}/chat/{path}")) == (404, "NOT_FOUND")
    assert watching.view(game) == wes.view(game) and refusal(watching.get(f"/games/{game}/record"))[0] == 403
    assert "king" not in operate(club, "user", "export", wes.id)[1]

    for each in (game, hidden):
        assert watching.post(f"/admin/games/{each}/end").status_code == 204
        assert len(reports_in(playing, each)) == 1
    assert bo.view(game)["result"]["reason"] == "aborted"
    assert refusal(watching.post(f"/admin/games/{game}/end")) == (409, "GAME_OVER")
    assert [each[0] for each in last_acts(playing, 4)] == ["remove_message", "export", "end_game", "end_game"]


def test_the_commands_do_the_same_in_the_operators_name(server):
    (game, ada, bo), name = started(server), "Wilhelmina von Test"
    Player(server, "Bo")
    code, output = operate(server, "user", "ban", "Bo")
    assert code == 1 and "users are called “Bo”. Give an id" in output
    assert "[admin]" in operate(server, "user", "admin", ada.id)[1]
    assert name in operate(server, "user", "rename", bo.id, f" {name} ")[1]
    assert "[muted]" in operate(server, "user", "mute", name.lower())[1]
    [listed] = json.loads(operate(server, "user", "list", "wilhelmina", "--json")[1])["users"]
    assert (listed["id"], listed["muted"]) == (bo.id, True)

    message = ok(say(ada, game, "Two\nlines"))
    bo.post(f"/games/{game}/chat/{message['id']}/report").raise_for_status()
    assert f'{game}/{message["id"]} Ada ({ada.id}) said "Two\\nlines"' in operate(server, "reports")[1]
    assert operate(server, "reports", "--remove", f"{game}/{message['id']}")[0] == 0
    assert operate(server, "end", game)[0] == 0
    assert operate(server, "user", "delete", name) == (0, f"Deleted {name} ({bo.id}).")
    acts = json.loads(operate(server, "admin-log", "--json")[1])["acts"][-6:]
    assert [each["type"] for each in acts] == ["make_admin", "rename", "mute", "remove_message", "end_game", "delete"]
    assert {(each["by"], each["operator"]) for each in acts} == {(None, getpass.getuser())}
