"""The route for a game's own file formats."""

from typing import Annotated

from litestar import Response, get
from litestar.params import FromPath, QueryParameter

from facedown_server.contracts import log_calls
from facedown_server.edge.checks.gate import costly
from facedown_server.edge.checks.logins import user_id
from facedown_server.edge.checks.validation import JsonRequest, checked_id


@get(
    "/games/{game_id:str}/{file_format:str}",
    summary="The game as a file, in a format that its kind has, such as sgf",
    guards=[costly],
)
async def download(
    request: JsonRequest,
    game_id: FromPath[str],
    file_format: FromPath[str],
    view: Annotated[str, QueryParameter(description="Whose view. Until the end, only one that the caller has")] = "",
) -> Response[bytes]:
    call: log_calls.FileRequest = {
        "game": checked_id(game_id),
        "user": await user_id(request),
        "format": file_format,
        "view": view,
    }
    file: log_calls.File = await log_calls.FILE.call(request.app.state.bus, call)
    headers = {"Cache-Control": "no-store", "Content-Disposition": f'attachment; filename="{file["name"]}"'}
    return Response(file["text"].encode(), media_type=file["media_type"], headers=headers)


ROUTES = [download]
