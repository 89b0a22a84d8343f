import secrets
from contextlib import AsyncExitStack

import pytest

from facedown.client import Client


@pytest.fixture
async def log_in(server):
    """Returns a client with its user's `id` and `name`. Names get a suffix, since the server is shared."""
    async with AsyncExitStack() as stack:

        async def logged_in(name, url=server.url):
            client = await stack.enter_async_context(Client(url))
            user = await client.log_in(f"{name} {secrets.token_hex(4)}")
            client.id, client.name = user["id"], user["name"]
            return client

        yield logged_in
