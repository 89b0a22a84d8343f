"""The OpenAPI document, held against the running server and against the tools that read it."""

import json
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest
import schemathesis

from facedown.client import keys
from tests.support.club import make_admin
from tests.support.paths import ROOT
from tests.support.players import Player, ok, persistently, started
from tests.support.proxy import Proxy
from tests.support.push_service import PushService
from tests.support.stack import until

CHECKS = [
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
]


@pytest.fixture
def document(server):
    return ok(server.http.get(f"{server.url}/schema/openapi.json"))


@pytest.fixture
def subscription():
    with PushService() as service:
        yield service.new_browser().subscription


def run(*command, cwd, stdin=None):
    done = subprocess.run(command, cwd=cwd, input=stdin, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-4000:]
    return done.stdout


def operations(document):
    return {
        (method.upper(), path): each for path, methods in document["paths"].items() for method, each in methods.items()
    }


def test_a_generated_client_plays_a_turn_under_a_proxys_prefix(server, document, tmp_path):
    (tmp_path / "node_modules").symlink_to(ROOT / "web/node_modules")
    (tmp_path / "package.json").write_text('{"type": "module"}')
    (tmp_path / "openapi.json").write_text(json.dumps(document))
    shutil.copy(Path(__file__).with_name("play_a_turn.ts"), tmp_path)
    tools = tmp_path / "node_modules/.bin"
    run(tools / "openapi-typescript", "openapi.json", "-o", "api.ts", "--default-non-nullable=false", cwd=tmp_path)
    flags = ["--strict", "--skipLibCheck", "--module", "nodenext", "--types", "node"]
    run(tools / "tsc", *flags, "play_a_turn.ts", cwd=tmp_path)
    with Proxy(server, "/tables") as proxy:
        printed = run("node", "play_a_turn.js", f"{proxy.url}/schema/openapi.json", cwd=tmp_path)
    assert printed == "401 UNAUTHENTICATED Log in first: choose a name.\n"


def test_javascript_can_read_every_pattern(server, tmp_path):
    documents = [ok(server.http.get(f"{server.url}/schema/{name}.json")) for name in ("openapi", "asyncapi")]
    # With the `u` flag, an escape that JavaScript does not know, such as \Z, is an error.
    script = """JSON.parse(fs.readFileSync(0), (key, value) => {
        if (key === 'pattern') console.log(new RegExp(value, 'u').source)
    })"""
    patterns = run("node", "-e", script, cwd=tmp_path, stdin=json.dumps(documents)).splitlines()
    assert {"^[a-z0-9_]{0,32}$", "^[a-z0-9]{1,32}$", "^[0-9a-f]{64}$"} <= set(patterns)


def test_each_route_needs_the_login_that_the_document_says(server, document, subscription):
    game, ada, _ = started(server)
    proof = keys.proof(keys.new_key("u" + "0" * 16), "add key", server.url, "challenge")
    bodies = {
        "/api/v1/games": {"kind": "war"},
        "/api/v1/games/{game_id}/actions": {"action": {}},
        "/api/v1/games/{game_id}/chat": {"text": "Hello"},
        "/api/v1/games/{game_id}/invite": {"users": [ada.id]},
        "/api/v1/games/{game_id}/remove": {"user": ada.id},
        "/api/v1/games/{game_id}/reseat": {"user": ada.id, "seat": 0},
        "/api/v1/me/plays": {"kinds": []},
        "/api/v1/me/push": subscription,
        "/api/v1/sessions/current": {"name": "Ada"},
        "/api/v1/devices/key": proof,
        "/api/v1/tournaments": {"name": "Night", "kind": "war"},
        "/api/v1/tournaments/{tournament_id}": {"name": "Night"},
        "/api/v1/tournaments/{tournament_id}/enter": {"user": ada.id},
        "/api/v1/tournaments/{tournament_id}/remove": {"user": ada.id},
    }
    for (method, path), operation in operations(document).items():
        ids = {"game_id": game, "user_id": ada.id, "tournament_id": "0" * 12, "kind": "war", "file_name": "x.svg"}
        url = server.url + path.format_map(defaultdict(lambda: "x", ids))

        def is_refused(token, query="", method=method, path=path, url=url):
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            return server.http.request(method, url + query, json=bodies.get(path), headers=headers).status_code == 401

        security = operation.get("security", [])
        assert is_refused(None) == (bool(security) and {} not in security), (method, path)
        assert is_refused("forged", "?mine=true") == bool(security), (method, path)


