"""What clients send, and its limits."""

import unicodedata
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from facedown.protocol.views import Level

MAX_BYTES = 16 * 1024
MAX_NAME = 32
MAX_INVITED = 20
USER_ID = "u[0-9a-f]{16}"
NOT_A_FILE = "application/vnd.facedown+json"
"""In `Accept`, it asks for the route `chat`, `hint` or `review` even of a game that has an export of that name."""

DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Letters and symbols by category, yet drawn as nothing: the Hangul fillers and the blank Braille cell.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800")
_INVISIBLE_CATEGORIES = frozenset({"Cf", "Zs", "Mn", "Me"})


def is_blank(text: str) -> bool:
    return all(unicodedata.category(c) in _INVISIBLE_CATEGORIES or c in _BLANKS for c in text)


def checked_name(typed: str, most: int = MAX_NAME) -> str:
    name = unicodedata.normalize("NFC", typed).strip()
    if len(name) > most:
        raise ValueError(f"A name can have at most {most} characters.")
    if any(unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") or c in DIRECTION_OVERRIDES for c in name):
        raise ValueError("A name cannot contain line breaks, control characters or direction overrides.")
    if is_blank(name):
        raise ValueError("A name needs at least one visible character.")
    return name


Name = Annotated[str, AfterValidator(checked_name)]
UserId = Annotated[str, Field(pattern=f"^{USER_ID}$")]
CommandId = Annotated[str, Field(min_length=1, max_length=128)]
Entropy = Annotated[str, Field(max_length=1024)]
SeatNumber = Annotated[int, Field(ge=0, lt=1000)]
Version = Annotated[int, Field(ge=0, lt=2**53)]


class Request(BaseModel):
    # Every process imports these models, but few validate any, so none is built before its first use.
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, defer_build=True)


class LogIn(Request):
    """A members-only site needs `invite`: an invitation's code, or its whole link. Any other site ignores it.

    `bot` marks the new account as a program's, for good.
    """

    name: Name
    invite: Annotated[str, Field(max_length=2048)] | None = None
    cookie: bool = True
    bot: bool = False


class GameRequest(Request):
    """A command to a game. If it is sent again with the same `id`, it succeeds and has no second effect."""

    id: CommandId | None = None


class OpenTable(GameRequest):
    """With `reserve`, the seat is kept for the caller, who can note the commitment and then join with entropy.

    Each user in `invite` gets one of the next free seats reserved, in that order, and the `bots` sit after them.
    """

    kind: Annotated[str, Field(max_length=64)]
    seats: SeatNumber | None = None
    seat: SeatNumber | None = 0
    reserve: bool = False
    invite: Annotated[list[UserId], Field(max_length=MAX_INVITED)] = []
    bots: list[Level] = []
    options: dict[str, Any] = {}
    entropy: Entropy = ""

    @model_validator(mode="after")
    def _entropy_comes_with_the_seat(self) -> Self:
        if self.reserve and (self.seat is None or self.entropy):
            raise ValueError("“reserve” needs a seat, and leaves the entropy until you join.")
        return self


class Join(GameRequest):
    seat: SeatNumber | None = None
    role: Literal["player", "observer"] = "player"
    entropy: Entropy = ""

    @model_validator(mode="after")
    def _observers_have_no_seat(self) -> Self:
        if self.role == "observer" and self.seat is not None:
            raise ValueError("An observer does not take a seat.")
        return self


class Leave(GameRequest):
    """With `before_start`, it is refused once the game has started, and so can never resign it."""

    before_start: bool = False


class AddBot(GameRequest):
    seat: SeatNumber | None = None
    level: Level = "easy"


class Invite(GameRequest):
    """Reserves a free seat for each user who has none at the table yet."""

    users: Annotated[list[UserId], Field(min_length=1, max_length=MAX_INVITED)]


class Remove(GameRequest):
    """`user` is the id of a person or a bot that has a seat, or of a person for whom one is reserved."""

    user: Annotated[str, Field(max_length=64)]


class Reseat(Remove):
    """Whoever has `seat` gets the user's old seat."""

    seat: SeatNumber


class Act(GameRequest):
    action: dict[str, Any]
    version: Version | None = None


class ActionFrame(Act):
    type: Literal["action"]
