"""The first step of docker-compose.yml: writes each container's credentials into a folder of its own."""

import argparse
from pathlib import Path

from facedown_server.bus.settings import read_settings
from facedown_server.cli.nats_config import SERVICES, USERS, cluster_config, kept_passwords, server_config

_ROUTE_PORT = 6222


def provision(folder: Path, nats: str, postgres: str, store: Path, monitor: str) -> None:
    (folder / "operator").mkdir(parents=True, exist_ok=True)
    passwords = kept_passwords(folder / "operator/passwords.json", (*USERS, "postgres", "route"))
    nodes = nats.split(",")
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
        (folder / name).write_text(text)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--nats", default="nats:4222")
    parser.add_argument("--postgres", default="postgres:5432")
    parser.add_argument("--store", type=Path, default=Path("/data"))
    parser.add_argument("--monitor", default="127.0.0.1:8222")
    provision(**vars(parser.parse_args()))
