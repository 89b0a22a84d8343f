"""Getting back into an account: by a recovery code, or by an admin's link."""

import json

from facedown_server.contracts import club_calls
from tests.support.club import OPERATOR, ask, make_admin, new_admin
from tests.support.commands import operate
from tests.support.players import Player, ok, refusal


def recover(server, code, **fields):
    return server.http.post("/sessions/recovery", json={"code": code, "cookie": False, **fields})


def use_link(server, secret):
    return server.http.post("/sessions/link", json={"secret": secret, "cookie": False})


def test_a_recovery_code_works_as_people_type_it_until_it_is_replaced(club):
    ada = Player(club, "Ada")
    assert ok(ada.get("/me"))["has_recovery_code"] is False
    old, code = (ok(ada.post("/me/recovery"))["code"] for _ in range(2))
    assert refusal(recover(club, old)) == (403, "FORBIDDEN")
    assert "that has 19" in recover(club, code[1:]).json()["message"]
    assert refusal(Player(club, token=code).get("/me"))[0] == 401
    misread = code.replace("0", "O").replace("1", "l").replace("V", "u")
    for typed in (code, code.lower(), f" {code.replace('-', ' ')}\n", code.replace("-", "–"), misread):
        assert ok(recover(club, typed))["user"]["id"] == ada.id
    assert ok(ada.get("/me"))["has_recovery_code"] is True

    with ada.notices() as socket:
        phone = Player(club, token=ok(recover(club, code, end_devices=True))["token"])
        socket.wait_for(code="UNAUTHENTICATED")
    assert refusal(ada.get("/me"))[0] == 401
    for _ in range(10):
        phone = Player(club, token=ok(recover(club, code))["token"])
    assert len(ok(phone.get("/devices"))["devices"]) == 10


def test_an_admins_link_works_once_and_its_use_is_logged_and_told(club):
    admin, ada = new_admin(club), Player(club, "Ada")
    link = ok(admin.post(f"/admin/users/{ada.id}/link"))
    assert (link["seconds"], link["url"]) == (86400, f"{club.url}/lobby#link={link['secret']}")
    with ada.notices("?all=true") as socket:
        assert ok(use_link(club, link["secret"]))["user"]["id"] == ada.id
        socket.wait_for(type="account")
    assert refusal(use_link(club, link["secret"])) == (403, "FORBIDDEN")
    assert [each["by"]["id"] for each in ok(ada.get("/me"))["admin_logins"]] == [admin.id]
    acts = [(each["type"], each["by"]["id"], each["user"]["id"]) for each in ok(admin.get("/admin/log"))["acts"][:2]]
    assert acts == [("use_link", admin.id, ada.id), ("make_link", admin.id, ada.id)]
    assert refusal(admin.post(f"/admin/users/{new_admin(club).id}/link")) == (403, "FORBIDDEN")


def test_an_admins_link_ends_with_the_right_to_make_it_and_with_the_members_other_devices(club):
    for ending in ("demoted", "promoted", "recovered"):
        admin, ada = new_admin(club), Player(club, "Ada")
        secret = ok(admin.post(f"/admin/users/{ada.id}/link"))["secret"]
        if ending == "demoted":
            ask(club, club_calls.CHANGE_MEMBER, {"admin": OPERATOR, "user": admin.id, "is_admin": False})
        elif ending == "promoted":
            make_admin(ada)
        else:
            ok(recover(club, ok(ada.post("/me/recovery"))["code"], end_devices=True))
        assert refusal(use_link(club, secret)) == (403, "FORBIDDEN"), ending


def test_a_link_from_the_command_line_can_end_the_lost_phone_and_its_code_at_once(club):
    ada = Player(club, "Ada")
    user_id, code = ada.id, ok(ada.post("/me/recovery"))["code"]
    link = json.loads(operate(club, "user", "link", ada.name.upper(), "--end-devices", "--json")[1])
    assert refusal(ada.get("/me"))[0] == 401 and refusal(recover(club, code))[0] == 403
    me = ok(Player(club, token=ok(use_link(club, link["secret"]))["token"]).get("/me"))
    assert (me["user"]["id"], me["admin_logins"][0]["by"]) == (user_id, None)
