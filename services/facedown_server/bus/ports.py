"""Taking a port, with a plain explanation when that fails."""

import errno
import socket

from facedown_server.bus.settings import StartupError


def listen_on(host: str, port: int, flag: str = "--port") -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise StartupError(f"Port {port} on {host} is already in use. Choose another with {flag}.") from None
        raise StartupError(f"Cannot listen on {host} port {port}: {error.strerror}.") from None
