"""Inviting people to a table, and what its host may do before the start."""

import pytest

from facedown.games.catalog import installed_games
from facedown.kit.play.verification import read_record, verify
from tests.support.players import Player, ok, refusal
from tests.support.stack import until

HOSTED = {"host_only": True}


@pytest.fixture
def people(server):
    return [Player(server, name) for name in ("Ada", "Bo", "Cy", "Di")]


def names(view):
    return [(user := seat["user"] or seat.get("reserved")) and user["name"] for seat in view["seats"]]


def own_games(player):
    return [game["id"] for game in ok(player.get("/games", mine=True, status="waiting"))["games"]]


def test_the_invited_get_the_next_seats_and_are_told_and_so_is_the_host(people):
    ada, bo, cy, di = people
    with ada.notices("?all=true") as hosts, bo.notices() as guests:
        table = ok(ada.post("/games", kind="zing", invite=[bo.id, cy.id, bo.id], bots=["easy"]))
        game = table["id"]
        assert names(table) == ["Ada", "Bo", "Cy", "Ampbot"]
        assert table["seats"][1]["invited_by"] == {"id": ada.id, "name": "Ada"}
        assert guests.receive() == {"type": "invited", "game_id": game}
        assert own_games(bo) == [game]
        assert refusal(di.post(f"/games/{game}/join")) == (409, "TABLE_FULL")
        assert ok(bo.post(f"/games/{game}/join"))["you"]["seat"] == 1
        hosts.wait_for(type="accepted", game_id=game)
        assert cy.post(f"/games/{game}/leave").status_code == 204
        hosts.wait_for(type="declined", game_id=game)
        assert own_games(cy) == []
        for _ in range(2):
            assert names(ok(ada.post(f"/games/{game}/invite", users=[di.id]))) == ["Ada", "Bo", "Di", "Ampbot"]
        assert ok(di.post(f"/games/{game}/join"))["status"] == "playing"
        assert guests.receive() == {"type": "started", "game_id": game}
    assert refusal(ada.post(f"/games/{game}/invite", users=[cy.id])) == (409, "GAME_STARTED")


def test_tables_with_invitations_are_outside_the_limit_and_bad_ones_open_nothing(people):
    ada, bo, cy, di = people
    lonely = ada.open()
    invited = [ada.open(invite=[bo.id]), ada.open(invite=[cy.id])]
    assert refusal(ada.post("/games", kind="war")) == (409, "TABLE_LIMIT")
    for invite, refused in (
        ([ada.id], (400, "INVALID_REQUEST")),
        (["u" + "0" * 16], (404, "NOT_FOUND")),
        (["u.>"], (400, "INVALID_REQUEST")),
        ([bo.id, cy.id], (409, "TABLE_FULL")),
    ):
        assert refusal(ada.post("/games", kind="war", invite=invite)) == refused
    assert sorted(own_games(ada)) == sorted([lonely, *invited])
    ok(ada.post(f"/games/{lonely}/invite", users=[di.id]))
    ada.open()


def test_the_host_arranges_the_table_and_the_record_verifies(people):
    ada, bo, cy, di = people
    game = ada.open("splendor", invite=[bo.id], options=HOSTED)
    path = f"/games/{game}"
    assert ok(cy.post(f"{path}/join"))["host"] == {"id": ada.id, "name": "Ada"}
    for route, body in {
        "start": {},
        "bots": {},
        "invite": {"users": [di.id]},
        "remove": {"user": bo.id},
        "reseat": {"user": cy.id, "seat": 0},
    }.items():
        assert refusal(cy.post(f"{path}/{route}", **body)) == (403, "FORBIDDEN")
    with cy.socket(game) as socket, cy.notices("?all=true") as notices:
        socket.wait_for(type="snapshot")
        for _ in range(2):
            assert names(ok(ada.post(f"{path}/reseat", user=cy.id, seat=0))) == ["Cy", "Bo", "Ada", None]
        assert socket.wait_for(type="snapshot")["you"]["seat"] == 0
        assert names(ok(ada.post(f"{path}/reseat", user=bo.id, seat=3))) == ["Cy", None, "Ada", "Bo"]
        assert names(ok(ada.post(f"{path}/remove", user=cy.id))) == [None, None, "Ada", "Bo"]
        assert socket.wait_for(type="snapshot")["you"]["role"] == "public"
        notices.wait_for(type="removed", game_id=game)
    assert refusal(cy.post(f"{path}/join")) == (403, "FORBIDDEN")
    assert refusal(ada.post(f"{path}/remove", user=cy.id)) == (404, "NOT_FOUND")
    assert refusal(ada.post(f"{path}/remove", user=ada.id)) == (400, "INVALID_REQUEST")
    assert refusal(ada.post(f"{path}/reseat", user=bo.id, seat=4)) == (400, "INVALID_REQUEST")
    ok(ada.post(f"{path}/invite", users=[cy.id]))
    ok(cy.post(f"{path}/join"))
    bot = ok(ada.post(f"{path}/bots"))["seats"][1]["user"]["id"]
    ok(ada.post(f"{path}/remove", user=bot))
    assert names(ok(ada.post(f"{path}/start"))) == ["Cy", "Ada"]
    assert own_games(bo) == []
    assert refusal(ada.post(f"{path}/remove", user=cy.id)) == (409, "GAME_STARTED")
    ok(cy.act(game, "resign"))
    assert verify(read_record(ok(ada.get(f"{path}/record"))), installed_games()) > 0


