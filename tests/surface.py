"""Everything that a program may rely on, one item a line. `python -m tests.surface` adds what is new to surface.txt."""

import inspect
import pkgutil
import re
from contextlib import suppress
from pathlib import Path
from typing import Literal, get_args, get_origin

import typer
from typing_extensions import get_type_hints, is_typeddict

from facedown import client, kit
from facedown.games.catalog import installed_games
from facedown.kit.rules.bot_turn import Heard
from facedown.protocol.errors import Code
from facedown.protocol.options import TableOptions
from facedown.protocol.subjects import RESULTS_STREAM
from facedown_server.bus.connection import Bus
from facedown_server.cli.main import app
from facedown_server.cli.mcp.account import Account
from facedown_server.cli.mcp.server import build_server
from facedown_server.cli.mcp.tables import Tables
from facedown_server.edge.app import create_app
from facedown_server.edge.limits import Limits
from facedown_server.edge.schema import asyncapi, openapi
from facedown_server.edge.sockets.socket_registry import SocketRegistry
from facedown_server.runtime.settings import Settings
from tests.support.docs import listed
from tests.support.paths import ROOT
from tests.support.stack import in_background

PROMISED = Path(__file__).with_name("surface.txt")
NO_SERVER = "http://127.0.0.1"
"""For the clients that are only looked at. They send nothing."""


def _source(folder):
    return "\n".join(path.read_text("utf-8") for path in (ROOT / folder).rglob("*.py"))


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
    yield from (f"python facedown.kit.Turn.talk[].{field}" for field in Heard._fields)
    anybody = client.Client(NO_SERVER)
    for handed in (anybody, anybody.follow("game"), client.Refused("")):
        attributes = {*dir(handed), *inspect.get_annotations(type(handed))} - set(dir(Exception))
        for name in (each for each in attributes if not each.startswith("_")):
            if not inspect.ismethod(getattr(handed, name, None)):
                yield f"python facedown.client.{type(handed).__name__}.{name}"


def _look(shape, place="look"):
    """Each key that a look can have, and each word that a key can be."""
    if is_typeddict(shape):
        for key, inner in get_type_hints(shape).items():
            yield f"{place} {key}"
            yield from _look(inner, f"{place} {key}")
    elif get_origin(shape) is Literal:
        yield from (f"{place}={word}" for word in get_args(shape))
    else:
        for inner in get_args(shape):
            yield from _look(inner, place)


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


def _screen_members():
    """The members of `useTable()`, of a screen and of its terms that docs/screens.md names."""
    named = set(re.findall(r"`(\w+)[`(]", (ROOT / "docs/screens.md").read_text("utf-8")))
    text = "\n".join(path.read_text("utf-8") for path in (ROOT / "web/src").rglob("*.ts"))
    for name, body in re.findall(r"^export interface (Table|Screen|Wording|Terms)\b(.*?)^}", text, re.M | re.S):
        yield from (f"screen {name}.{member}" for member in named & set(re.findall(r"^  (\w+)", body, re.M)))


def _commands(command, words="command"):
    yield from (f"{words} {flag}" for parameter in command.params for flag in parameter.opts)
    for name, each in getattr(command, "commands", {}).items():
        yield f"{words} {name}"
        yield from _commands(each, f"{words} {name}")


def _splendor_training():
    for flag in re.findall(r'add_argument\("([-\w]+)"', _source("shared/facedown/games/splendor/training")):
        yield f"module facedown.games.splendor.training {flag}"


def _mcp_tools():
    account = Account(NO_SERVER, "Model", None, None)
    for tool in in_background(build_server(account, Tables(account)).list_tools()):
        yield f"tool {tool.name}"
        yield from (f"tool {tool.name}({parameter})" for parameter in tool.input_schema["properties"])


def _settings():
    yield from (f"setting FACEDOWN_{name.upper()}" for name in Settings.model_fields)
    yield from (f"setting {name}" for name in re.findall(r'"(FACEDOWN_SECRETS_DIR)"', _source("services")))
    for path in ROOT.glob("docker-compose*.yml"):
        yield from (f"compose {name}" for name in re.findall(r"\$\{(FACEDOWN_\w+)", path.read_text("utf-8")))


def _metrics():
    """They are read from the source, because a gauge exists only in a service that has started."""
    for kind, name in re.findall(r'(Counter|Gauge|Histogram)\(\s*"(facedown_\w+)"', _source("services")):
        yield f"metric {name} {kind.lower()}"


def _words(schema):
    """The fixed words that a field can hold, such as an event's `type` or a result's `reason`."""
    yield from (word for word in (*schema.get("enum", ()), schema.get("const")) if isinstance(word, str))
    for inner in (*schema.get("anyOf", ()), *schema.get("oneOf", ()), schema.get("items")):
        yield from _words(inner) if isinstance(inner, dict) else ()


def _fields(schemas):
    for name, schema in schemas.items():
        for field, shape in schema.get("properties", {}).items():
            yield f"field {name}.{field}"
            # The error codes have lines of their own.
            yield from (f"field {name}.{field}={word}" for word in _words(shape) if word not in get_args(Code))


def _wire():
    bus = Bus("edge")
    edge = create_app(bus, Settings(), SocketRegistry(bus, Limits(enforced=False)))
    http = openapi.document(edge)
    paths = {route.path_format for route in edge.routes} - http["paths"].keys()
    yield from (f"page {path}" for path in paths if not path.startswith(("/api/", "/assets", "/{", "/schema/{")))
    for path, methods in http["paths"].items():
        for method, operation in methods.items():
            yield f"route {method.upper()} {path}"
            queries = (each["name"] for each in operation.get("parameters", ()) if each["in"] == "query")
            yield from (f"route {method.upper()} {path}?{name}" for name in queries)
    sockets = asyncapi.document("", "", secure=False)
    for channel in sockets["channels"].values():
        yield from (f"channel {channel['address']} {message}" for message in channel["messages"])
    asked = r'(?:query_params.get\(|_is_set\(socket, )"(\w+)"'
    yield from (f"channel ?{name}" for name in re.findall(asked, _source("services/facedown_server/edge/sockets")))
    yield f"stream {RESULTS_STREAM}"
    yield from _fields(http["components"]["schemas"] | sockets["components"]["schemas"])
    yield from (f"error {code}" for code in get_args(Code))


def _games():
    yield from (f"option {name}" for name in TableOptions.model_fields)
    for kind, game in installed_games().items():
        yield from (f"game {kind} option {name}" for name in game.options.model_fields)
        for name, action in game.actions.items():
            yield from (f"game {kind} action {name}.{field}" for field in ("type", *action.model_fields))
        yield from (f"game {kind} shows {each.name}" for each in (*game.stacks, *game.variables))
        yield from (f"game {kind} channel {each.name}" for each in game.channels)
        for name, export in game.exports.items():
            yield from (f"game {kind} export {name}?view={view}" for view in export.views)


def present():
    commands = _commands(typer.main.get_command(app))
    for_authors = {*_python(), *_look(kit.Look), *_import_paths(), *_screen_imports(), *_screen_members()}
    for_operators = {*commands, *_splendor_training(), *_settings(), *_metrics()}
    return {*for_authors, *for_operators, *_wire(), *_mcp_tools(), *_games()}


def promised():
    return set(PROMISED.read_text().splitlines())


if __name__ == "__main__":
    PROMISED.write_text("".join(f"{line}\n" for line in sorted(promised() | present())))
