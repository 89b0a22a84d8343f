"""What `nats_upgrade` does, for a stopped cluster whose stores are all on this machine.

A cluster also names each stream's account in its own replicated log, so its folders cannot be renamed. The old cluster
is run on loopback beside a new one and every stream is copied. Only then do the new stores replace the old.
"""

import asyncio
import json
import secrets
import shutil
import socket
import subprocess
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import ExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import nats.errors
from nats.js.api import ClusterInfo
from nats.js.errors import NotFoundError

from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import StartupError
from facedown_server.cli.launch import snapshots
from facedown_server.cli.launch.embedded_nats import find_server
from facedown_server.cli.launch.nats_config import USERS, cluster_config, server_config
from facedown_server.cli.launch.nats_upgrade import OLD_ACCOUNT, require_one_layout
from facedown_server.cli.reporting import report
from facedown_server.cli.whole_files import sync, write_whole
from facedown_server.runtime.forking import die_with_parent
from facedown_server.runtime.logs import silence_log

T = TypeVar("T")

_WORK = "upgrade"
"""In each store, the folder of its new copy."""
_COPIED = "upgrade-copied"
"""In the first store, a file that says that the new copies are whole."""
_PATIENCE = 120


class _NotYet(Exception):
    pass


def is_unfinished(first_store: Path) -> bool:
    return (first_store / _COPIED).exists()


def upgrade_cluster(stores: Mapping[str, Path]) -> None:
    """`stores` gives the folder of each node, by the node's name."""
    first, *_ = stores.values()
    try:
        if not is_unfinished(first):
            for store in stores.values():
                require_one_layout(store)
            report("moving the cluster's streams to their new accounts")
            _make_copies(stores)
            write_whole(first / _COPIED, "")
        for store in stores.values():
            _swap(store)
        (first / _COPIED).unlink()
    except OSError as error:
        raise StartupError(f"Cannot upgrade the cluster: {error}. Nothing is lost; try again.") from None


def _make_copies(stores: Mapping[str, Path]) -> None:
    silence_log()
    for store in stores.values():
        _remove(store / _WORK)
        (store / _WORK).mkdir()
    asyncio.run(_copy_streams(stores))
    for store in stores.values():
        for path in (*(store / _WORK).rglob("*"), store / _WORK, store):
            sync(path)


def _swap(store: Path) -> None:
    if (new := store / _WORK / "jetstream").exists():
        _remove(store / "jetstream")
        new.rename(store / "jetstream")
        sync(store)
    _remove(store / _WORK)


def _remove(folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder)


async def _copy_streams(stores: Mapping[str, Path]) -> None:
    names = {path.name for store in stores.values() for path in (store / OLD_ACCOUNT).glob("streams/*")}
    async with _cluster(stores, as_before=True) as old, _cluster(stores, as_before=False) as new:
        # Elections take seconds, so the streams wait for theirs together.
        await asyncio.gather(*(_copy(name, old, new) for name in names))


async def _copy(stream: str, old: Bus, new: Bus) -> None:
    async def load_afresh() -> None:
        with suppress(NotFoundError):
            await new.js.delete_stream(stream)
        await snapshots.load(new, snapshot, snapshot.config["num_replicas"])

    consumers = await _eventually(stream, partial(_settled_consumers, old, stream))
    snapshot = await _eventually(stream, partial(snapshots.take, old, stream))
    await _eventually(stream, load_afresh)

    async def require_copied() -> None:
        if await _settled_consumers(new, stream) != consumers:
            raise _NotYet("its consumers differ")
        if (await new.js.stream_info(stream)).state.last_seq != snapshot.state["last_seq"]:
            raise _NotYet("its messages differ")

    await _eventually(stream, require_copied)


async def _settled_consumers(bus: Bus, stream: str) -> set[str]:
    """The durable consumers' names. Raises until every node has caught up with the stream and with each of them."""
    info = await bus.js.stream_info(stream)
    listing = await bus.ask_nats(f"$JS.API.CONSUMER.NAMES.{stream}", {})
    if "error" in listing:
        raise _NotYet(listing["error"]["description"])
    consumers = [await bus.js.consumer_info(stream, name) for name in listing["consumers"] or ()]
    if not all(_is_settled(each.cluster) for each in (info, *consumers)):
        raise _NotYet("a node has not caught up")
    return {each.name for each in consumers if each.config.durable_name and not each.config.inactive_threshold}


def _is_settled(group: ClusterInfo | None) -> bool:
    return bool(group and group.leader and all(peer.current and not peer.lag for peer in group.replicas or ()))


async def _eventually(stream: str, attempt: Callable[[], Awaitable[T]]) -> T:
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            return await attempt()
        except (_NotYet, Refused, nats.errors.Error) as error:
            if time.monotonic() > deadline:
                raise StartupError(
                    f"Cannot copy the stream {stream}: {error}. Nothing is lost. Does the disk have room for a copy?"
                ) from None
        await asyncio.sleep(0.2)


@asynccontextmanager
async def _cluster(stores: Mapping[str, Path], as_before: bool) -> AsyncIterator[Bus]:
    """Runs the old stores with one account, or their copies with the new accounts. Yields the operator's connection."""
    passwords = dict.fromkeys((*USERS, "route"), f"p{secrets.token_hex(24)}")
    addresses = _free_addresses(2 * len(stores))
    clients, routes = addresses[::2], addresses[1::2]
    with ExitStack() as nodes:
        for (name, store), listen, route in zip(stores.items(), clients, routes, strict=True):
            label, folder = ("old", store) if as_before else ("new", store / _WORK)
            more: dict[str, Any] = {"listen": listen, "log_file": str(store / _WORK / f"{label}.log")}
            config = json.loads(
                server_config(passwords, folder, "1s", **more, **cluster_config(passwords, name, route, routes))
            )
            if as_before:
                del config["accounts"]
                config["authorization"] = {"user": "operator", "password": passwords["operator"]}
            write_whole(file := store / _WORK / f"{label}.conf", json.dumps(config, ensure_ascii=False))
            node = nodes.enter_context(subprocess.Popen([find_server(), "--config", file], preexec_fn=die_with_parent))
            nodes.callback(node.terminate)
        bus = Bus("operator")
        await bus.connect(f"nats://operator:{passwords['operator']}@{clients[0]}", _PATIENCE)
        try:
            yield bus
        finally:
            await bus.close()


def _free_addresses(count: int) -> list[str]:
    with ExitStack() as held:
        probes = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [f"127.0.0.1:{probe.getsockname()[1]}" for probe in probes]
