"""A game's own file formats. This is all that the log service asks of a game's code, and only when a file is wanted."""

from functools import cache
from pathlib import Path

from facedown.games.catalog import load_catalog
from facedown.kit.rules.file_formats import write_file
from facedown.protocol.errors import Refused
from facedown_server.contracts import log_calls
from facedown_server.log.record_cache import RecordCache

_catalog = cache(load_catalog)


async def export_file(
    record_cache: RecordCache, game_files: tuple[Path, ...], request: log_calls.FileRequest
) -> log_calls.File:
    cached = await record_cache.get(request["game"])
    opening, name = cached.history.opening, request["format"]
    game = _catalog(game_files).game_for(opening)
    if game is None or name not in game.exports:
        raise Refused(f"{opening['rules']['title']} cannot be downloaded as “{name[:40]}” here.", "NOT_FOUND")
    export = game.exports[name]
    view = request["view"] or next(iter(export.views))
    return {
        "name": f"{opening['kind']}-{opening['id']}-{view}.{name}",
        "media_type": export.media_type,
        "text": write_file(export, view, cached.records, cached.history, request["user"]),
    }
