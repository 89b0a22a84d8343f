"""Finding where an exception arose in an author's own code, whether that is a game or a bot."""

import sys
from pathlib import Path
from traceback import StackSummary, walk_tb
from types import FrameType

from facedown.kit.core.declarations import RulesError

_NOT_THE_AUTHORS = (
    "facedown.kit.",
    "facedown.protocol.",
    "facedown.env.",
    "facedown.games.catalog.",
    "facedown_server.",
    "pydantic.",
)


def authors_frames(error: BaseException) -> StackSummary:
    """Returns the frames of the traceback that are in the author's code, outermost first."""
    return StackSummary.extract((frame, line) for frame, line in walk_tb(error.__traceback__) if _is_authors(frame))


def describe_error(error: BaseException) -> str:
    """Describes an error in one line, with the author's file and line that are at fault."""
    if isinstance(error, SyntaxError) and error.lineno:
        return f"{Path(error.filename or '').name}, line {error.lineno}: {type(error).__name__}: {error.msg}"
    cause = str(error) if isinstance(error, RulesError) else f"{type(error).__name__}: {error}"
    frames = authors_frames(error)
    return f"{Path(frames[-1].filename).name}, line {frames[-1].lineno}: {cause}" if frames else cause


def _is_authors(frame: FrameType) -> bool:
    module = frame.f_globals.get("__name__", "")
    return module.partition(".")[0] not in sys.stdlib_module_names and not f"{module}.".startswith(_NOT_THE_AUTHORS)
