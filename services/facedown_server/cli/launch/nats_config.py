"""The NATS server's configuration: one user for each kind of service, with only the rights that it needs."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from facedown_server.cli.launch.nats_accounts import (
    CONSUMING,
    PUBLIC_SUBJECTS,
    SUBSCRIBER_INBOXES,
    accounts,
    redirected,
)

SERVICES = ("log", "edge", "engine", "lobby", "ai")
USERS = ("operator", "subscriber", *SERVICES)

_NO_LIMIT = 1 << 50
"""By default NATS keeps to a share of the room that was free at its start, even after more has been made."""


def _reads(stream: str) -> list[str]:
    verbs = ("STREAM.CREATE", "STREAM.INFO", "STREAM.MSG.GET", "DIRECT.GET")
    return [*(f"$JS.API.{verb}.{stream}" for verb in verbs), f"$JS.API.DIRECT.GET.{stream}.>"]


def _writes(stream: str, subjects: str) -> list[str]:
    """A purge of nothing is how a writer learns why its writes fail."""
    return [subjects, *_reads(stream), f"$JS.API.STREAM.PURGE.{stream}"]


def _keeps(*buckets: str) -> list[str]:
    return [subject for bucket in buckets for subject in _writes(f"KV_{bucket}", f"$KV.{bucket}.>")]


def _engine(*verbs: str) -> list[str]:
    return [f"facedown.engine.*.{verb}" for verb in verbs]


def _service(name: str, *, hears: Iterable[str], sends: Iterable[str]) -> dict[str, Any]:
    return {
        "subscribe": {"allow": [f"_INBOX.{name}.>", "$SRV.>", "facedown.metrics", f"facedown.troubles.{name}", *hears]},
        "publish": {"allow": ["$SRV.PING.*", *sends]},
        # A long reply is several messages.
        "allow_responses": {"max": 1000, "expires": "1m"},
    }


_PERMISSIONS: dict[str, dict[str, Any]] = {
    "subscriber": {
        "subscribe": {"allow": [*PUBLIC_SUBJECTS, SUBSCRIBER_INBOXES]},
        "publish": {"allow": CONSUMING},
    },
    "edge": _service(
        "edge",
        hears=["facedown.game.>", "facedown.lobby.*", "facedown.unlisted", "facedown.edges.*"],
        sends=[
            *_engine("command", "view", "versions", "presence"),
            "facedown.kinds",
            "facedown.desk.*",
            "facedown.history.*",
            "facedown.edges.alive",
            "facedown.metrics",
            "facedown.troubles.*",
        ],
    ),
    "lobby": _service(
        "lobby",
        hears=["facedown.desk.*", "facedown.edges.roll_call"],
        sends=[
            *_engine("open", "entry", "active", "view"),
            "facedown.history.view",
            "facedown.history.games",
            "facedown.edges.revoked",
            "facedown.edges.rematch",
            "facedown.edges.alive",
            *_keeps("users", "logins", "seals", "challenges", "openings", "lonely"),
            *_reads("KV_tables"),
        ],
    ),
    "engine": _service(
        "engine",
        hears=[
            "facedown.engine.>",
            "facedown.engines.alive",
            "facedown.kinds",
            "facedown.edges.alive",
            "facedown.edges.withdrawn",
        ],
        sends=[
            "facedown.game.>",
            "facedown.lobby.*",
            "facedown.unlisted",
            "facedown.ai.think",
            "facedown.edges.roll_call",
            "facedown.engines.alive",
            *_writes("FACEDOWN_LOG", "facedown.log.*"),
            *_writes("FACEDOWN_CHECKPOINTS", "facedown.checkpoint.*"),
            *_keeps("tables"),
        ],
    ),
    "ai": _service("ai", hears=["facedown.ai.think", "facedown.lobby.*", "facedown.unlisted"], sends=[]),
    "log": _service(
        "log",
        hears=["facedown.history.*", "facedown.edges.withdrawn"],
        sends=[
            *_reads("FACEDOWN_LOG"),
            "$JS.API.STREAM.PURGE.FACEDOWN_LOG",
            "$JS.API.STREAM.CREATE.FACEDOWN_CHECKPOINTS",
            "$JS.API.STREAM.PURGE.FACEDOWN_CHECKPOINTS",
            redirected("$JS.API.STREAM.CREATE.FACEDOWN_RESULTS"),
            redirected("$JS.API.STREAM.PURGE.FACEDOWN_RESULTS"),
            "facedown.results.*",
            "facedown.edges.withdrawn",
            "facedown.lobby.changed",
            "facedown.unlisted",
            *_keeps("tables"),
        ],
    ),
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
