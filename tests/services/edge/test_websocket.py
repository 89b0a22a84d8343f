"""The edge's websocket, on a real uvicorn with a handler that does nothing but accept."""

import asyncio
import hashlib
import inspect
import socket
from contextlib import suppress
from types import SimpleNamespace

import pytest
import uvicorn
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from facedown_server.edge.sockets.websocket import MAX_FRAGMENTS, MAX_UNSENT_BYTES, DetachedSocket


@pytest.fixture
async def ends():
    """`client` and `socket`. The handler returns once `proceed` is set, and `left` is set by the socket's cleanup."""
    ends = SimpleNamespace(taken=[], proceed=asyncio.Event(), left=asyncio.Event())

    async def take(frame):
        await asyncio.sleep(0)
        if frame == "raise":
            raise KeyError(frame)
        ends.taken.append(frame)
        ends.socket.send_text(b"taken")

    async def app(scope, receive, send):
        ends.socket = DetachedSocket.of(scope)
        ends.socket.cleanup.callback(ends.left.set)
        await send({"type": "websocket.accept"})
        await ends.proceed.wait()
        ends.socket.on_frame = take

    listener = socket.create_server(("127.0.0.1", 0))
    config = uvicorn.Config(app, ws=DetachedSocket, lifespan="off", log_config=None, ws_per_message_deflate=False)
    server = uvicorn.Server(config)
    serving = asyncio.create_task(server.serve([listener]))
    async with connect(f"ws://127.0.0.1:{listener.getsockname()[1]}", max_queue=1) as ends.client:
        yield ends
    server.should_exit = True
    await serving


async def close_code(client):
    await client.wait_closed()
    return client.close_code


def test_the_uvicorn_class_that_we_extend_has_not_changed():
    digest = hashlib.sha256(inspect.getsource(WebSocketsSansIOProtocol).encode()).hexdigest()[:16]
    assert digest == "cfe82876266b3473", (
        f"uvicorn {uvicorn.__version__} has changed WebSocketsSansIOProtocol. Check every method and attribute of it "
        "that edge/sockets/websocket.py overrides or uses, and then put the new digest here."
    )


async def test_frames_are_taken_in_order_even_if_they_come_before_the_handler_has_returned(ends):
    sent = ["one", b"two", "čšž", *map(str, range(200))]
    for frame in sent:
        await ends.client.send(frame)
    ends.proceed.set()
    await ends.client.send(["in ", "pieces"])
    for _ in range(len(sent) + 1):
        await ends.client.recv()
    assert ends.taken == [*sent, "in pieces"]
    assert not ends.left.is_set()


async def test_only_a_silent_client_is_pinged(ends):
    ends.proceed.set()
    await ends.client.send("ready")
    await ends.client.recv()
    for interval, is_pinged in ((3600, False), (0, True)):
        ends.socket.stop_keepalive()
        ends.socket.ping_interval = interval
        ends.socket.send_keepalive_ping()
        assert (ends.socket.pong_timer is not None, ends.socket.ping_timer is None) == (is_pinged, is_pinged)


@pytest.mark.parametrize("politely", [True, False])
async def test_a_frame_sent_just_before_hanging_up_is_still_taken(ends, politely):
    ends.proceed.set()
    await ends.client.send("last")
    if politely:
        await ends.client.close()
    else:
        ends.client.transport.close()
    await ends.left.wait()
    assert ends.taken == ["last"]


async def test_a_socket_that_closes_while_its_handler_runs_lets_go_when_that_returns(ends):
    await ends.client.close()
    assert not ends.left.is_set()
    ends.proceed.set()
    await ends.left.wait()


@pytest.mark.parametrize(("frame", "code"), [(b"\xff", 1007), (b"raise", 1011)])
async def test_a_frame_that_cannot_be_handled_closes_the_socket(ends, frame, code):
    ends.proceed.set()
    await ends.client.send(frame, text=True)
    assert await close_code(ends.client) == code
    await ends.left.wait()


async def test_a_reader_that_falls_behind_is_closed_having_missed_nothing_before_that(ends):
    ends.proceed.set()
    frames = [f"{n:010000}" for n in range(4000)]
    for frame in frames:
        ends.socket.send_text(frame.encode())
    assert ends.socket.transport.get_write_buffer_size() < MAX_UNSENT_BYTES + 20_000
    await ends.left.wait()
    got = []
    with suppress(ConnectionClosed):
        async for frame in ends.client:
            got.append(frame)
    assert MAX_UNSENT_BYTES < 10_000 * len(got) < 10_000 * len(frames)
    assert (got, ends.client.close_code) == (frames[: len(got)], 1013)


async def test_frames_that_wait_are_dropped_when_we_close_even_if_the_peer_has_gone(ends):
    ends.proceed.set()
    await ends.client.send("ready")
    await ends.client.recv()

    async def log_out(frame):
        ends.taken.append(frame)
        ends.socket.transport.abort()
        ends.socket.close(4401)

    ends.socket.on_frame = log_out
    for frame in "abc":
        ends.client.protocol.send_text(frame.encode())
    ends.client.transport.write(b"".join(ends.client.protocol.data_to_send()))
    await ends.left.wait()
    assert ends.taken == ["ready", "a"]


async def test_a_message_in_endless_pieces_closes_the_socket(ends):
    ends.proceed.set()
    with suppress(ConnectionClosed):
        await ends.client.send([""] * 2 * MAX_FRAGMENTS)
    assert (await close_code(ends.client), ends.taken) == (1009, [])


@pytest.mark.parametrize("parting", ["close", "garbage", "pings"])
async def test_a_peer_that_reads_no_more_cannot_keep_its_connection(ends, parting):
    ends.proceed.set()
    await ends.client.send("ready")
    await ends.client.recv()
    ends.client.transport.pause_reading()
    ends.socket.close_timeout = 0.01
    while not ends.socket.transport.get_write_buffer_size():
        ends.socket.send_text(b"x" * 500_000)
    no_mask = bytes(4)
    frames = {"close": b"\x88\x80" + no_mask, "garbage": b"\xff" * 20, "pings": (b"\x89\xfd" + bytes(129)) * 50_000}
    ends.client.transport.write(frames[parting])
    while not ends.socket.disconnected:
        await asyncio.sleep(0.01)
    assert not ends.socket.connections
    ends.client.transport.abort()
