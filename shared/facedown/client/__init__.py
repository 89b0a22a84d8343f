"""An async client for a Facedown server. It retries and reconnects by itself."""

from facedown.client.following import Following
from facedown.client.http import Client
from facedown.client.notices import Notices
from facedown.protocol.chat import ChatMessage
from facedown.protocol.errors import Refused
from facedown.protocol.messages import Update
from facedown.protocol.views import Snapshot

__all__ = ["ChatMessage", "Client", "Following", "Notices", "Refused", "Snapshot", "Update"]
