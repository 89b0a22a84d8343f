"""The commands and their flags. Each imports what it needs only when it runs, so that services start quickly."""

import asyncio
import sys
import time
from contextlib import suppress
from enum import StrEnum
from importlib import metadata
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

from facedown_server.cli import club_commands
from facedown_server.cli.arguments import AsJson, DataDir, plain_errors, settings_with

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

    with plain_errors():
        games = as_setting([*settings_with().game_files, *(game or [])])
        run_everything(settings_with(host=host, port=port, data_dir=data_dir, games=games), nats_port, engines)


@app.command()
def serve(
    service: Annotated[ServiceName, typer.Argument(help="Which one.")], host: Host = None, port: Port = None
) -> None:
    """Run one service, against FACEDOWN_NATS_URL. Only the edge listens on a port."""
    from facedown_server.runtime.service import run

    with plain_errors():
        run(service.value, settings_with(host=host, port=port))


@app.command()
def new(name: Annotated[Path, typer.Argument(help="The game's name, and its new folder.")]) -> None:
    """Write a small working game to start from, with its test and packaging."""
    from facedown_server.cli.author.new import write_game

    with plain_errors():
        write_game(name)


@app.command()
def check(
    game: Annotated[str, typer.Argument(help="An installed game, such as war, or a game's .py file.")],
    games: Annotated[int, typer.Option(min=1, help="How many games at each seat count.")] = 20,
    seed: Annotated[int, typer.Option(help="The first game's seed; the others count up from it.")] = 0,
) -> None:
    """Play random games and check every law at every step, above all that no secret leaks."""
    from facedown_server.cli.author.check import run_battery

    with plain_errors():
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
    records: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Save each game's record there.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play bots against each other, with seats rotated on the same deals."""
    from facedown.kit.bots.thinking import Budget
    from facedown_server.cli.author.arena import run_arena

    with plain_errors():
        # Processor time, so that a busy machine makes a run longer and no bot weaker.
        run_arena(game, bots, games, Budget(think, playouts, time.process_time), options, as_json, records)


@app.command()
def bot(
    url: Annotated[str, typer.Argument(help="The server's address.")],
    game: Annotated[
        str,
        typer.Argument(
            help="A game's id or address to join, or a kind to open a table of. "
            "With --stay: the kinds that it plays, and any tables and tournaments to join, separated by commas."
        ),
    ],
    file: Annotated[Path, typer.Argument(help="A .py file with a function bot(turn).")],
    name: Annotated[str | None, typer.Option(help="The bot's name.", show_default="the file's")] = None,
    think: Think = 0.2,
    invite: Annotated[str | None, typer.Option(help="An invitation's code or link, for a members-only site.")] = None,
    stay: Annotated[bool, typer.Option("--stay", help="Keep one login, and play whoever invites the bot.")] = False,
    login: Annotated[
        Path | None,
        typer.Option(help="With --stay: the file that keeps the login.", show_default="in ~/.local/state/facedown"),
    ] = None,
    games: Annotated[
        int | None, typer.Option(min=0, max=20, help="With --stay: the most live games at once.", show_default="10")
    ] = None,
    slow_games: Annotated[
        int | None, typer.Option(min=0, max=500, help="With --stay: the most slow games at once.", show_default="50")
    ] = None,
) -> None:
    """Seat your own bot on a server: for one game, or with --stay for as long as it runs."""
    from facedown_server.cli.author.bot import run_bot
    from facedown_server.cli.author.standing.command import Flags, run_standing_bot
    from facedown_server.cli.author.standing.tables import Limits

    if not stay and (login, games, slow_games) != (None, None, None):
        raise typer.BadParameter("--login, --games and --slow-games need --stay.")
    with plain_errors():
        if stay:
            limits = Limits(10 if games is None else games, 50 if slow_games is None else slow_games)
            asyncio.run(run_standing_bot(Flags(url, game, file, name, think, invite, login, limits), settings_with()))
        else:
            asyncio.run(run_bot(url, game, file, name, think, invite, settings_with()))


@app.command()
def mcp(
    url: Annotated[str, typer.Argument(help="The server's address.")],
    name: Annotated[str, typer.Option(help="The player's name. Each name is a user of its own.")] = "Language model",
    invite: Annotated[str | None, typer.Option(help="An invitation's code or link, for a members-only site.")] = None,
    login: Annotated[
        Path | None, typer.Option(help="The file that keeps the login.", show_default="in ~/.local/state/facedown")
    ] = None,
) -> None:
    """Let a language model play on a server: an MCP server on standard input and output."""
    from facedown_server.cli.mcp.command import run_mcp

    with plain_errors():
        run_mcp(url, name, invite, login)


@app.command()
def verify(
    record: Annotated[Path, typer.Argument(help="A finished game's record, as JSON.")],
    game: GameFiles = None,
) -> None:
    """Play a record again from its seed. Exits 1 at the first thing in it that the rules do not give."""
    from facedown_server.cli.author.verify import verify_file

    with plain_errors():
        verify_file(record, game or [], settings_with().game_files)


@app.command()
def status(data_dir: DataDir = None) -> None:
    """Show what is running and how many games there are. Exits 1 if anything is wrong."""
    from facedown_server.cli.operate import running_server

    with plain_errors():
        raise typer.Exit(0 if asyncio.run(running_server.status(settings_with(data_dir=data_dir))) else 1)


@app.command()
def watch(
    game: Annotated[str | None, typer.Argument(help="A game's id or address.")] = None, data_dir: DataDir = None
) -> None:
    """Print the public updates of one game, or of all games and the lobby."""
    from facedown_server.cli.operate import running_server

    with plain_errors(), suppress(KeyboardInterrupt):
        asyncio.run(running_server.watch(settings_with(data_dir=data_dir), game))


@app.command()
def end(game: Annotated[str, typer.Argument(help="A game's id or address.")], data_dir: DataDir = None) -> None:
    """End a game as aborted, with no winner, or remove one that is damaged."""
    from facedown_server.cli.operate import running_server

    with plain_errors():
        asyncio.run(running_server.end(settings_with(data_dir=data_dir), game))


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="A new file, such as backup.gz; or with --keep, a folder.")],
    keep: Annotated[
        int | None, typer.Option(min=1, help="Add a dated backup to the folder, and keep only the newest so many.")
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Save logins, live games and finished games to a file, also during play. Exits 1 if the file lacks anything."""
    from facedown_server.cli.operate.backup import back_up
    from facedown_server.cli.operate.nightly import back_up_and_prune

    with plain_errors():
        settings = settings_with(data_dir=data_dir)
        raise typer.Exit(0 if (back_up_and_prune(settings, file, keep) if keep else back_up(settings, file)) else 1)


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="A file that backup wrote.")], data_dir: DataDir = None) -> None:
    """Load a backup into an empty data folder, or an empty NATS and database. Start the services afterwards."""
    from facedown_server.cli.operate.restore import restore as load

    with plain_errors():
        load(settings_with(data_dir=data_dir), file)


app.add_typer(club_commands.commands)
