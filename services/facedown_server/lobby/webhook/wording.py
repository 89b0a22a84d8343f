"""What the chat room is told, in a body that both Discord and Slack take."""

import re
from typing import Any

from facedown.protocol.moments import duration
from facedown.protocol.views import Summary

_MOST_CHARACTERS = 2000
"""Discord refuses a longer message."""
_MOST_NAMES = 16

# Discord, Slack and Mattermost each have their own markup and escapes. Wide forms read alike and mean nothing to any.
_SPECIAL = "@*_~`|<>&#[]\\:/"
_WIDE_FORMS = str.maketrans({each: chr(ord(each) + 0xFEE0) for each in _SPECIAL})
_DOT_IN_HOST_NAME = re.compile(r"[.。．｡](?=\S)")


def inert(text: str) -> str:
    """The text in a form that pings nobody, formats nothing, and becomes no link."""
    return _DOT_IN_HOST_NAME.sub("\N{ONE DOT LEADER}", " ".join(text.split()).translate(_WIDE_FORMS))


def body(game: Summary, title: str, site_url: str) -> dict[str, Any]:
    link = f" {site_url}/game/{game['id']}"
    name = "rated " * bool(game.get("rated")) + inert(title)
    text = (_of_result(game, name) if game["result"] else _of_open_table(game, name))[: _MOST_CHARACTERS - len(link)]
    return {"content": text + link, "allowed_mentions": {"parse": []}, "text": text + link, "mrkdwn": False}


def free_seats(game: Summary) -> int:
    return sum(not seat["user"] and "reserved" not in seat for seat in game["seats"])


def _of_open_table(game: Summary, title: str) -> str:
    holders = [user["name"] for seat in game["seats"] if (user := seat["user"] or seat.get("reserved"))]
    pace = f", {duration(game['move_seconds'])} a move" if "move_seconds" in game else ""
    company = f" with {_listed(holders)}" if holders else ""
    return f"Open table: {title}{company}{pace}. {free_seats(game)} of {len(game['seats'])} seats free."


def _of_result(game: Summary, title: str) -> str:
    assert game["result"]
    names = {seat["seat"]: seat["user"]["name"] for seat in game["seats"] if seat["user"]}
    winners = [name for seat, name in names.items() if seat in game["result"]["winners"]]
    others = [name for seat, name in names.items() if seat not in game["result"]["winners"]]
    outcomes = game["result"].get("outcomes", ["drawn" if len(names) > 1 and not others else "won"])
    if game["result"]["reason"] in ("aborted", "expired"):
        sentence = f"The game of {_listed(list(names.values()))} was called off"
    elif not winners:
        sentence = f"{_listed(others)} played, and nobody won"
    elif "drawn" in outcomes:
        sentence = f"{_listed(winners)} drew"
    else:
        sentence = f"{_listed(winners)} won" + (f" against {_listed(others)}" if others else "")
    return f"Result in {title}: {sentence}."


def _listed(names: list[str]) -> str:
    shown = list(map(inert, names[:_MOST_NAMES]))
    if more := len(names) - len(shown):
        shown.append(f"{more} more")
    return " and ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))
