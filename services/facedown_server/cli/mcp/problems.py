"""Telling a model why a call did not work, and what to do about it."""

from facedown.client import Refused
from facedown.kit.words.quoting import quoted
from facedown.protocol.errors import Code

_ADVICE: dict[Code, str] = {
    "GAME_NOT_FOUND": "Call list_tables for the tables that there are.",
    "GAME_NOT_STARTED": "Fill the free seats with add_bot, or call wait_for_turn until people have taken them.",
    "NOT_YOUR_TURN": "Call wait_for_turn.",
    "RATE_LIMITED": "Wait a few seconds, and try again.",
    "SEAT_TAKEN": "look shows which seats are free.",
    "TABLE_FULL": "You can watch it with look, or open a table of your own.",
    "WRONG_PLAYER_COUNT": "read_rules says how many can play.",
}


class Problem(Exception):
    """Its message goes to the model as a tool's error."""


def explained(refusal: Refused, url: str) -> str:
    if refusal.code == "UNAVAILABLE":
        return (
            f"The Facedown server at {url} is not answering. Try again in a moment; your seats are kept. "
            "If this call was to change something, look first: it may have taken effect."
        )
    advice = _ADVICE.get(refusal.code, "")
    if refusal.code == "TABLE_LIMIT" and refusal.game_id:
        advice = f"That is table {refusal.game_id}. Add a bot to it, or leave it."
    # A game's refusal can repeat what another player has typed.
    reason = quoted(refusal.message.replace("“", "'").replace("”", "'"))
    return f"Refused ({refusal.code}): {reason} {advice}".rstrip()
