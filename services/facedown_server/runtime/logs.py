"""Where log lines go."""

import logging

import structlog


def log_as_json(name: str) -> None:
    logging.basicConfig(level=logging.WARNING)
    # Through `logging`, which does not raise when the log's own disk is full.
    lines = logging.Logger(name)
    lines.addHandler(logging.StreamHandler())
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            lambda logger, method, entry: {"service": name, **entry},
            # Plain tracebacks: the richer kinds print local variables, and those hold cards and tokens.
            structlog.processors.format_exc_info,
            structlog.processors.JSONRenderer(),
        ],
        logger_factory=lambda *names: lines,
    )


def silence_log() -> None:
    """Commands call this: they use the services' code, but say what is wrong in their own words."""
    structlog.configure(logger_factory=structlog.ReturnLoggerFactory())
