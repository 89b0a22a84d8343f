"""A small reverse proxy on loopback, which can make the mistakes that real ones are set up to make."""

import socket
import socketserver
import threading
from contextlib import suppress
from typing import Self

from tests.support.stack import Server

_NOT_OURS = b"HTTP/1.1 404 Not Found\r\nContent-Length: 12\r\nConnection: close\r\n\r\nAnother site"


class Proxy:
    """Serves `server` at `url`. The options may be changed while it runs, as if its operator had mended it."""

    def __init__(
        self,
        server: Server,
        prefix: str = "",
        *,
        strips_prefix: bool = True,
        keeps_host: bool = True,
        passes_upgrade: bool = True,
    ) -> None:
        self.strips_prefix = strips_prefix
        self.keeps_host = keeps_host
        self.passes_upgrade = passes_upgrade
        self._prefix = prefix
        self._server_port = server.port
        self._listener = socketserver.ThreadingTCPServer(("127.0.0.1", 0), lambda client, *_: self._serve(client))
        self._listener.daemon_threads = True
        self._listener.socket.listen(128)
        self.origin = f"http://127.0.0.1:{self._listener.server_address[1]}"
        self.url = self.origin + prefix

    def __enter__(self) -> Self:
        threading.Thread(target=self._listener.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._listener.shutdown()
        self._listener.server_close()

    def _serve(self, client: socket.socket) -> None:
        """One request a connection, so that only the first head has to be read."""
        received = b""
        with suppress(OSError):
            while b"\r\n\r\n" not in received:
                if not (more := client.recv(65536)):
                    return
                received += more
            head, _, body = received.partition(b"\r\n\r\n")
            if (forwarded := self._rewritten(head.decode("latin-1"))) is None:
                client.sendall(_NOT_OURS)
                return
            with socket.create_connection(("127.0.0.1", self._server_port)) as upstream:
                upstream.sendall(forwarded.encode("latin-1") + body)
                threading.Thread(target=_pipe, args=(client, upstream), daemon=True).start()
                _pipe(upstream, client)

    def _rewritten(self, head: str) -> str | None:
        request_line, *lines = head.split("\r\n")
        method, path, version = request_line.split()
        if not path.startswith(self._prefix):
            return None
        if self.strips_prefix:
            path = path.removeprefix(self._prefix) or "/"
        headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
        if not self.keeps_host:
            headers["host"] = f"127.0.0.1:{self._server_port}"
        if not self.passes_upgrade:
            headers.pop("upgrade", None)
        if "upgrade" not in headers:
            headers["connection"] = "close"
        return "\r\n".join([f"{method} {path} {version}", *map(": ".join, headers.items()), "", ""])


def _pipe(source: socket.socket, sink: socket.socket) -> None:
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)
