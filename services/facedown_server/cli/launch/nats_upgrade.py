"""Moves what Facedown 0.1 stored in NATS's default account into the accounts of `nats_accounts`.

NATS must be stopped. Wherever this is interrupted, running it again finishes it.
"""

from pathlib import Path

from facedown.protocol.subjects import RESULTS_STREAM
from facedown_server.bus.errors import StartupError
from facedown_server.cli.launch.nats_accounts import MAIN, RESULTS
from facedown_server.cli.whole_files import sync

OLD_ACCOUNT = "jetstream/$G"
_CLUSTER_STATE = "jetstream/$SYS/_js_/_meta_"


def is_old(store: Path) -> bool:
    return (store / OLD_ACCOUNT).exists()


def is_of_a_cluster(store: Path) -> bool:
    return (store / _CLUSTER_STATE).exists()


def require_one_layout(store: Path) -> None:
    if is_old(store) and (store / "jetstream" / MAIN).exists():
        raise StartupError(
            f"An older Facedown has run on {store} since its upgrade, so there are two sets of logins and live games. "
            f"Move '{store / OLD_ACCOUNT}', which the older one wrote, to another place and start again."
        )


def upgrade_node(store: Path) -> None:
    """A lone server knows a stream's account only by the stream's folder, so two renames move everything."""
    if not is_old(store):
        return
    require_one_layout(store)
    old, root = store / OLD_ACCOUNT, store / "jetstream"
    try:
        if (results := old / "streams" / RESULTS_STREAM).exists():
            (streams := root / RESULTS / "streams").mkdir(mode=0o700, parents=True, exist_ok=True)
            results.rename(streams / RESULTS_STREAM)
            for folder in (streams, streams.parent, root, results.parent):
                sync(folder)
        old.rename(root / MAIN)
        sync(root)
    except OSError as error:
        raise StartupError(f"Cannot upgrade {store}: {error.strerror}. Nothing is lost; try again.") from None
