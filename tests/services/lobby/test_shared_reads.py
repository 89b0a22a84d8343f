import asyncio

import pytest

from facedown_server.lobby.shared_reads import SharedReads


class Source:
    """Each read waits until the test ends it."""

    def __init__(self):
        self.begun = asyncio.Queue()

    async def read(self):
        self.begun.put_nowait(result := asyncio.get_running_loop().create_future())
        return await result


async def test_those_who_ask_during_a_read_share_the_next_one_even_if_one_of_them_gives_up():
    source = Source()
    reads = SharedReads(source.read)
    first = asyncio.create_task(reads.read())
    under_way = await source.begun.get()
    impatient, *later = (asyncio.create_task(reads.read()) for _ in range(3))
    await asyncio.sleep(0)
    impatient.cancel()
    under_way.set_result("old")
    (await source.begun.get()).set_result("new")
    assert await asyncio.gather(first, *later) == ["old", "new", "new"]
    assert source.begun.empty()


async def test_a_failure_is_not_kept():
    source = Source()
    reads = SharedReads(source.read)
    failing = asyncio.create_task(reads.read())
    (await source.begun.get()).set_exception(OSError())
    with pytest.raises(OSError):
        await failing
    again = asyncio.create_task(reads.read())
    (await source.begun.get()).set_result("read")
    assert await again == "read"
