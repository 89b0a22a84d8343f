"""What the strong bot tells a player: a hint during a game, and a review after it."""

from typing import NotRequired

from typing_extensions import TypeAliasType, TypedDict

from facedown.protocol.views import ActionJson

Touches = TypeAliasType("Touches", list[tuple[str, int]])
"""Each card's stack and position. It has a name in the schema because Schemathesis cannot read a tuple in place."""


class GuidedAction(TypedDict):
    """An action, with the `label` and the `touches` that a guide would give it. It need not be among the samples."""

    action: ActionJson
    label: NotRequired[str]
    touches: NotRequired[Touches]


class Hint(GuidedAction):
    """What `strong` would play in the position that the seat had at `version`."""

    version: int


class Estimate(TypedDict):
    """`margin` is two standard errors of the sampling. It is left out where the game makes its own estimate."""

    value: float
    margin: NotRequired[float]


class ReviewedMove(TypedDict):
    """A decision that the seat made when it had `version`. `instead` is there if `strong` would have played otherwise.

    `chance` is the seat's chance to win just before the move, from 0 to 1. A co-operative game with scores has the
    `score` that the team could expect in its place, unless the game estimates chances itself. Both are missing if
    no estimate could be made. With `failed`, the bot gave no usable answer, so the move was not compared.
    """

    version: int
    played: GuidedAction
    instead: NotRequired[GuidedAction]
    chance: NotRequired[Estimate]
    score: NotRequired[Estimate]
    failed: NotRequired[bool]


class Review(TypedDict):
    """A page of a review. `next` is the cursor of the next page, and counts how many of `total` moves are done.

    `total` includes the forced moves, which `moves` leaves out. So a page can be empty and still have a `next`.
    """

    seat: int
    moves: list[ReviewedMove]
    next: int | None
    total: int
