"""`facedown backup FOLDER --keep N`: a folder of dated backups, of which only the newest stay."""

from datetime import UTC, datetime
from pathlib import Path

from facedown_server.bus.errors import StartupError
from facedown_server.cli.operate.backup import back_up
from facedown_server.cli.reporting import report
from facedown_server.runtime.settings import Settings

_DATED = "facedown-????-??-??T??????Z*.gz"
_INCOMPLETE = "-incomplete.gz"


def back_up_and_prune(settings: Settings, folder: Path, keep: int) -> bool:
    """A backup that lacks anything is marked in its name. It pushes out only others that are marked."""
    path = folder / f"facedown-{datetime.now(UTC):%Y-%m-%dT%H%M%SZ}.gz"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (is_complete := back_up(settings, path)):
            path = path.rename(path.with_name(path.stem + _INCOMPLETE))
            report(f"It is kept as {path}.")
        older = sorted((each for each in folder.glob(_DATED) if each != path), reverse=True)
        incomplete = [each for each in older if each.name.endswith(_INCOMPLETE)]
        complete = [each for each in older if each not in incomplete]
        unwanted = [*complete[keep - 1 :], *incomplete] if is_complete else incomplete[keep - 1 :]
        for each in unwanted:
            each.unlink()
            print(f"Removed {each}.")
    except OSError as error:
        raise StartupError(f"Cannot keep backups in {folder}: {error.strerror}.") from None
    return is_complete
