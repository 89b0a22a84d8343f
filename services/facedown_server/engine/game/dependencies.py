"""What all the games on one engine share."""

from dataclasses import dataclass

from facedown_server.bus.connection import Bus
from facedown_server.engine.timing.presence import Presence
from facedown_server.engine.timing.uptime import Uptime
from facedown_server.runtime.settings import Settings
from facedown_server.stores.checkpoints import Checkpoints
from facedown_server.stores.journal import Journal
from facedown_server.stores.tables import Tables


@dataclass(frozen=True)
class Dependencies:
    bus: Bus
    journal: Journal
    checkpoints: Checkpoints
    tables: Tables
    presence: Presence
    uptime: Uptime
    settings: Settings
