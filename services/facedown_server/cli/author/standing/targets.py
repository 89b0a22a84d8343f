"""What a standing bot was told to play: kinds, tables and tournaments."""

from dataclasses import dataclass, field

from facedown.client import Client, Refused
from facedown.games.catalog import Catalog
from facedown.protocol.rules import Kind
from facedown_server.bus.errors import StartupError
from facedown_server.cli.author.bot_turns import installed

_NOT_THERE = ("GAME_NOT_FOUND", "NOT_FOUND")


@dataclass
class Targets:
    offered: dict[str, Kind]
    """All the games that the server offers."""
    kinds: list[str] = field(default_factory=list)
    """What the bot plays, which includes the kinds of the tables and the tournaments."""
    tables: list[str] = field(default_factory=list)
    tournaments: list[str] = field(default_factory=list)


async def read_targets(client: Client, text: str, catalog: Catalog) -> Targets:
    targets = Targets({kind["kind"]: kind for kind in await client.kinds()})
    for name in [name.strip() for name in text.split(",") if name.strip()] or [text]:
        kind = name if name in targets.offered else await _look_up(client, name, targets)
        installed(catalog, kind, targets.offered)
        if kind not in targets.kinds:
            targets.kinds.append(kind)
    return targets


async def _look_up(client: Client, name: str, targets: Targets) -> str:
    """Adds the table or the tournament to the targets, and returns its kind."""
    for fetch, ids in ((client.snapshot, targets.tables), (client.tournament, targets.tournaments)):
        try:
            found = await fetch(name)
        except Refused as refusal:
            if refusal.code not in _NOT_THERE:
                raise
        else:
            # A name such as "." leads to a list instead.
            if "id" in found:
                ids.append(found["id"])
                return found["kind"]
    raise StartupError(
        f"There is no game or tournament {name!r}. Give the address of one, or any of: {', '.join(targets.offered)}."
    )
