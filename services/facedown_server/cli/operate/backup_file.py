"""A backup is gzipped JSON, one object a line; docs/records.md describes it."""

import gzip
import re
import zlib
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from math import inf
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json
from rich.console import Console
from rich.progress import Progress

from facedown.protocol.chat import ChatMessage
from facedown.protocol.subjects import RESULTS_STREAM
from facedown_server.bus.errors import StartupError
from facedown_server.cli.launch.snapshots import Snapshot
from facedown_server.cli.whole_files import replacing
from facedown_server.contracts import game_ids
from facedown_server.contracts.buckets import BUCKETS
from facedown_server.log.rows import rows_of
from facedown_server.stores import chat
from facedown_server.stores.damage import UNREADABLE

FORMAT = 5
_READABLE_FORMATS = range(1, FORMAT + 1)
_KEY = re.compile(r"[-/=\w]+(\.[-/=\w]+)*", re.ASCII)
_CHAT_MESSAGE = TypeAdapter(ChatMessage)

Item = dict[str, Any]


class Contents:
    """What a backup holds, gathered while it is written or read."""

    def __init__(self) -> None:
        self.finished: set[str] = set()
        self.damaged: list[str] = []
        self.missing: list[str] = []
        self.subscriber_password: str | None = None
        self.uptime = 0.0
        self._live: set[str] = set()
        self._counts: Counter[str] = Counter()

    def add(self, item: Item) -> None:
        self._counts[item["bucket" if item["type"] == "key" else "type"]] += 1
        match item["type"]:
            case "live":
                self._live.add(item["id"])
            case "finished":
                self.finished.add(item["summary"]["id"])
            case "damaged":
                self.damaged.append(item["what"])
            case "missing":
                self.missing.append(item["what"])
            case "subscriber":
                self.subscriber_password = item["password"]
            case "uptime":
                self.uptime = item["seconds"]

    @property
    def has_results(self) -> bool:
        return "results" in self._counts

    @property
    def has_talk(self) -> bool:
        return "chat" in self._counts

    def __str__(self) -> str:
        # A game that ended during the backup is in it twice.
        live = self._live - self.finished
        counts = {"user": self._counts["users"], "live game": len(live), "finished game": len(self.finished)}
        return "{}, {} and {}".format(*(f"{n:,} {noun}{'s' * (n != 1)}" for noun, n in counts.items()))


def progress_bars() -> Progress:
    """Only a terminal gets progress bars, so that a script's output is just the outcome."""
    console = Console(stderr=True)
    return Progress(console=console, transient=True, disable=not console.is_terminal)


@contextmanager
def writing(path: Path) -> Iterator[Callable[[Item], object]]:
    with replacing(path) as raw, gzip.GzipFile(path.name, "wb", 4, raw) as file:
        file.write(to_json({"type": "facedown_backup", "format": FORMAT}) + b"\n")
        yield lambda item: file.write(to_json(item) + b"\n")


def reading(path: Path, progress: Progress, activity: str) -> Iterator[Item]:
    try:
        with progress.open(path, "rb", description=activity) as raw, gzip.open(raw) as file:
            header = from_json(file.readline())
            if not isinstance(header, dict) or header.get("type") != "facedown_backup":
                raise ValueError("it does not start like one")
            if header.get("format") not in _READABLE_FORMATS:
                raise StartupError(f"{path} was made by a newer Facedown. Upgrade, then restore it.")
            for number, item in enumerate(map(from_json, file), 2):
                if not is_whole(item):
                    raise ValueError(f"line {number} is no game and no key")
                yield item
    except FileNotFoundError:
        raise StartupError(f"There is no file {path}.") from None
    except gzip.BadGzipFile:
        raise StartupError(f"{path} is not a whole Facedown backup: it is damaged, or not gzipped.") from None
    except OSError as error:
        raise StartupError(f"Cannot read {path}: {error.strerror}.") from None
    except (EOFError, ValueError, zlib.error) as error:
        raise StartupError(f"{path} is not a whole Facedown backup: {error}.") from None


def is_whole(item: object) -> bool:
    """Whether the item can be restored. Ids and keys become parts of subjects, so they are checked too."""
    match item:
        case {"type": "live", "id": str(game_id), "records": [_, *_] as records}:
            return bool(re.fullmatch(game_ids.GAME_ID, game_id)) and _are_texts(records)
        case {"type": "finished", "summary": {"id": str()} as summary, "records": [_, *_] as records}:
            return _are_texts(records) and _is_summary(summary)
        case {"type": "key", "bucket": str(bucket), "key": str(key), "value": str()}:
            return bucket in BUCKETS and bool(_KEY.fullmatch(key))
        case {"type": "chat", "subject": str(subject), "message": message}:
            return bool(chat.SUBJECT.fullmatch(subject)) and _is_chat_message(message)
        case {"type": "results", "config": {"name": name}, "state": {}, "snapshot": str(text)}:
            return name == RESULTS_STREAM and len(text) % 4 == 0 and bool(re.fullmatch(r"[A-Za-z0-9+/]*={0,2}", text))
        case {"type": "uptime", "seconds": float(seconds) | int(seconds)}:
            return 0 <= seconds < inf
        case {"type": "subscriber", "password": str()} | {"type": "damaged" | "missing", "what": str()}:
            return True
    return False


def results_item(snapshot: Snapshot) -> Item:
    encoded = b64encode(snapshot.data).decode()
    return {"type": "results", "config": snapshot.config, "state": snapshot.state, "snapshot": encoded}


def snapshot_in(item: Item) -> Snapshot:
    return Snapshot(item["config"], item["state"], b64decode(item["snapshot"]))


def damaged_item(what: str, parts: Iterable[bytes]) -> Item:
    """A damaged item is never restored. It is saved so that somebody can still look into it."""
    return {"type": "damaged", "what": what, "parts": [b64encode(part).decode() for part in parts]}


def _are_texts(records: Iterable[object]) -> bool:
    return all(isinstance(record, str) for record in records)


def _is_chat_message(message: Any) -> bool:
    try:
        chat.seconds_left(_CHAT_MESSAGE.validate_python(message, strict=True))
    except (ValueError, TypeError):
        return False
    return True


def _is_summary(summary: Any) -> bool:
    try:
        rows_of(summary, [])
    except UNREADABLE:
        return False
    return True
