"""Talking at a test server."""

from tests.support.players import ok


def say(player, game, text, channel="table", **body):
    return player.post(f"/games/{game}/chat", text=text, channel=channel, **body)


def chat(player, game):
    return ok(player.get(f"/games/{game}/chat"))


def texts(player, game):
    return [message["text"] for message in chat(player, game)["messages"]]


def channels(player, game):
    """Whether the player may write, for each channel that they may read."""
    listed = chat(player, game)["channels"]
    assert all(bool(each.get("reason")) != each["can_write"] for each in listed)
    return {each["name"]: each["can_write"] for each in listed}


def listen(player, game):
    socket = player.socket(game, "?chat=true")
    assert socket.receive()["type"] == "snapshot"
    return socket


def heard_until(socket, last):
    """The texts that the socket is sent, up to and including `last`."""
    heard = []
    while last not in heard:
        heard.append(socket.wait_for(type="chat")["text"])
    return heard
