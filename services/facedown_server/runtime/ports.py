"""Taking a port, with a plain explanation when that fails."""

import errno
import socket
import sys

from facedown_server.bus.errors import StartupError

_UNREAD_MILLISECONDS = 20_000


def listen_on(host: str, port: int, flag: str = "--port") -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise StartupError(f"Port {port} on {host} is already in use. Choose another with {flag}.") from None
        raise StartupError(f"Cannot listen on {host} port {port}: {error.strerror}.") from None
    if sys.platform == "linux":
        # Closing a connection waits for its unsent bytes, which a peer that has stopped reading would hold for ever.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_MILLISECONDS)
    return listener
