"""What a chat app shows of a link to a table. It is made from the public's view, like all that a stranger gets."""

import asyncio
from contextlib import suppress
from html import escape

from facedown.protocol.club import Site
from facedown.protocol.errors import Refused
from facedown.protocol.moments import duration
from facedown.protocol.views import Snapshot
from facedown_server.bus.connection import Bus
from facedown_server.contracts.games import rules_of_game, view_game
from facedown_server.edge.checks.parameters import checked_game_id

_PATIENCE = 0.5
"""The page must load even while the engine is away."""
_PATIENCE_FOR_A_PERSON = 0.05
"""A long game takes longer to read from the archive. The reading goes on while the browser starts the app."""


def preview_tags(site: Site, wording: dict[str, str]) -> str:
    """Open Graph tags for the page's head."""
    tags = {"site_name": site["name"], "type": "website", **wording} if wording else {}
    return "".join(f'<meta property="og:{name}" content="{escape(text)}">' for name, text in tags.items())


async def game_preview(bus: Bus, game_id: str, *, is_for_a_person: bool) -> dict[str, str]:
    """A title and a description, or nothing if there is no such game."""
    with suppress(Refused, TimeoutError):
        async with asyncio.timeout(_PATIENCE_FOR_A_PERSON if is_for_a_person else _PATIENCE):
            view = (await view_game(bus, {"game": checked_game_id(game_id), "user": None})).parse()
            title = (await rules_of_game(bus, game_id)).parse()["title"]
        return _wording(view, title)
    return {}


def _wording(view: Snapshot, title: str) -> dict[str, str]:
    names = ", ".join(seat["user"]["name"] for seat in view["seats"] if seat["user"])
    pace = f"{duration(view['move_seconds'])} a move" if "move_seconds" in view else "played live"
    if view["status"] != "waiting":
        state = "The game is over." if view["result"] else f"The game is under way, {pace}."
        return {"title": f"{title}: {names}", "description": state}
    taken = sum(bool(seat["user"]) for seat in view["seats"])
    return {
        "title": f"Play {title} with {names}" if names else f"Play {title}",
        "description": f"{taken} of {len(view['seats'])} seats taken, {pace}.",
    }
