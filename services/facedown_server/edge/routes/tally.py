"""The route for a user's wins, draws and losses."""

from litestar import Response, get

from facedown.protocol import messages
from facedown_server.contracts import log_calls
from facedown_server.edge.checks.logins import required_caller
from facedown_server.edge.checks.validation import JsonRequest, json_response


@get("/tally", summary="How the caller's finished games ended, for each kind")
async def tally(request: JsonRequest) -> Response[messages.Tally]:
    call: log_calls.TallyRequest = {"user": (await required_caller(request)).user["id"]}
    return json_response(await log_calls.TALLY.call_encoded(request.app.state.bus, call))


ROUTES = [tally]
