"""Sockets that are opened with `catch_up=true`, and bring what their page would otherwise fetch."""

from facedown.protocol.chat import MAX_TEXT
from facedown_server.edge.bundle import INDEX
from facedown_server.edge.sockets.catch_up import MOST_BYTES
from tests.support.players import Player, Socket, ok, started
from tests.support.stack import until
from tests.support.talk import chat, say


def chat_history(player, game):
    with player.socket(game, "?chat=true&catch_up=true") as socket:
        assert socket.receive()["type"] == "snapshot"
        return socket.wait_for(type="chat_history")


def overview(player):
    with Socket(player.server, "/me/ws?all=true&catch_up=true", additional_headers=player.headers) as socket:
        return socket.wait_for(type="overview")


def test_a_games_socket_brings_just_the_talk_that_its_user_may_read(server):
    game, ada, _ = started(server)
    watcher = Player(server, "Cy")
    ok(say(ada, game, "Hello"))
    ok(say(watcher, game, "She will lose", "watchers"))
    for reader, texts in ((ada, ["Hello"]), (watcher, ["Hello", "She will lose"]), (Player(server), ["Hello"])):
        told = chat_history(reader, game)["chat"]
        assert told == chat(reader, game)
        assert [message["text"] for message in told["messages"]] == texts


def test_long_talk_is_left_to_be_fetched(server):
    game, ada, _ = started(server)
    text = "🂡" * MAX_TEXT
    for _ in range(MOST_BYTES // len(text.encode()) + 1):
        ok(say(ada, game, text))
    assert chat_history(ada, game) == {"type": "chat_history"}


def test_the_users_socket_brings_the_account_and_the_unfinished_games_as_the_routes_give_them(server):
    playing, ada, bo = started(server, options={"unlisted": True})
    invited, ended = bo.open(invite=[ada.id]), ada.open(bots=["random"])
    ok(ada.act(ended, "resign"))
    started(server)

    def listed():
        return [
            game for each in ("waiting", "playing") for game in ok(ada.get("/games", mine=True, status=each))["games"]
        ]

    until(lambda: [game["id"] for game in listed()] == [invited, playing])
    told = overview(ada)
    assert (told["me"], told["games"]) == (ok(ada.get("/me")), listed())
    assert told["app"] in INDEX.read_text() if INDEX.exists() else told["app"] is None

    assert ada.post(f"/games/{invited}/leave").is_success
    until(lambda: [game["id"] for game in overview(ada)["games"]] == [playing])


def test_a_login_that_has_just_ended_does_not_get_in_by_its_other_sockets_check(server):
    game, ada, _ = started(server)
    with ada.socket(game, "?catch_up=true") as socket:
        assert socket.receive()["type"] == "snapshot"
        assert ada.delete("/sessions/current").is_success
        socket.wait_for(type="error", code="UNAUTHENTICATED")
    for path in (f"/games/{game}/ws", "/me/ws"):
        with Socket(server, f"{path}?catch_up=true", additional_headers=ada.headers) as late:
            assert late.receive()["code"] == "UNAUTHENTICATED"


def test_a_socket_gets_its_own_users_updates_whatever_seat_it_names(server):
    game, ada, bo = started(server, "zing", seats=2)
    watcher = Player(server, "Cy")
    sockets = [(player, player.socket(game, f"?seat={seat}")) for player, seat in ((ada, 0), (bo, 0), (watcher, 1))]
    for player, socket in sockets:
        assert socket.receive()["stream"] == player.view(game)["stream"]
    mover = (ada, bo)[ada.view(game)["active"][0]]
    ok(mover.act(game, mover.view(game)["legal"][0]))
    for player, socket in sockets:
        with socket:
            told = socket.wait_for(
                lambda update: any(each["type"] == "move" for each in update["events"]), type="update"
            )
            [stored, *_] = ok(player.get(f"/games/{game}/updates", after=told["version"] - 1))["updates"]
            assert told["events"] == stored["events"]
            assert bool(told["legal"]) == (player not in (mover, watcher))
