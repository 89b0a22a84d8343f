import hashlib
import json
import re

import jsonschema_rs
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.comparing import holds
from tests.support.players import Player, ok, refusal, rigged_war, started
from tests.support.stack import until

DOUBLE_WAR = ("7S 2C 9H 4C QS", "7H 3C 9D 5C JS")


def test_a_move_reaches_both_players_and_acknowledges_the_mover(server):
    game, ada, bo = rigged_war(server, "KS", "5H")
    with ada.socket(game) as mine, bo.socket(game) as theirs:
        version = mine.receive()["version"]
        assert theirs.receive()["version"] == version
        mine.send(id="one", version=version)
        told, heard = mine.receive(), theirs.receive()
    assert (told["action_id"], told["version"], told["active"], told["legal"]) == ("one", version + 1, [1], [])
    assert "action_id" not in heard
    assert (heard["events"], heard["legal"]) == (told["events"], [{"type": "play_turn"}])


def test_a_repeat_takes_no_second_effect_even_in_a_war_or_after_the_end(server):
    game, ada, _ = rigged_war(server, *DOUBLE_WAR, only=True)
    first = ok(ada.act(game, id="a"))
    assert ok(ada.act(game, id="a")) == first
    with ada.socket(game) as socket:
        socket.send(id="a")
        assert socket.wait_for(type="ack") == {"type": "ack", "action_id": "a", "version": first["version"]}
        ok(ada.act(game, id="b"))
        last = ok(ada.act(game, id="c"))
        assert holds(
            last["result"], {"winners": [0], "reason": "played", "scores": [10, 0], "outcomes": ["won", "lost"]}
        )
        assert ok(ada.act(game, id="c")) == last
        socket.send(id="b")
        assert socket.wait_for(type="ack")["version"] == last["version"]
    assert refusal(ada.act(game, id="d")) == (409, "GAME_OVER")


