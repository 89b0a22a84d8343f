"""The commands and their flags. Each imports what it needs only when it runs, so that services start quickly."""

import asyncio
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from importlib import import_module, metadata
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated, Any

import typer

from facedown_server.bus.errors import StartupError
from facedown_server.runtime.settings import Settings, read_settings

app = typer.Typer(
    help="A server for tabletop games with secrets.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


class ServiceName(StrEnum):
    edge = "edge"
    lobby = "lobby"
    engine = "engine"
    ai = "ai"
    log = "log"


Host = Annotated[str | None, typer.Option(help="Address to listen on.", show_default="127.0.0.1")]
Port = Annotated[int | None, typer.Option(min=0, max=65535, help="Port to listen on.", show_default="8000")]
Think = Annotated[float, typer.Option(min=0, max=3600, help="Seconds a move.")]
DataDir = Annotated[Path | None, typer.Option(help="Where games are kept.", show_default="facedown-data")]
GameFiles = Annotated[list[Path] | None, typer.Option(metavar="FILE.py", help="Add a game. May be repeated.")]


def _print_version(asked: bool) -> None:
    if asked:
        print(f"facedown {metadata.version('facedown')}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    # Names and rules may be in any script, and a terminal need not be.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


@app.command()
def up(
    host: Host = None,
    port: Port = None,
    data_dir: DataDir = None,
    engines: Annotated[int, typer.Option(min=1, max=64, help="How many engine processes.")] = 1,
    nats_port: Annotated[int, typer.Option(min=0, max=65535, help="Port for NATS.", show_default="a free one")] = 0,
    game: GameFiles = None,
) -> None:
    """Run NATS and the five services."""
    from facedown_server.cli.author.game_files import as_setting
    from facedown_server.cli.launch.up import run_everything

    with _plain_errors():
        games = as_setting([*_settings().game_files, *(game or [])])
        run_everything(_settings(host=host, port=port, data_dir=data_dir, games=games), nats_port, engines)


@app.command()
def serve(
    service: Annotated[ServiceName, typer.Argument(help="Which one.")], host: Host = None, port: Port = None
) -> None:
    """Run one service, against FACEDOWN_NATS_URL. Only the edge listens on a port."""
    from facedown_server.runtime.service import run

    with _plain_errors():
        module = import_module(f"facedown_server.{service}.service")
        run(service.value, module.service, _settings(host=host, port=port))


@app.command()
def new(name: Annotated[Path, typer.Argument(help="The game's name, and its new folder.")]) -> None:
    """Write a small working game to start from, with its test and packaging."""
    from facedown_server.cli.author.new import write_game

    with _plain_errors():
        write_game(name)


@app.command()
def check(
    game: Annotated[str, typer.Argument(help="An installed game, such as war, or a game's .py file.")],
    games: Annotated[int, typer.Option(min=1, help="How many games at each seat count.")] = 20,
    seed: Annotated[int, typer.Option(help="The first game's seed; the others count up from it.")] = 0,
) -> None:
    """Play random games and check every law at every step, above all that no secret leaks."""
    from facedown_server.cli.author.check import run_battery

    with _plain_errors():
        raise typer.Exit(0 if run_battery(game, games, seed) else 1)


@app.command()
def arena(
    game: Annotated[str, typer.Argument(help="An installed game, such as zing, or a game's .py file.")],
    bots: Annotated[list[str], typer.Argument(help="One for each seat: random, easy, strong or a .py file.")],
    games: Annotated[int, typer.Option(min=1, help="How many games.")] = 100,
    think: Think = 0.2,
    playouts: Annotated[
        int | None, typer.Option(min=1, help="Search this many playouts a move, whatever the time. A run then repeats.")
    ] = None,
    options: Annotated[str, typer.Option(metavar="JSON", help="The game's options.")] = "{}",
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Play bots against each other, with seats rotated on the same deals."""
    from facedown.kit.bots.thinking import Budget
    from facedown_server.cli.author.arena import run_arena

    with _plain_errors():
        # Processor time, so that a busy machine makes a run longer and no bot weaker.
        run_arena(game, bots, games, Budget(think, playouts, time.process_time), options, as_json)


@app.command()
def bot(
    url: Annotated[str, typer.Argument(help="The server's address.")],
    game: Annotated[str, typer.Argument(help="A game's id or address to join, or a kind to open a table of.")],
    file: Annotated[Path, typer.Argument(help="A .py file with a function bot(turn).")],
    name: Annotated[str | None, typer.Option(help="The bot's name.", show_default="the file's")] = None,
    think: Think = 0.2,
) -> None:
    """Seat your own bot on a server, and play one game."""
    from facedown_server.cli.author.bot import run_bot

    with _plain_errors():
        asyncio.run(run_bot(url, game, file, name, think, _settings()))


@app.command()
def verify(
    record: Annotated[Path, typer.Argument(help="A finished game's record, as JSON.")],
    game: GameFiles = None,
) -> None:
    """Play a record again from its seed. Exits 1 at the first thing in it that the rules do not give."""
    from facedown_server.cli.author.verify import verify_file

    with _plain_errors():
        verify_file(record, game or [], _settings().game_files)


@app.command()
def status(data_dir: DataDir = None) -> None:
    """Show what is running and how many games there are. Exits 1 if anything is wrong."""
    from facedown_server.cli.operate import running_server

    with _plain_errors():
        raise typer.Exit(0 if asyncio.run(running_server.status(_settings(data_dir=data_dir))) else 1)


@app.command()
def watch(
    game: Annotated[str | None, typer.Argument(help="A game's id or address.")] = None, data_dir: DataDir = None
) -> None:
    """Print the public updates of one game, or of all games and the lobby."""
    from facedown_server.cli.operate import running_server

    with _plain_errors(), suppress(KeyboardInterrupt):
        asyncio.run(running_server.watch(_settings(data_dir=data_dir), game))


@app.command()
def end(game: Annotated[str, typer.Argument(help="A game's id or address.")], data_dir: DataDir = None) -> None:
    """End a game as aborted, with no winner, or remove one that is damaged."""
    from facedown_server.cli.operate import running_server

    with _plain_errors():
        asyncio.run(running_server.end(_settings(data_dir=data_dir), game))


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="A new file, such as backup.gz.")], data_dir: DataDir = None
) -> None:
    """Save logins, live games and finished games to a file, also during play. Exits 1 if the file lacks anything."""
    from facedown_server.cli.operate.backup import back_up

    with _plain_errors():
        raise typer.Exit(0 if back_up(_settings(data_dir=data_dir), file) else 1)


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="A file that backup wrote.")], data_dir: DataDir = None) -> None:
    """Load a backup into an empty data folder, or an empty NATS and database. Start the services afterwards."""
    from facedown_server.cli.operate.restore import restore as load

    with _plain_errors():
        load(_settings(data_dir=data_dir), file)


def _settings(**flags: Any) -> Settings:
    settings = read_settings().model_copy(update={name: value for name, value in flags.items() if value is not None})
    return settings.model_copy(update={"data_dir": settings.data_dir.expanduser().resolve()})


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except StartupError as error:
        print(f"facedown: {error}", file=sys.stderr)
        raise typer.Exit(1) from None
