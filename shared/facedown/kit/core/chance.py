"""All of a game's randomness, derived from its seed and its players' entropy. docs/shuffles.md specifies it."""

import hashlib
import hmac
import struct
from collections.abc import Iterator, Sequence
from itertools import chain, count
from typing import TypeVar

T = TypeVar("T")
_EIGHT_WORDS = struct.Struct(">8I")


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def mix(seed: bytes, entropy: Sequence[str]) -> bytes:
    """Returns the game's key. Each seat's text is prefixed with its length, so two lists never give the same bytes."""
    texts = [text.encode() for text in entropy]
    return hmac.digest(seed, b"".join(struct.pack(">I", len(text)) + text for text in texts), "sha256")


class Draw:
    """The random numbers for one shuffle or roll."""

    def __init__(self, key: bytes, number: int) -> None:
        blocks = (hmac.digest(key, b"draw/%d/%d" % (number, block), "sha256") for block in count())
        self._words: Iterator[int] = chain.from_iterable(map(_EIGHT_WORDS.unpack, blocks))

    def below(self, bound: int) -> int:
        # Words from the last, incomplete run of `bound` values would favour the low results.
        while (word := next(self._words)) >= 2**32 - 2**32 % bound:
            pass
        return word % bound

    def shuffled(self, items: Sequence[T]) -> list[T]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            chosen = self.below(last + 1)
            result[last], result[chosen] = result[chosen], result[last]
        return result


def fresh_ids(seed: bytes, record: int) -> Iterator[str]:
    """Yields ids for components. An id says nothing about a face, an earlier id, or how many ids were made."""
    return chain.from_iterable(_blocks_of_ids(seed, record))


def _blocks_of_ids(seed: bytes, record: int) -> Iterator[list[str]]:
    for block in count():
        # Nearly every move needs new ids, and keyed BLAKE2 costs a tenth of what an HMAC does.
        yield hashlib.blake2b(b"ids/%d/%d" % (record, block), key=seed, digest_size=60).digest().hex(" ", 6).split()