def test_refusals_change_nothing(server):
    game, ada, bo = rigged_war(server, *DOUBLE_WAR)
    clicked = ada.view(game)["version"]
    before = ok(ada.act(game, id="click", version=clicked))
    assert refusal(ada.act(game, id="second click", version=clicked)) == (409, "STALE_VERSION")
    assert refusal(bo.act(game)) == (409, "NOT_YOUR_TURN")
    assert refusal(Player(server, "Cy").act(game)) == (403, "FORBIDDEN")
    assert refusal(Player(server).act(game)) == (401, "UNAUTHENTICATED")
    for action in ({"type": "end"}, {"type": "play_turn", "seat": 1}, {"type": 7}, {}, {"type": "pace", "speed": 0}):
        assert refusal(ada.act(game, action)) == (422, "INVALID_ACTION")
    assert refusal(ada.act(game, version="1")) == (400, "INVALID_REQUEST")
    assert ada.view(game) == before


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        ("{", "INVALID_REQUEST"),
        ("", "INVALID_REQUEST"),
        ("null", "INVALID_REQUEST"),
        ('{"type": "chat"}', "INVALID_REQUEST"),
        ('{"type": "action", "id": {}, "action": {}}', "INVALID_REQUEST"),
        ('{"type": "action", "action": {"type": NaN}}', "INVALID_REQUEST"),
        ("[" * 10_000, "INVALID_REQUEST"),
        (b"{}", "INVALID_REQUEST"),
        (json.dumps("é" * 9000, ensure_ascii=False), "TOO_LARGE"),
        ("x" * 2_000_000, "TOO_LARGE"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_frame_gets_an_error_and_the_socket_stays_open(server, frame, code):
    game, ada, _ = started(server)
    with ada.socket(game) as socket:
        version = socket.receive()["version"]
        socket.connection.send(frame)
        error = socket.wait_for(type="error")
        assert (error["code"], error["action_id"]) == (code, None)
        socket.send(id="next", version=version)
        assert socket.wait_for(type="update")["version"] == version + 1


def test_somebody_elses_reconnect_makes_nothing_stale(server):
    game, ada, bo = started(server)
    version = ada.view(game)["version"]
    with bo.socket(game) as socket:
        socket.receive()
    until(lambda: not ada.view(game)["seats"][1]["connected"])
    assert ok(ada.act(game, version=version))["version"] == version + 2


def test_a_socket_resumes_from_its_version(server):
    game, ada, bo = rigged_war(server, "KS 2C", "5H 3D")
    seen = ada.view(game)
    ok(ada.act(game, id="mine"))
    ok(bo.act(game))
    with ada.socket(game, f"?stream={seen['stream']}&after={seen['version']}") as socket:
        first, second = socket.receive(), socket.receive()
    assert (first["version"], first["action_id"], first["legal"]) == (seen["version"] + 1, "mine", [])
    assert (second["version"], second["legal"]) == (seen["version"] + 2, [{"type": "play_turn"}])
    for query in (f"?stream={seen['stream']}&after=999", "?stream=other&after=1", "?after=x"):
        with ada.socket(game, query) as socket:
            assert socket.receive()["type"] == "snapshot"


def test_a_watcher_who_sits_down_gets_the_seats_stream(server):
    game, bo = Player(server, "Ada").open(), Player(server, "Bo")
    with bo.socket(game) as socket:
        watching = socket.receive()
        ok(bo.post(f"/games/{game}/join"))
        seated = socket.receive()
    assert (watching["you"]["role"], seated["type"], seated["you"]["seat"]) == ("public", "snapshot", 1)
    assert watching["stream"] != seated["stream"]


def test_a_removed_table_closes_its_sockets(server):
    ada = Player(server, "Ada")
    game = ada.open()
    with Player(server).socket(game) as socket:
        socket.receive()
        ada.post(f"/games/{game}/leave")
        assert socket.wait_for(type="error")["code"] == "GAME_NOT_FOUND"
        with pytest.raises(ConnectionClosed, match="4404"):
            socket.receive()


def test_a_quiet_socket_gets_heartbeats(server):
    game, ada, _ = started(server)
    with ada.socket(game) as socket, ada.socket(ada.open(seat=None)) as empty:
        version = socket.receive()["version"]
        assert socket.receive() == {"type": "heartbeat", "version": version}
        assert (empty.receive()["version"], empty.receive()) == (0, {"type": "heartbeat", "version": 0})


def test_no_frame_names_a_face_down_card(server):
    game, ada, bo = rigged_war(server, *DOUBLE_WAR, only=True)
    with ada.socket(game) as mine, bo.socket(game) as theirs, Player(server).socket(game) as public:
        sockets = (mine, theirs, public)
        for socket in sockets:
            socket.receive()
        assert refusal(ada.get(f"/games/{game}/record")) == (403, "FORBIDDEN")
        replies = [ada.act(game).text for _ in range(3)]
        for socket in sockets:
            socket.wait_for(status="finished")
    replies += [player.get(f"/games/{game}{path}").text for player in (ada, bo) for path in ("", "/updates")]
    everything = " ".join(replies + [frame for socket in sockets for frame in socket.frames])
    assert set(re.findall(r'"((?:\d+|[JQKA])[CDHS])"', everything)) == {"7S", "9H", "QS", "7H", "9D", "JS"}
    assert ok(ada.get(f"/games/{game}/record"))["seed"] not in everything


def test_the_record_holds_the_seed_that_was_committed_to_and_each_seats_entropy(server):
    ada, bo = Player(server, "Ada"), Player(server, "Bo")
    opened = ok(ada.post("/games", kind="war", seat=None))
    game = opened["id"]
    ok(ada.post(f"/games/{game}/join", seat=1, entropy="tea\0leaves"))
    ok(bo.post(f"/games/{game}/join", entropy="🎲"))
    ok(bo.act(game))
    assert ada.post(f"/games/{game}/leave").status_code == 204
    record = ok(Player(server).get(f"/games/{game}/record"))
    assert hashlib.sha256(bytes.fromhex(record["seed"])).hexdigest() == record["commitment"] == opened["commitment"]
    assert record["entropy"] == ["🎲", "tea\0leaves"]
    assert [command["type"] for command in record["commands"]] == ["open", "join", "join", "act", "leave"]
    assert (record["result"]["winners"], record["result"]["reason"]) == ([0], "forfeit")


def test_two_bots_play_to_the_end_and_history_pages_through_it(server):
    ada = Player(server, "Ada")
    game = ada.open(seat=None, bots=["random", "strong"])
    final = until(lambda: (view := ada.view(game))["result"] and view, 120)
    versions, after = [], 0
    while after is not None:
        page = ok(ada.get(f"/games/{game}/updates", after=after))
        assert page["base"]["version"] == after
        assert page["next"] is None or len(page["updates"]) == 500
        versions, after = versions + [update["version"] for update in page["updates"]], page["next"]
    assert versions == list(range(1, final["version"] + 1))
    assert ok(ada.get(f"/games/{game}/updates", after=final["version"]))["base"] == final
    assert refusal(ada.get(f"/games/{game}/updates", after=final["version"] + 1)) == (400, "INVALID_REQUEST")


def test_other_views_open_up_at_the_end(server):
    game, ada, bo = rigged_war(server, *DOUBLE_WAR, only=True)
    for view in ("all", "1"):
        assert refusal(ada.get(f"/games/{game}/updates", **{"as": view})) == (403, "FORBIDDEN")
    for step in range(3):
        ok(ada.act(game, id=f"step {step}"))
    stranger = Player(server)
    assert ok(stranger.get(f"/games/{game}/updates", **{"as": 1})) == ok(bo.get(f"/games/{game}/updates"))
    assert "action_id" not in stranger.get(f"/games/{game}/updates", **{"as": 0}).text
    base = ok(stranger.get(f"/games/{game}/updates", after=4, **{"as": "all"}))["base"]
    assert [card["face"] for card in base["table"]["stacks"]["battle.0"]["cards"]] == ["7S", "2C", "9H"]
    assert refusal(stranger.get(f"/games/{game}/updates", **{"as": 2})) == (400, "INVALID_REQUEST")


def test_the_asyncapi_document_describes_what_a_socket_carries(server):
    document = server.http.get(f"{server.url}/schema/asyncapi.json").json()
    names = document["channels"]["game"]["messages"]
    schema = {"anyOf": [document["components"]["messages"][name]["payload"] for name in names], **document}
    game, ada, _ = started(server)
    with ada.socket(game) as socket:
        messages = [socket.receive()]
        for action in ("play_turn", "dance"):
            socket.send(action, id=action)
            messages.append(socket.wait_for(action_id=action))
    assert [message["type"] for message in messages] == ["snapshot", "update", "error"]
    assert [jsonschema_rs.is_valid(schema, each) for each in (*messages, {"type": "update"})] == [True] * 3 + [False]
