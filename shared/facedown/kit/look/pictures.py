"""A game's SVG pictures. They are read once, when the game is declared, and served from memory."""

import hashlib
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from facedown.kit.core.declarations import RulesError

MAX_PICTURES = 200
MAX_PICTURE_BYTES = 100_000
_NAME = re.compile(r"[A-Za-z0-9_-]{1,40}")
_NAMESPACE = "http://www.w3.org/2000/svg"


class Picture(NamedTuple):
    svg: str
    digest: str
    """It is part of the picture's path, so that a browser can keep what it has fetched for ever."""


def read_pictures(given: Path | Mapping[str, str | Path]) -> dict[str, Picture]:
    if isinstance(given, Path):
        if not given.is_dir():
            raise RulesError(
                f"The look's pictures are in {str(given)!r}, which is no folder. "
                "Name one beside the game's file: Path(__file__).parent / 'my_game_files'."
            )
        # Some archivers leave a hidden file, such as ._tile.svg, beside each real one.
        given = {path.stem: path for path in sorted(given.glob("[!.]*.svg"))}
    if len(given) > MAX_PICTURES:
        raise RulesError(f"The look has {len(given)} pictures, and the limit is {MAX_PICTURES}. Leave some out.")
    return {name: _picture(name, source) for name, source in given.items()}


def picture_paths(kind: str, pictures: Mapping[str, Picture]) -> dict[str, str]:
    return {name: f"/kinds/{kind}/pictures/{picture.digest}/{name}.svg" for name, picture in pictures.items()}


def _picture(name: str, source: str | Path) -> Picture:
    if not _NAME.fullmatch(name):
        raise RulesError(f"A picture cannot be called {name!r}. Use 1 to 40 letters, digits, hyphens and underscores.")
    try:
        content = source.read_bytes() if isinstance(source, Path) else source.encode()
    except OSError as error:
        raise RulesError(f"The picture {name!r} cannot be read from {str(source)!r}: {error.strerror}.") from None
    if len(content) > MAX_PICTURE_BYTES:
        raise RulesError(
            f"The picture {name!r} has {len(content):,} bytes, and the limit is {MAX_PICTURE_BYTES:,}. Simplify it."
        )
    try:
        svg = content.decode()
        root = ElementTree.fromstring(svg)
    except (UnicodeDecodeError, ElementTree.ParseError) as error:
        raise RulesError(
            f"The picture {name!r} is not SVG ({error}). Give SVG text in UTF-8, or the Path of an .svg file."
        ) from None
    if root.tag != f"{{{_NAMESPACE}}}svg":
        raise RulesError(f'The picture {name!r} is not SVG. Start it with <svg xmlns="{_NAMESPACE}" ...>.')
    return Picture(svg, hashlib.sha256(content).hexdigest()[:12])
