"""The first step of docker-compose.yml: upgrades NATS's volumes, and gives each container its own credentials."""

import argparse
import socket
import sys
from contextlib import suppress
from pathlib import Path

from facedown_server.bus.errors import StartupError
from facedown_server.cli.launch.cluster_upgrade import is_unfinished, upgrade_cluster
from facedown_server.cli.launch.nats_config import USERS, cluster_config, server_config
from facedown_server.cli.launch.nats_upgrade import is_of_a_cluster, is_old, upgrade_node
from facedown_server.cli.launch.passwords import kept_passwords, password_in
from facedown_server.cli.whole_files import READABLE_BY_ALL, write_whole
from facedown_server.contracts.health_calls import SERVICES
from facedown_server.runtime.settings import read_settings

_ROUTE_PORT = 6222


def provision(folder: Path, nats: str, postgres: str, store: Path, monitor: str) -> None:
    nodes = nats.split(",")
    _upgrade(nodes, store)
    (folder / "operator").mkdir(parents=True, exist_ok=True)
    passwords = kept_passwords(folder / "operator/passwords.json", (*USERS, "postgres", "route"), _handed_out(folder))
    urls = {user: ",".join(f"nats://{user}:{passwords[user]}@{node}" for node in nodes) for user in USERS}
    hosts = [node.partition(":")[0] for node in nodes]
    listen = {"port": int(nodes[0].partition(":")[2]), "http": monitor}
    routes = [f"{host}:{_ROUTE_PORT}" for host in hosts]
    cluster = cluster_config(passwords, "", f"0.0.0.0:{_ROUTE_PORT}", routes) if len(nodes) > 1 else {}
    # Each node is given its name on its command line, so they can share the file.
    cluster.pop("server_name", None)
    database = f"postgresql://facedown:{passwords['postgres']}@{postgres}/facedown"
    files = {
        "nats/nats.conf": server_config(passwords, store, read_settings().sync, **listen, **cluster),
        "postgres/password": passwords["postgres"],
        "log/facedown_database_url": database,
        "operator/facedown_database_url": database,
        "operator/facedown_nats_url": urls["operator"],
        "operator/subscriber.url": urls["subscriber"],
        **{f"{service}/facedown_nats_url": urls[service] for service in SERVICES},
    }
    # Readable by all, since Postgres runs as another user. It is the volumes that keep them apart.
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        write_whole(folder / name, text, READABLE_BY_ALL)


def _handed_out(folder: Path) -> dict[str, str | None]:
    """Postgres keeps the password of its first start, so that one must never be made up again."""
    database = ("postgres/password", "log/facedown_database_url", "operator/facedown_database_url")
    return {
        "postgres": next(filter(None, (password_in(folder / name) for name in database)), None),
        "subscriber": password_in(folder / "operator/subscriber.url"),
        "operator": password_in(folder / "operator/facedown_nats_url"),
        **{service: password_in(folder / service / "facedown_nats_url") for service in SERVICES},
    }


def _upgrade(nodes: list[str], store: Path) -> None:
    """The first node's volume is at `store`, and the others' are beside it: /data, /data-2, /data-3."""
    stores = [store, *(store.with_name(f"{store.name}-{number}") for number in range(2, len(nodes) + 1))]
    if not (any(map(is_old, stores)) or is_unfinished(store)):
        return
    if any(map(_is_listening, nodes)):
        raise StartupError("This upgrade needs a full stop. Run `docker compose down`, without -v, and start again.")
    clustered = is_unfinished(store) or any(map(is_of_a_cluster, stores))
    if clustered != (len(nodes) > 1):
        written_by, option = ("a cluster", "with") if clustered else ("one NATS node", "without")
        raise StartupError(f"These volumes were written by {written_by}. Start {option} docker-compose.cluster.yml.")
    if clustered:
        upgrade_cluster({node.partition(":")[0]: each for node, each in zip(nodes, stores, strict=True)})
    else:
        upgrade_node(store)


def _is_listening(node: str) -> bool:
    host, _, port = node.partition(":")
    with suppress(OSError), socket.create_connection((host, int(port)), timeout=2):
        return True
    return False


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--nats", default="nats:4222")
    parser.add_argument("--postgres", default="postgres:5432")
    parser.add_argument("--store", type=Path, default=Path("/data"))
    parser.add_argument("--monitor", default="127.0.0.1:8222")
    try:
        provision(**vars(parser.parse_args()))
    except StartupError as error:
        sys.exit(f"facedown: {error}")
