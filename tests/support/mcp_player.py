"""A stand-in for a language model: it calls the tools through the official SDK's client, and reads only their text."""

import re
from contextlib import asynccontextmanager

from mcp import Client, StdioServerParameters

from facedown_server.cli.mcp.account import Account
from facedown_server.cli.mcp.server import build_server
from facedown_server.cli.mcp.tables import Tables
from tests.support.stack import FACEDOWN, clean_environment


class Model:
    def __init__(self, client):
        self.client = client

    async def call(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert not result.is_error, result.content[0].text
        return result.content[0].text

    async def refused(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert result.is_error, result.content[0].text
        return result.content[0].text

    async def turn(self):
        """Waits for choices or for the end."""
        while "Next: wait_for_turn" in (text := await self.call("wait_for_turn")):
            pass
        return text


def table_in(text):
    return re.search(r"^Table (\w+)\.", text, re.MULTILINE)[1]


def choices_in(text):
    """The JSON of each numbered choice, by its number."""
    return {int(number): action for number, action in re.findall(r"(\d+)\. (\{.*\})", text)}


@asynccontextmanager
async def over_stdio(url, home, *flags):
    environment = clean_environment({"XDG_STATE_HOME": str(home), "no_proxy": "*"})
    async with Client(StdioServerParameters(command=FACEDOWN, args=["mcp", url, *flags], env=environment)) as client:
        yield Model(client)


@asynccontextmanager
async def in_process(url, login, name="Model", invite=None):
    """The same server without the seconds that a process takes to start."""
    account = Account(url, name, invite, login)
    tables = Tables(account)
    try:
        async with Client(build_server(account, tables)) as client:
            yield Model(client)
    finally:
        await tables.close()
        await account.client.close()
