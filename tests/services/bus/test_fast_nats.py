import hashlib
import inspect

from nats.aio.client import Client
from nats.aio.subscription import Subscription
from nats.aio.transport import TcpTransport

from facedown_server.bus.fast_nats import FastNatsClient, _MessageReader

STREAM = (
    b"MSG a.b 1 0\r\n\r\n"
    b"MSG a.c 1 _INBOX.x 13\r\nMSG x 1 0\r\n\r\n\r\n"
    b"PONG\r\n"
    b"MSG gone 7 2\r\nhi\r\n"
    b"HMSG a.d 1 _INBOX.y 25 27\r\nNATS/1.0\r\nName: a: \xc4\x8d\r\n\r\n{}\r\n"
    b"HMSG a.e 1  16 16\r\nNATS/1.0 503\r\n\r\n\r\n"
)


def test_messages_are_read_the_same_wherever_the_stream_is_cut():
    for size in range(1, len(STREAM) + 1):
        client, got, passed_on = FastNatsClient(), [], []
        reader = _MessageReader(client, passed_on.append)
        client._callbacks[1] = got.append
        for start in range(0, len(STREAM), size):
            reader.feed(STREAM[start : start + size])
        assert [(each.subject, each.reply, each.data, each.headers) for each in got] == [
            ("a.b", "", b"", None),
            ("a.c", "_INBOX.x", b"MSG x 1 0\r\n\r\n", None),
            ("a.d", "_INBOX.y", b"{}", {"Name": "a: č"}),
            ("a.e", "", b"", {"Status": "503"}),
        ]
        assert passed_on == [b"PONG\r\n", b"MSG gone 7 2\r\nhi\r\n"]


def test_nats_py_is_as_it_was_when_its_private_parts_were_last_read():
    source = "".join(map(inspect.getsource, (Client, Subscription, TcpTransport)))
    assert hashlib.sha256(source.encode()).hexdigest()[:16] == "38b9fd64797a5c29", (
        "nats-py has changed. Check bus/fast_nats.py against it, run `make chaos`, and then put the new digest here."
    )
