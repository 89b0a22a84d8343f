from facedown_server.bus.wire import Wire

STREAM = (
    b"MSG a.b 1 0\r\n\r\n"
    b"MSG a.c 1 _INBOX.x 13\r\nMSG x 1 0\r\n\r\n\r\n"
    b"PONG\r\n"
    b"MSG gone 7 2\r\nhi\r\n"
    b"HMSG a.d 1 _INBOX.y 25 27\r\nNATS/1.0\r\nName: a: \xc4\x8d\r\n\r\n{}\r\n"
    b"HMSG a.e 1  16 16\r\nNATS/1.0 503\r\n\r\n\r\n"
)


async def test_messages_are_read_the_same_wherever_the_stream_is_cut():
    for size in range(1, len(STREAM) + 1):
        wire, got = Wire(), []
        wire._callbacks[1] = got.append
        for start in range(0, len(STREAM), size):
            await wire._ps.parse(STREAM[start : start + size])
        assert [(each.subject, each.reply, each.data, each.headers) for each in got] == [
            ("a.b", "", b"", None),
            ("a.c", "_INBOX.x", b"MSG x 1 0\r\n\r\n", None),
            ("a.d", "_INBOX.y", b"{}", {"Name": "a: č"}),
            ("a.e", "", b"", {"Status": "503"}),
        ]
