"""Checking the command's arguments, and starting the MCP server."""

import asyncio
import signal
from importlib.util import find_spec
from pathlib import Path

from facedown.client.addresses import server_address
from facedown.protocol.requests import checked_name
from facedown_server.bus.errors import StartupError
from facedown_server.cli.mcp.account import Account


def run_mcp(url: str, name: str, invite: str | None, login: Path | None) -> None:
    """Returns when standard input closes. The game server is not asked anything until a tool is called."""
    # The SDK's version 1 has the same name, and not this module.
    if find_spec("mcp") is None or find_spec("mcp.server.mcpserver") is None:
        raise StartupError("This needs the extra facedown[mcp]. In Facedown's folder, run: pip install '.[mcp]'")
    from facedown_server.cli.mcp.server import serve

    try:
        account = Account(server_address(url), checked_name(name), invite, login)
    except ValueError as error:
        raise StartupError(str(error)) from None
    # The SDK reads standard input in a thread, for which Ctrl-C would wait. Nothing here needs tidying up.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    asyncio.run(serve(account))
