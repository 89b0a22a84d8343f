"""The route for a game's standings."""

import re
from datetime import UTC, datetime
from typing import Annotated

from litestar import Response, get
from litestar.di import NamedDependency
from litestar.params import QueryParameter

from facedown.protocol.errors import Refused
from facedown.protocol.ratings import Standings
from facedown_server.bus.connection import Bus
from facedown_server.contracts import club_calls, log_calls
from facedown_server.edge.checks.costs import EXPENSIVE
from facedown_server.edge.checks.parameters import KindName
from facedown_server.edge.responses import json_response

_DATE = "a date such as 2026-09-01, or a time such as 2026-09-01T00:00:00+02:00"
_END_OF_TIME = "9999-99"


@get("/standings", summary="A game's rated players, best first", guards=[EXPENSIVE])
async def standings(
    bus: NamedDependency[Bus],
    kind: KindName,
    since: Annotated[str, QueryParameter(description=f"Only games that ended from then on: {_DATE}")] = "",
    until: Annotated[str, QueryParameter(description="Only games that ended before then")] = "",
) -> Response[Standings]:
    request = log_calls.StandingsRequest(
        kind=kind,
        since=since and _moment_in("since", since),
        until=_moment_in("until", until) if until else _END_OF_TIME,
    )
    return json_response(await club_calls.STANDINGS.call_encoded(bus, request))


def _moment_in(parameter: str, typed: str) -> str:
    """Without an offset it is UTC. In an address that was typed by hand, the plus of an offset arrives as a space."""
    try:
        given = datetime.fromisoformat(re.sub(r"(?<=\d)(T[\d:.]+) (?=\d)", r"\1+", typed.strip()))
        in_utc = given.replace(tzinfo=given.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        raise Refused(f"“{parameter}” should be {_DATE}.", "INVALID_REQUEST") from None
    return in_utc.isoformat(timespec="milliseconds").replace("+00:00", "Z")


ROUTES = [standings]
