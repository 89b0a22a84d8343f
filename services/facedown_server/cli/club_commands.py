"""The commands for running a club, and their flags. As in `main`, each imports what it needs only when it runs."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from facedown_server.cli.arguments import AsJson, DataDir, plain_errors, settings_with

if TYPE_CHECKING:
    from facedown_server.cli.operate.club import Club

commands = typer.Typer()
users = typer.Typer(help="List the users, or act on one as an admin.", no_args_is_help=True)
commands.add_typer(users, name="user")
tournaments = typer.Typer(help="Act on a tournament as an admin.", no_args_is_help=True)
commands.add_typer(tournaments, name="tournament")

Tournament = Annotated[str, typer.Argument(help="A tournament's id or address.")]
User = Annotated[str, typer.Argument(help="An id, or a name that only one user has.")]
Undo = Annotated[bool, typer.Option("--undo", help="Take it back.")]


def _run(data_dir: Path | None, work: Callable[["Club"], Awaitable[None]]) -> None:
    from facedown_server.cli.operate.club import with_club

    with plain_errors():
        asyncio.run(with_club(settings_with(data_dir=data_dir), work))


@commands.command()
def invite(
    uses: Annotated[int | None, typer.Option(help="How many people can join by it.", show_default="any number")] = None,
    days: Annotated[float | None, typer.Option(help="How long it works.", show_default="until withdrawn")] = None,
    list_all: Annotated[bool, typer.Option("--list", help="Make none, but show those that still work.")] = False,
    withdraw: Annotated[str | None, typer.Option(metavar="CODE", help="Make none, but end this code or link.")] = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Print a link by which people join a members-only site."""
    if list_all + (withdraw is not None) + (uses is not None or days is not None) > 1:
        raise typer.BadParameter("Make an invitation, --list them or --withdraw one, but only one of those at a time.")
    if list_all:
        _run(data_dir, lambda club: club.list_invites(as_json))
    elif withdraw is not None:
        _run(data_dir, lambda club: club.withdraw_invite(withdraw))
    else:
        _run(data_dir, lambda club: club.invite(uses, days, as_json))


@users.command("list")
def list_users(
    search: Annotated[str, typer.Argument(help="A part of a name, or an id.")] = "",
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Show the users, with their ids."""
    _run(data_dir, lambda club: club.list_users(search, as_json))


@users.command()
def admin(user: User, undo: Undo = False, data_dir: DataDir = None) -> None:
    """Make a user an admin."""
    _run(data_dir, lambda club: club.change(user, {"is_admin": not undo}))


@users.command()
def link(
    user: User,
    end_devices: Annotated[
        bool, typer.Option("--end-devices", help="Log their devices out now, and end their recovery code.")
    ] = False,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Print a link that logs one device in as the user, within a day. The user is told when it is used."""
    _run(data_dir, lambda club: club.link(user, end_devices, as_json))


@users.command()
def rename(user: User, name: Annotated[str, typer.Argument(help="The new name.")], data_dir: DataDir = None) -> None:
    """Change a user's name, also in their finished games and their talk."""
    _run(data_dir, lambda club: club.rename(user, name))


@users.command()
def mute(user: User, undo: Undo = False, data_dir: DataDir = None) -> None:
    """Keep a user from talking, and from changing their name."""
    _run(data_dir, lambda club: club.change(user, {"muted": not undo}))


@users.command()
def ban(user: User, undo: Undo = False, data_dir: DataDir = None) -> None:
    """Shut a user out, and take them off their tables."""
    _run(data_dir, lambda club: club.change(user, {"banned": not undo}))


@users.command()
def export(user: User, data_dir: DataDir = None) -> None:
    """Print all that is stored about a user as JSON, but no secret of a live game."""
    _run(data_dir, lambda club: club.export(user))


@users.command()
def delete(
    user: User,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first, as is done in a terminal.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Delete a user's account for good."""
    _run(data_dir, lambda club: club.delete(user, yes))


@tournaments.command("list")
def list_tournaments(as_json: AsJson = False, data_dir: DataDir = None) -> None:
    """Show the tournaments, with their ids."""
    _run(data_dir, lambda club: club.list_tournaments(as_json))


@tournaments.command("start")
def start_tournament(tournament: Tournament, data_dir: DataDir = None) -> None:
    """Pair the first round."""
    _run(data_dir, lambda club: club.change_tournament(tournament, "start"))


@tournaments.command("end")
def end_tournament(tournament: Tournament, data_dir: DataDir = None) -> None:
    """Pair no further round. Games that are under way are played out."""
    _run(data_dir, lambda club: club.change_tournament(tournament, "end"))


@tournaments.command("rename")
def rename_tournament(
    tournament: Tournament, name: Annotated[str, typer.Argument(help="The new name.")], data_dir: DataDir = None
) -> None:
    """Change a tournament's name."""
    _run(data_dir, lambda club: club.change_tournament(tournament, "rename", name=name))


@tournaments.command("remove")
def remove_player(tournament: Tournament, user: User, data_dir: DataDir = None) -> None:
    """Remove a player, who forfeits their game."""
    _run(data_dir, lambda club: club.change_tournament(tournament, "remove", user=user))


@commands.command()
def reports(
    remove: Annotated[str | None, typer.Option(metavar="GAME/MESSAGE", help="Remove this message.")] = None,
    dismiss: Annotated[str | None, typer.Option(metavar="GAME/MESSAGE", help="Keep this message.")] = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Show the reported talk, or settle a report."""
    if remove is not None:
        _run(data_dir, lambda club: club.remove_message(remove))
    if dismiss is not None:
        _run(data_dir, lambda club: club.dismiss_report(dismiss))
    if remove is None and dismiss is None:
        _run(data_dir, lambda club: club.list_reports(as_json))


@commands.command()
def admin_log(as_json: AsJson = False, data_dir: DataDir = None) -> None:
    """Show what admins and operators have done, oldest first."""
    _run(data_dir, lambda club: club.list_acts(as_json))


@commands.command()
def rebuild_ratings(data_dir: DataDir = None) -> None:
    """Work out all ratings again from the finished games, also during play."""
    from facedown_server.cli.operate.ratings import rebuild

    with plain_errors():
        asyncio.run(rebuild(settings_with(data_dir=data_dir)))
