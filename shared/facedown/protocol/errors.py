"""Refusals: a code for programs and a message for players."""

from typing import Literal, NotRequired

from pydantic import ValidationError
from typing_extensions import TypedDict

Code = Literal[
    "INVALID_REQUEST",
    "UNAUTHENTICATED",
    "FORBIDDEN",
    "GAME_NOT_FOUND",
    "NOT_FOUND",
    "METHOD_NOT_ALLOWED",
    "GAME_NOT_STARTED",
    "GAME_STARTED",
    "GAME_OVER",
    "NOT_YOUR_TURN",
    "STALE_VERSION",
    "SEAT_TAKEN",
    "NAME_TAKEN",
    "TABLE_FULL",
    "TABLE_LIMIT",
    "WRONG_PLAYER_COUNT",
    "TOO_LARGE",
    "INVALID_ACTION",
    "RATE_LIMITED",
    "UNAVAILABLE",
]

_STATUS: dict[Code, int] = {
    "INVALID_REQUEST": 400,
    "UNAUTHENTICATED": 401,
    "FORBIDDEN": 403,
    "GAME_NOT_FOUND": 404,
    "NOT_FOUND": 404,
    "METHOD_NOT_ALLOWED": 405,
    "TOO_LARGE": 413,
    "INVALID_ACTION": 422,
    "RATE_LIMITED": 429,
    "UNAVAILABLE": 503,
}


class Problem(TypedDict):
    code: Code
    message: str
    game_id: NotRequired[str]
    retry_after: NotRequired[int]


class Refused(Exception):
    """A request was turned down and changed nothing. The message is shown to the player."""

    def __init__(
        self, message: str, code: Code = "INVALID_ACTION", game_id: str | None = None, retry_after: int | None = None
    ) -> None:
        super().__init__(message)
        self.message = message
        self.code = code
        self.game_id = game_id
        self.retry_after = retry_after

    @property
    def status(self) -> int:
        return _STATUS.get(self.code, 409)

    def problem(self) -> Problem:
        problem: Problem = {"code": self.code, "message": self.message}
        if self.game_id:
            problem["game_id"] = self.game_id
        if self.retry_after:
            problem["retry_after"] = self.retry_after
        return problem


def game_not_found() -> Refused:
    return Refused("There is no such game.", "GAME_NOT_FOUND")


def user_not_found() -> Refused:
    return Refused("There is no such user.", "NOT_FOUND")


def explain(error: ValidationError, label: str | None = None) -> str:
    """The first thing wrong with some input, as a sentence that names the field, or gives its `label` instead."""
    first = error.errors(include_url=False)[0]
    field = label or ".".join(str(part)[:40] for part in first["loc"])
    if first["type"] == "extra_forbidden":
        return f"“{field}” is not something you can set here."
    if first["type"] == "missing":
        return f"“{field}” is missing."
    if first["type"] == "value_error":
        return str(first["ctx"]["error"])
    cause = first["msg"].replace("Input should", "it should", 1)
    return f"“{field}” is not valid: {cause}." if field else f"{first['msg']}."
