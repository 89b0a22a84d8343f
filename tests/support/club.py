"""A members-only server, its admins, and a stand-in for its chat room."""

import json
import secrets
import threading
from functools import cached_property
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from facedown.protocol.subjects import RESULTS_STREAM
from facedown_server.contracts import club_calls
from facedown_server.stores.streams import get_message
from tests.support.players import Player
from tests.support.stack import Server, in_background, until

OPERATOR = {"by": None, "operator": "tests"}
METRICS_TOKEN = "a-token-for-prometheus"
SETTINGS = {
    "FACEDOWN_MEMBERS_ONLY": "true",
    "FACEDOWN_SITE_NAME": 'Rooks & "Ravens" <Club>',
    "FACEDOWN_METRICS_TOKEN": METRICS_TOKEN,
    "FACEDOWN_BOT_DELAY_SECONDS": "0",
}


def ask(server, call, request):
    """Makes a call as the operator's commands do, without the second that it takes to start one."""

    async def send():
        async with server.bus() as bus:
            return await call.call(bus, request)

    return in_background(send())


def make_admin(player):
    ask(player.server, club_calls.CHANGE_MEMBER, {"admin": OPERATOR, "user": player.id, "is_admin": True})
    return player


def new_admin(server):
    return make_admin(Player(server, "Admin"))


def published_results(server):
    async def read():
        found, request = [], {"seq": 1, "next_by_subj": "facedown.results.*"}
        async with server.bus() as bus:
            while stored := await get_message(bus, RESULTS_STREAM, request):
                found.append(stored.data.decode())
                request["seq"] = stored.sequence + 1
        return "\n".join(found)

    return in_background(read())


class ClubServer(Server):
    """Names are unique here, so `log_in` adds some digits to each."""

    def __init__(self, folder, env=None):
        super().__init__(folder, SETTINGS | (env or {}))

    @cached_property
    def invite(self):
        return ask(self, club_calls.MAKE_SITE_INVITE, {"admin": OPERATOR, "uses": None, "days": None})["code"]

    def join(self, name, invite):
        return self.http.post("/sessions", json={"name": name, "invite": invite, "cookie": False})

    def log_in(self, name):
        return self.join(f"{name} {secrets.randbelow(10**9):09}", self.invite).raise_for_status().json()


class ChatRoom:
    """A webhook on loopback. It answers with `status`, and keeps the bodies that it has taken."""

    def __init__(self):
        self.status, self.refused, self.bodies = 204, 0, []
        room = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body, status = json.loads(self.rfile.read(int(self.headers["Content-Length"]))), room.status
                if status == 204:
                    room.bodies.append(body)
                room.refused += status != 204
                self.send_response(status)
                self.send_header("Retry-After", "1")
                self.end_headers()

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/hooks/secret-path"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._server.shutdown()
        self._server.server_close()

    def about(self, game):
        return [body["content"] for body in self.bodies if body["content"].endswith(f"/game/{game}")]

    def wait_for(self, game, count):
        until(lambda: len(self.about(game)) >= count)
        return self.about(game)
