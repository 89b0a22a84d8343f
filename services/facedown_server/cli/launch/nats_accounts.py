"""The three NATS accounts, and everything that may pass between them.

NATS checks neither a request's reply subject nor the subject that a consumer delivers to. Whoever may ask JetStream
anything can therefore have it publish to any subject of their account, `$JS.API.STREAM.PURGE.*` included. So the
subscriber is alone in an account that stores nothing, and its consumers live in one that holds only the results.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from facedown.protocol.subjects import RESULTS_STREAM
from facedown_server.contracts.rights import in_results_account

MAIN = "FACEDOWN"
RESULTS = "RESULTS"
SUBSCRIBER = "SUBSCRIBER"

PUBLIC_SUBJECTS = ("facedown.game.*.public", "facedown.lobby.*", "facedown.results.*")
SUBSCRIBER_INBOXES = "_INBOX.subscriber.>"
SNAPSHOT_INBOXES = "facedown.snapshot.*"

_ACKS = f"$JS.ACK.{RESULTS_STREAM}.>"
CONSUMING = (
    *(
        f"$JS.API.CONSUMER.{verb}.{RESULTS_STREAM}{rest}"
        for verb in ("CREATE", "DURABLE.CREATE", "INFO", "MSG.NEXT", "DELETE")
        for rest in ("", ".>")
    ),
    f"$JS.API.STREAM.INFO.{RESULTS_STREAM}",
    "$JS.API.STREAM.NAMES",
    "$JS.API.INFO",
    _ACKS,
)
"""What the subscriber may send."""

_SNAPSHOT_CHUNKS = f"$JS.SNAPSHOT.*.{RESULTS_STREAM}.>"
"""Not imported as a service: that would add a header to each chunk, and NATS would take it for data."""

_MOST_CONSUMERS = 1000
_LONGEST_PULL = "1h"

_ABOUT_RESULTS = (
    f"$JS.API.STREAM.*.{RESULTS_STREAM}",
    f"$JS.API.STREAM.MSG.*.{RESULTS_STREAM}",
    f"$JS.API.CONSUMER.*.{RESULTS_STREAM}",
    f"$JS.API.CONSUMER.*.{RESULTS_STREAM}.>",
    f"$JS.API.CONSUMER.*.*.{RESULTS_STREAM}.>",
)


def accounts(users: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """To the services and the operator, the results stream looks as if it were in their own account."""
    return {
        MAIN: {
            "jetstream": "enabled",
            "users": [user for user in users if user["user"] != "subscriber"],
            "mappings": {request: _numbered(in_results_account(request)) for request in _ABOUT_RESULTS},
            "exports": [
                *({"stream": subject, "accounts": [SUBSCRIBER]} for subject in PUBLIC_SUBJECTS),
                {"stream": _SNAPSHOT_CHUNKS, "accounts": [RESULTS]},
            ],
            "imports": [
                _from(RESULTS, "service", "$JS.API.>") | {"to": in_results_account("$JS.API.>")},
                *(_from(RESULTS, "service", subject) for subject in ("facedown.results.*", _ACKS)),
                _from(RESULTS, "stream", SNAPSHOT_INBOXES),
            ],
        },
        RESULTS: {
            "jetstream": {"max_consumers": _MOST_CONSUMERS},
            "exports": [
                *(
                    {"service": subject, "response_type": "stream", "response_threshold": _LONGEST_PULL}
                    for subject in ("$JS.API.>", _ACKS)
                ),
                {"service": "facedown.results.*", "accounts": [MAIN]},
                {"stream": SNAPSHOT_INBOXES, "accounts": [MAIN]},
                {"stream": SUBSCRIBER_INBOXES, "accounts": [SUBSCRIBER]},
            ],
            "imports": [_from(MAIN, "stream", _SNAPSHOT_CHUNKS)],
        },
        SUBSCRIBER: {
            "users": [user for user in users if user["user"] == "subscriber"],
            "imports": [
                *(_from(MAIN, "stream", subject) for subject in PUBLIC_SUBJECTS),
                *(_from(RESULTS, "service", subject) for subject in CONSUMING),
                _from(RESULTS, "stream", SUBSCRIBER_INBOXES),
            ],
        },
    }


def _from(account: str, kind: str, subject: str) -> dict[str, Any]:
    return {kind: {"account": account, "subject": subject}}


def _numbered(subject: str) -> str:
    """The target of a mapping calls the stars of its source `$1`, `$2` and so on."""
    for number in range(subject.count("*")):
        subject = subject.replace("*", f"${number + 1}", 1)
    return subject
