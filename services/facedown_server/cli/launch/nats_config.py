"""The NATS server's configuration: one user for each kind of service, with only the rights that it needs."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from facedown_server.bus.calls import ServiceName
from facedown_server.cli.launch.nats_accounts import (
    CONSUMING,
    PUBLIC_SUBJECTS,
    SUBSCRIBER_INBOXES,
    accounts,
)
from facedown_server.contracts import rights
from facedown_server.contracts.health_calls import SERVICES

USERS = ("operator", "subscriber", *SERVICES)

_NO_LIMIT = 1 << 50
"""By default NATS keeps to a share of the room that was free at its start, even after more has been made."""


def _permissions(service: ServiceName) -> dict[str, Any]:
    return {
        "subscribe": {"allow": rights.may_subscribe(service)},
        "publish": {"allow": rights.may_publish(service)},
        # A long reply is several messages.
        "allow_responses": {"max": 1000, "expires": "1m"},
    }


_PERMISSIONS: dict[str, dict[str, Any]] = {
    "subscriber": {
        "subscribe": {"allow": [*PUBLIC_SUBJECTS, SUBSCRIBER_INBOXES]},
        "publish": {"allow": CONSUMING},
    },
    **{service: _permissions(service) for service in SERVICES},
}


def server_config(passwords: Mapping[str, str], store: Path, sync: str, **more: Any) -> str:
    users = [
        {
            "user": user,
            "password": passwords[user],
            **({"permissions": _PERMISSIONS[user]} if user != "operator" else {}),
        }
        for user in USERS
    ]
    jetstream = {"store_dir": str(store), "sync_interval": sync, "max_file_store": _NO_LIMIT}
    config = {"jetstream": jetstream, "accounts": accounts(users), **more}
    return json.dumps(config, indent=2, ensure_ascii=False)


def cluster_config(passwords: Mapping[str, str], name: str, listen: str, routes: Iterable[str]) -> dict[str, Any]:
    """What `server_config` needs in addition for one node of a cluster."""
    cluster = {
        "name": "facedown",
        "listen": listen,
        "authorization": {"user": "route", "password": passwords["route"]},
        "routes": [f"nats://route:{passwords['route']}@{route}" for route in routes],
        # Services are told every node's address, with its password.
        "no_advertise": True,
    }
    return {"server_name": name, "cluster": cluster}
