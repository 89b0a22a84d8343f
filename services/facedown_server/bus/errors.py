"""The ways in which starting a service, or answering a call, can fail."""


class StartupError(Exception):
    """Something the operator must fix. It is shown as one line, with no traceback."""
