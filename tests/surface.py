"""Everything that a program may rely on, one item a line. `python -m tests.surface` adds what is new to surface.txt."""

import inspect
import pkgutil
import re
from contextlib import suppress
from pathlib import Path
from typing import get_args

import typer

from facedown import client
from facedown.games.catalog import installed_games
from facedown.protocol.errors import Code
from facedown.protocol.options import TableOptions
from facedown_server.bus.connection import Bus
from facedown_server.cli.main import app
from facedown_server.edge.app import create_app
from facedown_server.edge.limits import Limits
from facedown_server.edge.schema import asyncapi, openapi
from facedown_server.edge.sockets.socket_registry import SocketRegistry
from facedown_server.runtime.settings import Settings
from tests.support.docs import listed
from tests.support.paths import ROOT

PROMISED = Path(__file__).with_name("surface.txt")


def _python():
    for module, name, parameters in (*listed(), *listed("training.md", None)):
        yield f"python {module.__name__}.{name}"
        yield from (f"python {module.__name__}.{name}({parameter})" for parameter in parameters)
    for name in client.__all__:
        yield f"python facedown.client.{name}"
    for owner in (client.Client, client.Following):
        for name, method in inspect.getmembers(owner, inspect.isfunction):
            if not name.startswith("_") or (name == "__init__" and owner is client.Client):
                for parameter in inspect.signature(method).parameters:
                    yield f"python facedown.client.{owner.__name__}.{name}({parameter})"


def _import_paths():
    """Every dotted name in the docs, the examples and the compose files that Python can import. Others are subjects."""
    files = [*ROOT.glob("docs/**/*.md"), ROOT / "README.md", *ROOT.glob("examples/**/*.py"), *ROOT.glob("*.yml")]
    text = "\n".join(path.read_text("utf-8") for path in files)
    names = set(re.findall(r"\bfacedown(?:_server)?(?:\.\w+)+", text))
    for module, imported in re.findall(r"from (facedown\S*) import (\w+(?:, \w+)*)", text):
        names.update(f"{module}.{name}" for name in imported.split(", "))
    for name in names:
        with suppress(ImportError, AttributeError, ValueError):
            pkgutil.resolve_name(name)
            yield f"import {name}"


def _screen_imports():
    """What docs/screens.md tells a game's screen to import from the web app."""
    for name in re.findall(r"@/([\w/.]+)", (ROOT / "docs/screens.md").read_text("utf-8")):
        if any((ROOT / "web/src" / f"{name}{suffix}").is_file() for suffix in ("", ".ts")):
            yield f"import @/{name}"


def _commands(command, words="command"):
    yield from (f"{words} {flag}" for parameter in command.params for flag in parameter.opts)
    for name, each in getattr(command, "commands", {}).items():
        yield f"{words} {name}"
        yield from _commands(each, f"{words} {name}")


def _settings():
    return (f"setting FACEDOWN_{name.upper()}" for name in Settings.model_fields)


def _fields(label, schemas):
    for name, schema in schemas.items():
        yield from (f"{label} {name}.{field}" for field in schema.get("properties", ()))


def _wire():
    bus = Bus("edge")
    http = openapi.document(create_app(bus, Settings(), SocketRegistry(bus, Limits(enforced=False))))
    for path, methods in http["paths"].items():
        for method, operation in methods.items():
            yield f"route {method.upper()} {path}"
            queries = (each["name"] for each in operation.get("parameters", ()) if each["in"] == "query")
            yield from (f"route {method.upper()} {path}?{name}" for name in queries)
    sockets = asyncapi.document("", "", secure=False)
    for channel in sockets["channels"].values():
        yield from (f"channel {channel['address']} {message}" for message in channel["messages"])
    yield from _fields("field", http["components"]["schemas"] | sockets["components"]["schemas"])
    yield from (f"error {code}" for code in get_args(Code))


def _games():
    yield from (f"option {name}" for name in TableOptions.model_fields)
    for kind, game in installed_games().items():
        yield from (f"game {kind} option {name}" for name in game.options.model_fields)
        for name, action in game.actions.items():
            yield from (f"game {kind} action {name}.{field}" for field in ("type", *action.model_fields))
        yield from (f"game {kind} shows {each.name}" for each in (*game.stacks, *game.variables))


def present():
    commands = _commands(typer.main.get_command(app))
    return {*_python(), *_import_paths(), *_screen_imports(), *commands, *_settings(), *_wire(), *_games()}


def promised():
    return set(PROMISED.read_text().splitlines())


if __name__ == "__main__":
    PROMISED.write_text("".join(f"{line}\n" for line in sorted(promised() | present())))
