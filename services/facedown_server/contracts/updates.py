"""How a game's updates travel from the engine to the edges: their subjects and their headers."""

from collections.abc import Mapping
from typing import Any

from facedown.protocol import subjects
from facedown.protocol.messages import Update
from facedown.protocol.options import is_unlisted
from facedown.protocol.views import Snapshot
from facedown_server.bus.calls import Notice

UPDATES: Notice[Update] = Notice(subjects.updates("*", ">"), senders=["engine"], listeners=["edge"])
"""Each update is sent on the subject that `subject_for` gives."""

VERSION_HEADER = "Facedown-Version"
OCCUPANT_HEADER = "Facedown-Occupant"
"""On a seat's update: the id of the only user that the update may be forwarded to."""
ROLES_HEADER = "Facedown-Roles"
"""On an update that changes who is at the table: a JSON object from user id to viewer."""


def subject_for(game_id: str, viewer: str, options: Mapping[str, Any]) -> str:
    """Outside subscribers read `public` by wildcard, so an unlisted game's watchers have a subject of their own."""
    return subjects.updates(game_id, "unlisted" if viewer == "public" and is_unlisted(options) else viewer)


def copy_offers(snapshot: Snapshot, newest: Update | Snapshot) -> None:
    """History has no moves on offer, since only the engine runs the rules. This adds those of the engine's snapshot."""
    newest["legal"], newest["forms"] = snapshot["legal"], snapshot.get("forms", [])
    if "guide" in snapshot:
        newest["guide"] = snapshot["guide"]
