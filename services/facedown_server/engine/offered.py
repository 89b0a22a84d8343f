"""The games of which a table can be opened. One that is not on offer is still installed, so its tables play on."""

from facedown.games.catalog import Catalog
from facedown.kit import Game
from facedown_server.bus.errors import StartupError


def offered_games(catalog: Catalog, kinds: list[str]) -> dict[str, Game]:
    """`kinds` is FACEDOWN_KINDS. An unknown kind may be that of a game which failed to load, and that stops nothing."""
    unknown = [kind for kind in kinds if kind not in catalog.games]
    if unknown and not catalog.failures:
        raise StartupError(f"FACEDOWN_KINDS names “{unknown[0]}”. Choose from: {', '.join(catalog.games)}.")
    return {kind: catalog.games[kind] for kind in kinds or catalog.games if kind not in unknown}
