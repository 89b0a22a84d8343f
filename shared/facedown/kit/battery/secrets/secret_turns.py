"""The law `secret_turns`: an action in a secret turn sends nothing to a viewer who may not know of that turn."""

from typing import cast

from pydantic_core import to_json

from facedown.kit.battery.laws import Broken, Law
from facedown.kit.battery.secrets.comparison import is_of_membership
from facedown.kit.battery.secrets.source_lines import TracedMatch
from facedown.kit.core.layout import OBSERVER, PUBLIC, Layout, viewer_seat
from facedown.kit.core.masker import mask_events
from facedown.kit.core.record import StoredEvent
from facedown.kit.play.match import Decision, Match
from facedown.kit.play.regrouping import names_changed_by
from facedown.protocol.events import Addressed

MOVES_ARE_SEEN = (
    "A move shows to all who see the count of either stack, and its positions to all who see the order. "
    "For cards that change places unseen, declare stacks of which the seats see nothing, and reveal what each may know."
)


def outsiders(match: Match, decision: Decision) -> list[str]:
    """If the command is a secret action, returns the viewers who do not know that its seat was asked."""
    command = decision.record["command"]
    seat = command.get("seat")
    if seat not in match.state.asked_secretly or not any(each["type"] == "acted" for each in decision.record["events"]):
        return []
    return [viewer for viewer in match.history.viewers() if viewer_seat(viewer) not in match.state.asked_secretly[seat]]


def check_secret_turn(match: TracedMatch, decision: Decision, layout: Layout) -> None:
    if decision.state.result:
        return
    for viewer in outsiders(match, decision):
        for event in decision.record["events"]:
            if (sent := mask_events([event], layout, viewer)) and not _is_declared(event, layout, viewer):
                raise Broken(
                    Law.secret_turns,
                    f"{viewer} can tell that a seat has just acted, and its version grows, because it is sent\n"
                    f"    {to_json(sent[0]).decode()[:600]}\n"
                    f"by {match.line_of(event) or 'the kit'}. "
                    "Keep the choice in a hidden variable, and act on it in the phase's then=, when the time is over."
                    + f" {MOVES_ARE_SEEN}"
                    * (event["type"] == "move"),
                )


def _is_declared(event: StoredEvent, layout: Layout, viewer: str) -> bool:
    """Whether a declaration lets the viewer in on this event: of a disclosure, a group, or what observers see."""
    if "reveals" in event or "disclosure" in event:
        return True
    if mask_events([event], layout, PUBLIC):
        return False
    if viewer == OBSERVER or event["type"] == "ask":
        return True
    if is_of_membership(event, layout):
        return False
    members = cast(Addressed, event).get("audience", {}).get("groups", {})
    groups = [group for group, seats in members.items() if viewer_seat(viewer) in seats]
    return any(layout.sight(name, viewer, groups) != layout.sight(name, viewer) for name in names_changed_by(event))