def test_a_hosted_table_closes_when_its_host_leaves(people):
    ada, bo, cy, _ = people
    game = ada.open("zing", invite=[bo.id], options=HOSTED)
    ok(cy.post(f"/games/{game}/join"))
    with bo.notices("?all=true") as notices:
        assert ada.post(f"/games/{game}/leave").status_code == 204
        notices.wait_for(type="removed", game_id=game)
    assert own_games(bo) == own_games(cy) == []
    assert refusal(bo.post(f"/games/{game}/join")) == (404, "GAME_NOT_FOUND")


def test_one_who_declines_does_not_close_the_table_of_a_host_without_a_seat(people):
    ada, bo, cy, _ = people
    game = ada.open(seat=None, invite=[bo.id, cy.id])
    assert bo.post(f"/games/{game}/leave").status_code == 204
    assert names(cy.view(game)) == [None, "Cy"]
    assert cy.post(f"/games/{game}/leave").status_code == 204
    ok(ada.post(f"/games/{game}/invite", users=[bo.id, cy.id]))
    with ada.notices("?all=true") as notices:
        for guest in (bo, cy):
            ok(guest.post(f"/games/{game}/join"))
            notices.wait_for(type="accepted", game_id=game)


def test_accepting_another_seat_is_told_and_so_is_a_seat_that_a_bot_gets(people):
    ada, bo, cy, _ = people
    game = ada.open("hearts", invite=[bo.id, cy.id])
    with ada.notices("?all=true") as hosts, cy.notices("?all=true") as guests:
        ok(bo.post(f"/games/{game}/join", seat=3))
        hosts.wait_for(type="accepted", game_id=game)
        ok(bo.post(f"/games/{game}/bots", seat=2))
        guests.wait_for(type="removed", game_id=game)


def test_a_guest_must_decline_before_observing(people):
    ada, bo, _, _ = people
    game = ada.open("phantom_go", invite=[bo.id], options={"observers": True})
    assert "Decline first" in bo.post(f"/games/{game}/join", role="observer").json()["message"]
    assert bo.post(f"/games/{game}/leave").status_code == 204
    assert ok(bo.post(f"/games/{game}/join", role="observer"))["you"]["role"] == "observer"


def test_blocking_stops_invitations_rematches_and_talk_until_it_is_undone(people):
    ada, bo, cy, _ = people
    pending, game = ada.open(invite=[bo.id]), ada.open("splendor", seats=3, invite=[bo.id, cy.id])
    for player in (bo, cy):
        ok(player.post(f"/games/{game}/join"))
    for _ in range(2):
        assert bo.post(f"/me/blocks/{ada.id}").status_code == 204
    assert ok(bo.get("/me/blocks")) == {"users": [{"id": ada.id, "name": "Ada"}]}
    assert names(ada.view(pending)) == ["Ada", None]
    assert ada.post("/games", kind="war", invite=[bo.id]).json()["message"] == "Bo is not taking your invitations."
    assert refusal(ada.post(f"/games/{pending}/invite", users=[bo.id])) == (403, "FORBIDDEN")

    with bo.socket(game, "?chat=true") as socket:
        socket.wait_for(type="snapshot")
        ok(ada.post(f"/games/{game}/chat", text="Psst"))
        ok(cy.post(f"/games/{game}/chat", text="Hello"))
        assert socket.wait_for(type="chat")["text"] == "Hello"
    said = {each: [m["text"] for m in ok(each.get(f"/games/{game}/chat"))["messages"]] for each in (bo, cy)}
    assert said == {bo: ["Hello"], cy: ["Psst", "Hello"]}

    for player in (ada, cy):
        ok(player.act(game, "resign"))
    assert refusal(ada.post(f"/games/{game}/rematch")) == (403, "FORBIDDEN")
    assert bo.delete(f"/me/blocks/{ada.id}").status_code == 204
    with bo.notices() as notices:
        rematch = ok(ada.post(f"/games/{game}/rematch"))["id"]
        assert notices.receive() == {"type": "rematch", "game_id": rematch}
    ok(ada.post(f"/games/{rematch}/join"))
    assert bo.post(f"/me/blocks/{ada.id}").status_code == 204
    assert own_games(bo) == []
    assert refusal(bo.post(f"/me/blocks/{bo.id}")) == (400, "INVALID_REQUEST")
    assert refusal(bo.post("/me/blocks/nobody")) == (404, "NOT_FOUND")


def test_a_link_to_a_table_has_a_preview_in_which_names_stay_text(server):
    host = Player(server, '"><script>Eve')
    game = host.open("hearts", options={"move_seconds": 3 * 86400})
    page = until(lambda: "og:title" in (text := server.http.get(f"{server.url}/game/{game}").text) and text)
    assert '<meta property="og:title" content="Play Hearts with &quot;&gt;&lt;script&gt;Eve">' in page
    assert '<meta property="og:description" content="1 of 4 seats taken, 3 days a move.">' in page
    missing = server.http.get(f"{server.url}/game/no.such.game")
    assert (missing.status_code, "og:title" in missing.text) == (200, False)
