"""People at a test server, speaking the public protocol and nothing else."""

import json
import time
from functools import cached_property

from websockets.sync.client import connect

from facedown.protocol.requests import NOT_A_FILE
from tests.support.stack import until


class Player:
    """With no name and no token, the public."""

    def __init__(self, server, name=None, token=None):
        self.server = server
        self.token = server.log_in(name)["token"] if name else token
        self.headers = {"Accept": f"{NOT_A_FILE}, */*"}
        if self.token:
            self.headers["Authorization"] = f"Bearer {self.token}"

    def get(self, path, **params):
        return self.server.http.get(path, params=params, headers=self.headers)

    def post(self, path, **body):
        return self.server.http.post(path, json=body, headers=self.headers)

    def patch(self, path, **body):
        return self.server.http.patch(path, json=body, headers=self.headers)

    def delete(self, path):
        return self.server.http.delete(path, headers=self.headers)

    @property
    def name(self):
        return ok(self.get("/sessions/current"))["user"]["name"]

    @cached_property
    def id(self):
        return ok(self.get("/sessions/current"))["user"]["id"]

    def notices(self, query=""):
        """The player's `/me/ws`, once it is subscribed: only then does the edge answer a frame."""
        socket = Socket(self.server, f"/me/ws{query}", additional_headers=self.headers)
        socket.send()
        socket.wait_for(type="error", code="INVALID_REQUEST")
        return socket

    def open(self, kind="war", **body):
        return ok(self.post("/games", kind=kind, **body))["id"]

    def view(self, game):
        return ok(self.get(f"/games/{game}"))

    def act(self, game, action="play_turn", **body):
        return self.post(
            f"/games/{game}/actions", action={"type": action} if isinstance(action, str) else action, **body
        )

    def socket(self, game, query="", **options):
        return Socket(self.server, f"/games/{game}/ws{query}", additional_headers=self.headers, **options)


class Socket:
    def __init__(self, server, path, **options):
        self.connection = connect(f"ws://127.0.0.1:{server.port}/api/v1{path}", proxy=None, **options).__enter__()
        self.frames = []

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def close(self):
        self.connection.close()

    def receive(self):
        self.frames.append(self.connection.recv(timeout=30))
        return json.loads(self.frames[-1])

    def wait_for(self, condition=lambda message: True, **fields):
        # Heartbeats keep `receive` from ever timing out.
        deadline = time.monotonic() + 60
        while True:
            assert time.monotonic() < deadline, "still waiting after 60 s"
            message = self.receive()
            if all(message.get(key) == value for key, value in fields.items()) and condition(message):
                return message

    def send(self, action="play_turn", **fields):
        action = {"type": action} if isinstance(action, str) else action
        self.connection.send(json.dumps({"type": "action", "action": action, **fields}))


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def persistently(request):
    def attempt():
        response = request()
        return response.status_code != 503 and [ok(response)]

    return until(attempt)[0]


def refusal(response):
    assert response.json()["message"]
    return response.status_code, response.json()["code"]


def started(server, kind="war", **body):
    ada, bo = Player(server, "Ada"), Player(server, "Bo")
    game = ada.open(kind, **body)
    ok(bo.post(f"/games/{game}/join"))
    return game, ada, bo


def rigged_war(server, deck0, deck1, only=False):
    game, tokens = server.rigged_war(deck0, deck1, only)
    return game, *(Player(server, token=token) for token in tokens)


def given_back(player, game):
    """The data of each announcement so far that a seat has had time given back."""
    events = (event for update in ok(player.get(f"/games/{game}/updates"))["updates"] for event in update["events"])
    return [event["data"] for event in events if event.get("name") == "time_given_back"]