def test_every_route_succeeds_with_an_answer_that_the_document_describes(server, document, subscription):
    schema, succeeded = schemathesis.openapi.from_dict(document), set()
    checks = schemathesis.checks.CHECKS.get_by_names(CHECKS)

    def call(player, route, body=None, expect=range(200, 300), query=None, **path_parameters):
        method, path = route.split()
        response = server.http.request(
            method, server.url + path.format(**path_parameters), json=body, params=query, headers=player.headers
        )
        assert response.status_code in expect, (route, response.text)
        case = schema[path][method].Case(path_parameters=path_parameters)
        case.validate_response(response, checks=checks)
        if response.is_success:
            succeeded.add((method, path))
        return (
            response.json() if response.headers.get("content-type") == "application/json" and response.content else None
        )

    public, bo = Player(server), Player(server, "Bo")
    session = call(public, "POST /api/v1/sessions", {"name": "Ada", "cookie": False})
    ada, key = Player(server, token=session["token"]), keys.new_key(session["user"]["id"])

    def proof(purpose):
        return keys.proof(key, purpose, server.url, call(public, "POST /api/v1/sessions/challenge")["challenge"])

    call(ada, "POST /api/v1/devices/key", proof("add key"))
    call(public, "POST /api/v1/sessions/key", {**proof("log in"), "user": session["user"]["id"], "cookie": False})
    secret = call(ada, "POST /api/v1/devices/link")["secret"]
    call(public, "POST /api/v1/sessions/link/preview", {"secret": secret})
    call(public, "POST /api/v1/sessions/link", {"secret": secret, "cookie": False})
    [other] = [each["id"] for each in call(ada, "GET /api/v1/devices")["devices"] if not each["current"]]
    call(ada, "DELETE /api/v1/devices/{device_id}", device_id=other)
    call(ada, "PATCH /api/v1/sessions/current", {"name": "Ada L."})

    game = "/api/v1/games/{game_id}"
    zing = call(ada, "POST /api/v1/games", {"kind": "zing", "seats": 4})["id"]
    call(ada, "POST /api/v1/games", {"kind": "war"}, expect=[409])
    call(bo, f"POST {game}/join", game_id=zing)
    call(bo, f"POST {game}/leave", game_id=zing)
    call(ada, f"POST {game}/invite", {"users": [bo.id]}, game_id=zing)
    call(ada, f"POST {game}/reseat", {"user": bo.id, "seat": 2}, game_id=zing)
    call(ada, f"POST {game}/remove", {"user": bo.id}, game_id=zing)
    call(ada, f"POST {game}/bots", game_id=zing)
    call(ada, f"POST {game}/start", game_id=zing)
    call(ada, f"POST {game}/actions", {"action": {"type": "dance"}}, expect=[422], game_id=zing)
    call(ada, f"POST {game}/chat", {"text": "Hello"}, game_id=zing)
    call(ada, f"POST {game}/chat", {"text": "Hello", "channel": "watchers"}, expect=[403], game_id=zing)
    call(ada, f"GET {game}/record", expect=[403], game_id=zing)

    go = call(ada, "POST /api/v1/games", {"kind": "phantom_go", "bots": ["random"]})["id"]
    for finished in (zing, go):
        call(ada, f"POST {game}/actions", {"action": {"type": "resign"}}, game_id=finished)
        until(lambda finished=finished: ada.view(finished)["result"])
        call(ada, f"POST {game}/rematch", game_id=finished)
        for ending in ("", "/updates", "/record", "/rules", "/rematch", "/chat"):
            call(ada, f"GET {game}{ending}", game_id=finished)
    call(ada, f"GET {game}/{{file_format}}", game_id=go, file_format="sgf")
    lesson = call(ada, "POST /api/v1/games", {"kind": "dressed", "bots": ["random"]})["id"]
    # The bot may not be ready yet. Its answers are kept, so asking again costs nothing.
    persistently(lambda: ada.get(f"/games/{lesson}/hint"))
    hint = call(ada, f"GET {game}/hint", game_id=lesson)
    call(ada, f"GET {game}/review", expect=[403], game_id=lesson)
    call(ada, f"POST {game}/actions", {"action": hint["action"]}, game_id=lesson)
    ada.act(lesson, "resign")
    persistently(lambda: ada.get(f"/games/{lesson}/review"))
    call(ada, f"GET {game}/review", game_id=lesson)
    call(public, "GET /api/v1/kinds/{kind}/sample", kind="war")
    picture = "GET /api/v1/kinds/{kind}/pictures/{digest}/{file_name}"
    call(public, picture, kind="hearts", digest="0", file_name="tile.svg")
    call(ada, "GET /api/v1/users/{user_id}", user_id=bo.id)
    for method in ("POST", "DELETE"):
        call(ada, f"{method} /api/v1/me/blocks/{{user_id}}", user_id=bo.id)
    call(ada, "POST /api/v1/me/push", subscription)
    call(ada, "DELETE /api/v1/me/push")
    for path in ("time", "kinds", "games", "tally", "sessions/current", "users", "me/blocks", "push/key"):
        call(ada, f"GET /api/v1/{path}")
    for path in ("healthz", "readyz", "metrics"):
        call(public, f"GET /{path}")

    call(public, "POST /api/v1/sessions/recovery", call(ada, "POST /api/v1/me/recovery") | {"cookie": False})
    call(public, "GET /api/v1/standings", query={"kind": "war"})
    night = {"tournament_id": call(ada, "POST /api/v1/tournaments", {"name": "Night", "kind": "war"})["id"]}
    bot = Player(
        server, token=call(public, "POST /api/v1/sessions", {"name": "Robo", "bot": True, "cookie": False})["token"]
    )
    call(bot, "POST /api/v1/me/plays", {"kinds": ["war"]})
    call(ada, "POST /api/v1/tournaments/{tournament_id}/enter", {"user": bot.id}, **night)
    for player, change in ((bo, "join"), (ada, "start"), (bo, "leave"), (ada, "remove"), (ada, "end")):
        body = {"user": bo.id} if change == "remove" else None
        call(player, f"POST /api/v1/tournaments/{{tournament_id}}/{change}", body, **night)
    call(ada, "PATCH /api/v1/tournaments/{tournament_id}", {"name": "Evening"}, **night)
    call(public, "GET /api/v1/tournaments/{tournament_id}", **night)

    admin, message = make_admin(ada), "/games/{game_id}/chat/{message_id}"
    said = {"game_id": go, "message_id": call(ada, f"POST {game}/chat", {"text": "Hello"}, game_id=go)["id"]}
    call(bo, f"POST /api/v1{message}/report", **said)
    call(admin, "PATCH /api/v1/admin/users/{user_id}", {"muted": True}, user_id=bo.id)
    call(admin, "POST /api/v1/admin/users/{user_id}/link", user_id=bo.id)
    call(admin, "POST /api/v1/admin/games/{game_id}/end", game_id=bo.open(bots=["random"]))
    code = call(admin, "POST /api/v1/admin/invites", {"uses": 1})["code"]
    for path in ("admin/users", "admin/invites", "admin/reports", "admin/log", "me", "me/export", "tournaments"):
        call(admin, f"GET /api/v1/{path}")
    call(admin, "DELETE /api/v1/admin/invites/{code}", code=code)
    for rest in ("/report", ""):
        call(admin, f"DELETE /api/v1/admin{message}{rest}", **said)
    call(bo, "DELETE /api/v1/me")
    call(ada, "DELETE /api/v1/sessions/current")
    assert succeeded == set(operations(document))


def test_schemathesis_finds_no_server_error_and_no_answer_that_the_document_lacks(server, tmp_path):
    game, ada, _ = started(server)
    make_admin(ada)
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\ngame_id = "{game}"\n')
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/schema/openapi.json"]
    command += ["--checks", ",".join(["not_a_server_error", *CHECKS])]
    command += ["--seed", "1", "--max-examples", "6", "--phases", "coverage,fuzzing"]
    command += ["--header", f"Authorization: Bearer {ada.token}", "--suppress-health-check", "all"]
    command += ["--exclude-method", "DELETE", "--include-path-regex", "^/api/"]
    command += ["--exclude-path-regex", "/admin/games/"]
    run(*command, cwd=tmp_path)
