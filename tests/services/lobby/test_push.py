"""Web Push, against a stand-in service on loopback."""

import pytest

from facedown.protocol.errors import Refused
from facedown_server.lobby.push.services import is_allowed
from facedown_server.runtime.settings import Settings
from tests.support.players import Player, ok, refusal
from tests.support.push_service import HANG, PushService
from tests.support.stack import until

DAY = {"move_seconds": 86400}


@pytest.fixture
def service():
    with PushService() as running:
        yield running


def test_each_notice_of_a_slow_game_is_pushed_once_whatever_is_open(server, service):
    ada, bo = Player(server, "Ada <b>"), Player(server, "Bo")
    hers, his = service.subscribe(ada), service.subscribe(bo)
    game = ada.open("phantom_go", invite=[bo.id], options=DAY)
    invitation = his.wait_for("invited", game)
    assert invitation["title"] == "Ada <b> invites you to Phantom Go"
    assert invitation["body"] == "Each move may take 1 day."
    with bo.notices(), bo.socket(game) as socket:
        socket.wait_for(type="snapshot")
        ok(bo.post(f"/games/{game}/join"))
        ok(ada.act(game, "pass"))
        his.wait_for("your_turn", game)
        ok(bo.act(game, "resign"))
    assert hers.wait_for("finished", game)["body"] == "You won."
    assert (hers.types(game), his.types(game)) == (["started", "your_turn", "finished"], ["invited", "your_turn"])
    request = his.requests[0]
    assert request["key"] == ok(bo.get("/push/key"))["key"]
    assert (request["claims"]["aud"], request["claims"]["sub"]) == (service.origin, "https://127.0.0.1")
    assert request["headers"]["Content-Encoding"] == "aes128gcm"
    assert int(request["headers"]["TTL"]) > 86400


def test_a_live_turn_is_pushed_only_to_one_who_does_not_have_the_game_open(server, service):
    ada, bo = Player(server, "Ada"), Player(server, "Bo")
    his, game = service.subscribe(bo), ada.open("phantom_go")
    ok(bo.post(f"/games/{game}/join"))

    def move(player):
        ok(player.act(game, next(each for each in player.view(game)["legal"] if each["type"] != "pass")))

    def move_until_turn_of(player, mover):
        while not player.view(game)["legal"]:
            move(mover)

    with bo.notices() as notices:
        with bo.socket(game) as socket:
            socket.wait_for(type="snapshot")
            for _ in range(2):
                move_until_turn_of(ada, bo)
                move_until_turn_of(bo, ada)
                notices.wait_for(type="your_turn", game_id=game)
        his.wait_for("your_turn", game)
    ok(ada.act(game, "resign"))
    his.wait_for("finished", game)
    assert his.types(game) == ["your_turn", "finished"]


def test_a_service_that_hangs_holds_up_nobody_and_one_that_fails_is_tried_again(server, service):
    ada, bo = Player(server, "Ada"), Player(server, "Bo")
    hers, his = service.subscribe(ada), service.subscribe(bo)
    hers.answers, his.answers = [HANG], [503]
    game = ada.open("phantom_go", invite=[bo.id], options=DAY)
    ok(bo.post(f"/games/{game}/join"))
    until(lambda: hers.requests)
    ok(ada.act(game, "pass"))
    his.wait_for("your_turn", game)
    his.wait_for("invited", game)
    assert sorted(his.types(game)) == ["invited", "your_turn"]


@pytest.mark.parametrize("ending", ["gone", "unsubscribed", "replaced"])
def test_a_subscription_that_has_ended_gets_nothing_more(server, service, ending):
    ada, bo = Player(server, "Ada"), Player(server, "Bo")
    link = ok(bo.post("/devices/link"))["secret"]
    other_device = Player(server, token=ok(bo.post("/sessions/link", secret=link, cookie=False))["token"])
    ended, other = service.subscribe(bo), service.subscribe(other_device)
    if ending == "gone":
        ended.answers = [410]
    elif ending == "unsubscribed":
        assert bo.delete("/me/push").status_code == 204
    else:
        assert bo.post("/me/push", **other.subscription).status_code == 204
    games = [ada.open(invite=[bo.id]) for _ in range(3)]
    for game in games:
        other.wait_for("invited", game)
    assert len(other.requests) == 3
    until(lambda: ended.requests or ending != "gone")
    assert len(ended.requests) == (ending == "gone")


def test_a_bad_subscription_is_refused_with_its_cause(server, service):
    ada, good = Player(server, "Ada"), service.new_browser().subscription
    refused = ada.post("/me/push", **{**good, "endpoint": good["endpoint"].replace("http:", "https:")})
    assert refusal(refused) == (403, "FORBIDDEN")
    assert "FACEDOWN_PUSH_SERVICES" in refused.json()["message"]
    for keys in ({"p256dh": "AAAA"}, {"p256dh": "é"}, {"auth": ""}):
        assert refusal(ada.post("/me/push", **{**good, "keys": good["keys"] | keys})) == (400, "INVALID_REQUEST")


def test_by_default_only_the_browsers_own_services_are_allowed():
    """This compares strings, and sends nothing."""
    origins = Settings().push_origins
    for host in ("fcm.googleapis.com", "updates.push.services.mozilla.com", "web.push.apple.com"):
        assert is_allowed(f"https://{host}/send/a:b?c=d", origins)
        for other in (f"http://{host}/a", f"https://{host}:8443/a", f"https://{host}.invalid/a"):
            assert not is_allowed(other, origins)
    assert not is_allowed("https://site.invalid/.push.apple.com/a", origins)
    for odd in ("https://a.push.apple.com@site.invalid/", "https://site.invalid#.push.apple.com/", "file:///a", ""):
        with pytest.raises(Refused):
            is_allowed(odd, origins)
    assert Settings(push_services="none").push_origins == []
