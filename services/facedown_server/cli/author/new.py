"""`facedown new`: a small working game, with its test and packaging."""

import keyword
import re
import shlex
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from string import Template

from facedown.games.catalog import load_catalog
from facedown.kit.rules.validation import KIND
from facedown_server.bus.errors import StartupError


def write_game(folder: Path) -> None:
    if folder == Path():
        folder = Path.cwd()
    kind = re.sub(r"[- ]+", "_", folder.name.removesuffix(".py").lower())
    if not re.fullmatch(KIND, kind):
        raise StartupError(
            f"{folder.name!r} cannot name a game. Use up to 32 of a-z, digits and dashes, starting with a letter."
        )
    catalog = load_catalog()
    if kind in catalog.games and not catalog.is_replaceable(kind):
        raise StartupError(f"There is already a game {kind!r}. Choose another name.")
    if keyword.iskeyword(kind) or find_spec(kind):
        raise StartupError(f"{kind!r} already means something in Python. Choose another name.")
    folder = folder.with_name(folder.name.removesuffix(".py"))
    words = {"kind": kind, "title": kind.replace("_", " ").title(), "package": kind.strip("_").replace("_", "-")}
    try:
        if folder.exists() and any(folder.iterdir()):
            raise StartupError(f"{folder} is not empty. Choose another name, or remove it.")
        folder.mkdir(parents=True, exist_ok=True)
        for template in (files(__package__) / "template").iterdir():
            name = template.name.removesuffix(".txt").replace("KIND", kind).replace("DOT", ".")
            (folder / name).write_text(Template(template.read_text("utf-8")).substitute(words), "utf-8")
    except OSError as error:
        raise StartupError(f"Cannot write to {folder}: {error.strerror}.") from None
    rules = shlex.quote(str(folder / f"{kind}.py"))
    print(f"Wrote {folder}. Its rules are in {rules}.\n\n  facedown up --game {rules}\n  facedown check {rules}")
    if kind in catalog.games:
        print(f"\nOn a server that has this game, it takes the place of the built-in {catalog.games[kind].title}.")
