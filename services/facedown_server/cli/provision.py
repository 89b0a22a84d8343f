"""The first step of docker-compose.yml: writes each container's credentials into a folder of its own."""

import argparse
from pathlib import Path

from facedown_server.bus.settings import read_settings
from facedown_server.cli.nats_config import SERVICES, USERS, kept_passwords, server_config


def provision(folder: Path, nats: str, postgres: str, store: Path, monitor: str) -> None:
    (folder / "operator").mkdir(parents=True, exist_ok=True)
    passwords = kept_passwords(folder / "operator/passwords.json", (*USERS, "postgres"))
    urls = {user: f"nats://{user}:{passwords[user]}@{nats}" for user in USERS}
    port = nats.rpartition(":")[2]
    database = f"postgresql://facedown:{passwords['postgres']}@{postgres}/facedown"
    files = {
        "nats/nats.conf": server_config(passwords, store, read_settings().sync, port=int(port), http=monitor),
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
