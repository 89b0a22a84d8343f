"""A game as SGF: the referee's ordinary record, or one player's with what that player saw, heard and guessed."""

from collections.abc import Sequence
from decimal import Decimal
from importlib.metadata import version
from typing import Any

from sgfmill import sgf

from facedown.games.phantom_go.rules.grids import MARKER
from facedown.kit import Export
from facedown.protocol.events import Announced, Event
from facedown.protocol.views import Result, Snapshot

_ENDINGS = {"resigned": "R", "forfeit": "F", "timeout": "T"}
_PROGRAM = "Facedown", version("facedown")


def write(snapshot: Snapshot, events: Sequence[Event], seat: int | None) -> str:
    game = sgf.Sgf_game(snapshot["options"]["size"])
    _describe(game.get_root(), snapshot, events)
    if seat is None:
        _add_moves(game, events)
    else:
        _add_experience(game, events, seat)
    text: str = game.serialise().decode()
    return text


def _describe(root: Any, snapshot: Snapshot, events: Sequence[Event]) -> None:
    komi = Decimal(str(snapshot["options"]["komi"]))
    root.set("AP", _PROGRAM)
    root.set("DT", snapshot["created_at"].partition("T")[0])
    root.set_raw("KM", _real(komi).encode())
    root.set("RU", "Chinese")
    if clock := snapshot["options"].get("clock"):
        root.set("TM", clock["initial"])
        if clock["increment"]:
            root.set("OT", f"{clock['increment']:g} fischer")
    # A seat that was left is free by now, so its name comes from the last one who sat there.
    for place in (*(event["seat"] for event in events if event["type"] == "seat"), *snapshot["seats"]):
        if place["user"]:
            root.set(("PB", "PW")[place["seat"]], place["user"]["name"])
    if snapshot["result"]:
        root.set("RE", _result(snapshot["result"], komi))
    for event in events:
        if event["type"] == "announce" and event["name"] == "referee_decided":
            root.set("GC", event["text"])


def _add_moves(game: Any, events: Sequence[Event]) -> None:
    moves: dict[str | int, Any] = {}
    for event in events:
        if event["type"] == "set":
            moves[event["path"][0]] = event["value"]
        elif event["type"] == "announce" and event["name"] in ("played", "passed"):
            mover = event["data"]["seat"]
            point = _point(game, *moves[f"last_move.{mover}"]) if event["name"] == "played" else None
            game.extend_main_sequence().set_move("bw"[mover], point)


def _add_experience(game: Any, events: Sequence[Event], seat: int) -> None:
    """Markers are triangles, refused tries are crosses, and the referee's words are comments."""
    latest: dict[str | int, Any] = {}
    markers: dict[str | int, set[tuple[int, int]]] = {}
    node = game.get_root()
    for event in events:
        if event["type"] == "set" and event["path"][0] == f"board.{seat}" and len(event["path"]) == 2:
            y = int(event["path"][1])
            markers[y] = {_point(game, x, y) for x, content in enumerate(event["value"]) if content == MARKER}
        elif event["type"] == "set":
            latest[event["path"][0]] = event["value"]
        elif event["type"] == "announce" and event["name"] in ("played", "passed", "illegal", "captured", "atari"):
            if event["name"] != "atari":
                _draw(node, markers)
                node = game.extend_main_sequence()
                _show(game, node, event, seat, latest)
            node.add_comment_text(event["text"])
    _draw(node, markers)


def _show(game: Any, node: Any, event: Announced, seat: int, latest: dict[str | int, Any]) -> None:
    name, whose = event["name"], event["data"]["seat"]
    if name == "passed":
        node.set_move("bw"[whose], None)
    elif name == "played" and whose == seat:
        node.set_move("bw"[seat], _point(game, *latest[f"last_move.{seat}"]))
    elif name == "illegal" and whose == seat:
        node.set("MA", {_point(game, *latest[f"refused.{seat}"])})
    elif name == "captured":
        node.set("AE" if whose == seat else "SQ", {_point(game, x, y) for x, y in event["data"]["points"]})


def _draw(node: Any, markers: dict[str | int, set[tuple[int, int]]]) -> None:
    # SGF allows one mark on a point.
    marked = {point for name in ("MA", "SQ") if node.has_property(name) for point in node.get(name)}
    if points := {point for row in markers.values() for point in row} - marked:
        node.set("TR", points)


def _point(game: Any, x: int, y: int) -> tuple[int, int]:
    """sgfmill's rows run from the bottom."""
    return game.get_size() - 1 - y, x


def _result(result: Result, komi: Decimal) -> str:
    if len(result["winners"]) != 1:
        return "0" if result["winners"] else "Void"
    winner, scores = "BW"[result["winners"][0]], result["scores"]
    if not scores:
        return f"{winner}+{_ENDINGS.get(result['reason'], '')}"
    # White's score is a sum of floats, so the margin is worked out again from the whole points and the komi.
    black_area, white_area = round(scores[0]), round(scores[1] - float(komi))
    return f"{winner}+{_real(abs(black_area - white_area - komi))}"


def _real(number: Decimal) -> str:
    """SGF's numbers have no exponent."""
    return f"{number.normalize():f}"


SGF = Export("application/x-go-sgf", {"referee": None, "black": 0, "white": 1}, write)
