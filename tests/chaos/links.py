"""A TCP link on loopback that can be cut."""

import asyncio
from contextlib import suppress

from tests.support.stack import free_port


class Link:
    def __init__(self, target):
        self.port = free_port()
        self._target = target
        self._open = asyncio.Event()
        self._open.set()
        self._writers = set()

    async def start(self):
        self._server = await asyncio.start_server(self._carry, "127.0.0.1", self.port)
        return self

    def silence(self):
        """Nothing gets through, and neither end is told. What was sent arrives late."""
        self._open.clear()

    def sever(self):
        """Both ends are told, and what was on its way is lost."""
        for writer in self._writers:
            writer.transport.abort()

    def mend(self):
        self._open.set()

    def stop(self):
        self._server.close()
        self.sever()
        self.mend()

    async def _carry(self, reader, writer):
        ends = {writer}
        with suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
            ends.add(far_writer)
            self._writers |= ends
            await asyncio.gather(self._pump(reader, far_writer), self._pump(far_reader, writer))
        self._writers -= ends
        for end in ends:
            end.close()

    async def _pump(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                await self._open.wait()
                if writer.is_closing():
                    break
                writer.write(data)
        writer.close()
