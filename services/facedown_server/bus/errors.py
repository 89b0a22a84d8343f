"""The ways in which starting a service, or answering a call, can fail."""

from facedown.protocol.errors import Refused


class StartupError(Exception):
    """Something the operator must fix. It is shown as one line, with no traceback."""


class TooSlow(StartupError):
    """NATS did not answer in time. The cause may be only a busy machine, so `facedown up` tries again."""


class NotOurs(Exception):
    """The request is left unanswered: another replica is responsible for it now, and will be sent it again."""


def unavailable() -> Refused:
    return Refused("The server is busy or restarting. Try again in a moment.", "UNAVAILABLE")
