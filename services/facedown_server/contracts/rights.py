"""What each service's NATS user may publish and subscribe to.

The rights to calls and notices follow from their declarations. Those to streams and buckets are in `_STORES`.
"""

from types import ModuleType
from typing import Any, TypeVar

from facedown_server.bus.calls import Call, Notice, ServiceName
from facedown_server.contracts import (
    ai_calls,
    bot_talk_calls,
    club_calls,
    engine_calls,
    game_list,
    health_calls,
    lobby_calls,
    log_calls,
    notices,
    teacher_calls,
    tournament_calls,
    updates,
)
from facedown_server.contracts.buckets import BUCKETS

T = TypeVar("T")


def _declared(kind: type[T], *modules: ModuleType) -> list[T]:
    return [value for module in modules for value in vars(module).values() if isinstance(value, kind)]


CALLS: dict[ServiceName, list[Call[Any, Any]]] = {
    "log": _declared(Call, log_calls),
    "edge": [],
    "engine": _declared(Call, engine_calls),
    "lobby": _declared(Call, lobby_calls, bot_talk_calls, club_calls, tournament_calls),
    "ai": _declared(Call, ai_calls, teacher_calls),
}
"""The calls that each service answers."""

NOTICES: list[Notice[Any]] = _declared(Notice, notices, game_list, updates)


def in_results_account(request: str) -> str:
    """Where the main account sends a JetStream request about the results. Rights are checked against this subject."""
    return request.replace("$JS.API", "$RESULTS.API", 1)


def _reads(stream: str) -> list[str]:
    verbs = ("STREAM.CREATE", "STREAM.INFO", "STREAM.MSG.GET", "DIRECT.GET")
    return [*(f"$JS.API.{verb}.{stream}" for verb in verbs), f"$JS.API.DIRECT.GET.{stream}.>"]


def _purges(stream: str) -> list[str]:
    return [f"$JS.API.STREAM.CREATE.{stream}", f"$JS.API.STREAM.PURGE.{stream}"]


def _writes(stream: str, subjects: str) -> list[str]:
    """A writer may also purge, because a purge of nothing is how it learns why its writes fail."""
    return [subjects, *_reads(stream), *_purges(stream)]


def _writes_buckets(*buckets: str) -> list[str]:
    return [subject for bucket in buckets for subject in _writes(f"KV_{bucket}", f"$KV.{bucket}.>")]


_STORES: dict[ServiceName, list[str]] = {
    "lobby": [
        *_writes_buckets(*BUCKETS),
        *_reads("KV_tables"),
        *_writes("FACEDOWN_CHAT", "facedown.chat.>"),
        *_writes("FACEDOWN_PUSHES", "facedown.push.*"),
    ],
    "engine": [
        *_writes("FACEDOWN_LOG", "facedown.log.*"),
        *_writes("FACEDOWN_CHECKPOINTS", "facedown.checkpoint.*"),
        *_writes_buckets("tables"),
    ],
    "log": [
        *_reads("FACEDOWN_LOG"),
        *_purges("FACEDOWN_LOG"),
        *_purges("FACEDOWN_CHECKPOINTS"),
        *_writes_buckets("tables"),
        *_reads("KV_renames"),
        *_writes("FACEDOWN_ADVICE", "facedown.advice.*"),
        "facedown.results.*",
        *(in_results_account(f"$JS.API.STREAM.MSG.{verb}.FACEDOWN_RESULTS") for verb in ("GET", "DELETE")),
        *map(in_results_account, _purges("FACEDOWN_RESULTS")),
    ],
}


def may_publish(service: ServiceName) -> list[str]:
    calls = [call for each in CALLS.values() for call in each] + [health_calls.METRICS, *health_calls.TROUBLES.values()]
    return sorted(
        {
            "$SRV.PING.*",
            *(call.subject for call in calls if service in call.callers),
            *(notice.subject for notice in NOTICES if service in notice.senders),
            *_STORES.get(service, ()),
        }
    )


def may_subscribe(service: ServiceName) -> list[str]:
    calls = [*CALLS[service], health_calls.METRICS, health_calls.TROUBLES[service]]
    return sorted(
        {
            f"_INBOX.{service}.>",
            "$SRV.>",
            # An engine subscribes to all the calls of a partition at once.
            *(engine_calls.subjects_of("*") if call.partition_of else call.subject for call in calls),
            *(notice.subject for notice in NOTICES if service in notice.listeners),
        }
    )
