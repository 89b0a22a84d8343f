"""The types of path and query parameters."""

import re
from typing import Annotated, Any, ClassVar, Self
from urllib.parse import parse_qsl, urlencode

from litestar.handlers import BaseRouteHandler
from litestar.openapi.spec import OpenAPIType, Schema
from litestar.params import PathParameter, QueryParameter
from litestar.plugins import OpenAPISchemaPlugin
from litestar.typing import FieldDefinition

from facedown.protocol.errors import game_not_found
from facedown.protocol.requests import USER_ID
from facedown_server.contracts.game_ids import GAME_ID
from facedown_server.contracts.tournament_calls import TOURNAMENT_ID
from facedown_server.edge.context import Connection


def _matching(pattern: str) -> dict[str, Any]:
    """Python's `$` would let a trailing newline through, and JavaScript has no `\\Z`, so each gets its own pattern."""
    return {"pattern": rf"^{pattern}\Z", "schema_extra": {"pattern": f"^{pattern}$"}}


GameId = Annotated[str, PathParameter(**_matching(GAME_ID))]
"""A game's id becomes part of NATS subjects, so nothing else may pass for one. A bad id is `GAME_NOT_FOUND`."""

UserId = Annotated[str, PathParameter(**_matching(USER_ID))]
"""A user's id becomes a key in NATS. A bad id is `NOT_FOUND`."""

TournamentId = Annotated[str, PathParameter(**_matching(TOURNAMENT_ID))]

NamePart = Annotated[
    str, QueryParameter(description="A part of a name, in any case, with or without accents", max_length=128)
]

UserFilter = Annotated[str, QueryParameter(description="Only this user's games", **_matching(f"({USER_ID})?"))]

KindName = Annotated[str, QueryParameter(**_matching("[a-z0-9_]{0,32}"))]


def checked_game_id(game_id: str) -> str:
    """The check of `GameId`, for a socket or a guard."""
    if not re.fullmatch(GAME_ID, game_id):
        raise game_not_found()
    return game_id


async def check_game_id(connection: Connection, _: BaseRouteHandler) -> None:
    """A guard for a route that refuses a bad id before its other guards run."""
    checked_game_id(connection.path_params["game_id"])


class WholeNumber(int):
    """A query parameter of plain digits. Litestar's `int` would take `1e2` and `1.0`, and refuse `007`."""

    MINIMUM: ClassVar[int] = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        if not (text.isascii() and text.isdigit() and len(text) < 16 and int(text) >= cls.MINIMUM):
            raise ValueError(f"should be a whole number, {cls.MINIMUM} or more")
        return cls(text)


class PositiveNumber(WholeNumber):
    MINIMUM = 1


Cursor = Annotated[WholeNumber, QueryParameter(description="The `next` of the page before")]
FIRST_PAGE = WholeNumber(0)


class WholeNumberSchema(OpenAPISchemaPlugin):
    @staticmethod
    def is_plugin_supported_type(value: object) -> bool:
        return isinstance(value, type) and issubclass(value, WholeNumber)

    def to_openapi_schema(self, field_definition: FieldDefinition, schema_creator: object) -> Schema:
        return Schema(type=OpenAPIType.INTEGER, minimum=field_definition.annotation.MINIMUM, maximum=10**15 - 1)


TYPE_DECODERS = [(WholeNumberSchema.is_plugin_supported_type, lambda kind, text: kind.parse(text))]


async def drop_empty_query_values(request: Connection) -> None:
    """Makes `?status=&limit=` mean what leaving them out means. Of a name that is repeated, the last value counts."""
    if query := request.scope["query_string"]:
        values = dict(parse_qsl(query.decode("latin-1"), keep_blank_values=True))
        request.scope["query_string"] = urlencode({name: value for name, value in values.items() if value}).encode()
