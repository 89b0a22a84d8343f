"""How a game ended for each of its players."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from facedown.protocol.options import is_unlisted
from facedown.protocol.views import BOT_PREFIX, Outcome, Result, Summary


def seat_outcomes(result: Result, seats: int) -> Sequence[Outcome | None]:
    """Each seat's outcome, or None for each if the game counts for nothing."""
    if "outcomes" in result:
        return result["outcomes"]
    # A game of edition 1 or 2 names only its winners.
    winners = result["winners"]
    best: Outcome = "drawn" if len(winners) == seats > 1 else "won"
    return [None if not winners else best if seat in winners else "lost" for seat in range(seats)]


def outcomes(game: Summary) -> dict[str, Outcome]:
    """Each player's outcome, by user id. A game that is still running, or that counts for nothing, has none."""
    if game["result"] is None:
        return {}
    ended = zip(game["seats"], seat_outcomes(game["result"], len(game["seats"])), strict=True)
    return {seat["user"]["id"]: outcome for seat, outcome in ended if seat["user"] and outcome}


class Count(NamedTuple):
    """A line of a user's tally. `scope` is one of `SCOPES`, or the id of a rival for the record against that rival."""

    user_id: str
    scope: str
    kind: str
    outcome: Outcome


SCOPES = ("people", "bots", "people_unlisted", "bots_unlisted")
"""Each game counts in one of these. It is against bots if no other person played."""


def counts(game: Summary) -> Iterator[Count]:
    """The lines to which the game adds one. A game that two both won, or both lost, says nothing of who is better."""
    people = {user: outcome for user, outcome in outcomes(game).items() if not user.startswith(BOT_PREFIX)}
    scope = ("people" if len(people) > 1 else "bots") + "_unlisted" * is_unlisted(game["options"])
    for user, own in people.items():
        rivals = (rival for rival, other in people.items() if rival != user and (own != other or own == "drawn"))
        yield from (Count(user, each, game["kind"], own) for each in (scope, *rivals))
