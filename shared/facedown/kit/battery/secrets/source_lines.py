"""Which line of a game's own code sent each event, so that a failure and the summary can point to it."""

from inspect import currentframe
from os.path import basename
from pathlib import Path
from traceback import walk_stack

from facedown import kit
from facedown.kit.core.record import StoredEvent
from facedown.kit.core.state import Pile
from facedown.kit.play.game_writer import GameWriter
from facedown.kit.play.match import Match

_KIT = str(Path(kit.__file__).parent)
_PLAY = str(Path(_KIT) / "play")


class TracedMatch(Match):
    _lines: dict[int, str]

    def forget_lines(self) -> None:
        """Call this before each step."""
        self._lines = {}

    def line_of(self, event: StoredEvent) -> str:
        """Returns such as `my_game.py:42` for an event of this step, or nothing if the kit sent it by itself."""
        return self._lines.get(id(event), "")

    def new_writer(self, now: str) -> GameWriter:
        writer = self.writer_of_type(_TracingWriter, now)
        writer.lines = self._lines
        return writer


class _TracingWriter(GameWriter):
    lines: dict[int, str]

    def emit(self, event: StoredEvent, piles: dict[str, Pile] | None = None) -> None:
        super().emit(event, piles)
        self.lines[id(event)] = ""
        for frame, line in walk_stack(currentframe()):
            file = frame.f_code.co_filename
            if not file.startswith(_KIT):
                self.lines[id(event)] = f"{basename(file)}:{line}"
            if file.startswith(_PLAY) or not file.startswith(_KIT):
                return
