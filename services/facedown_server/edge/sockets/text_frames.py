"""Writing a websocket's text frame, and reading one that comes whole and alone, as nearly every move does.

RFC 6455, section 5.2, has the layout. No extension is ever agreed. The `websockets` library reads everything else.
"""

_WHOLE_TEXT = 0x81
_MASKED = 0x80
_TWO_BYTE_SIZE, _EIGHT_BYTE_SIZE = 126, 127


def text_frame(utf8: bytes) -> bytes:
    size = len(utf8)
    if size < _TWO_BYTE_SIZE:
        return b"%c%c%b" % (_WHOLE_TEXT, size, utf8)
    form, length = (_TWO_BYTE_SIZE, 2) if size < 65536 else (_EIGHT_BYTE_SIZE, 8)
    return b"%c%c%b%b" % (_WHOLE_TEXT, form, size.to_bytes(length), utf8)


def read_lone_text_frame(data: bytes) -> bytes | None:
    """Returns the payload if the data is exactly one text message from a client, in a frame of under 64 KiB."""
    if len(data) < 6 or data[0] != _WHOLE_TEXT:
        return None
    size, start = data[1] - _MASKED, 6
    if size == _TWO_BYTE_SIZE:
        size, start = int.from_bytes(data[2:4]), 8
    elif not 0 <= size < _TWO_BYTE_SIZE:
        return None
    if len(data) != start + size:
        return None
    mask = (data[start - 4 : start] * (size // 4 + 1))[:size]
    return (int.from_bytes(data[start:]) ^ int.from_bytes(mask)).to_bytes(size)
