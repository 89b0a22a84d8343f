"""What a service that runs and answers may still find wrong. `facedown status` and `/readyz` ask it."""

from collections.abc import Awaitable, Callable
from typing import Literal

from typing_extensions import TypedDict


class Trouble(TypedDict):
    """`text` is a whole sentence for the operator, with the cure if there is one.

    - `storage`: NATS takes no writes for now.
    - `stuck`: a write failed on NATS's disk, and that stream takes no more until NATS is restarted.
    - `descriptors`: the process can open no more files or sockets.
    - `game`: one game is damaged, or cannot be archived.
    """

    kind: Literal["storage", "stuck", "descriptors", "game"]
    text: str


Check = Callable[[], Awaitable[list[Trouble]]]
