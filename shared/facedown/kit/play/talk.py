"""Asking a game's code who may talk where, and what a bot says. It changes nothing, and makes no record."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from facedown.kit.core.declarations import RulesError
from facedown.kit.core.layout import REFEREE
from facedown.kit.core.state import State
from facedown.kit.core.talk_access import SeatChannel, channels_outside_play
from facedown.kit.play.match import Match
from facedown.kit.rules.bot_turn import seat_names
from facedown.kit.rules.channels import Channel, Remark
from facedown.kit.rules.game import Game
from facedown.kit.table.view import View
from facedown.kit.table.viewpoint import Viewpoint
from facedown.protocol.chat import TABLE, clean_text
from facedown.protocol.views import Seat, is_built_in_bot


class BotWords(NamedTuple):
    channel: SeatChannel
    text: str


def seat_channels(match: Match, on_error: Callable[[Exception], None]) -> list[SeatChannel]:
    """Returns the seats' channels as they are now, `table` first.

    If a function raises for a seat, only that seat is shut out. A refusal for all would tell the others of it.
    """
    state = match.state
    if not state.started or state.status == "finished":
        return channels_outside_play(match.history)
    return channels_in_play(match.game, state, match.view, on_error)


def channels_in_play(
    game: Game, state: State, view_of: Callable[[int], View], on_error: Callable[[Exception], None]
) -> list[SeatChannel]:
    views = [view_of(seat) for seat in range(len(state.seats))]

    def passing(test: Callable[[View], bool], among: Iterable[int]) -> list[int]:
        passed = []
        for seat in among:
            try:
                if test(views[seat]):
                    passed.append(seat)
            except Exception as error:
                on_error(error)
        return passed

    channels = []
    for name, each in _declared(game).items():
        readers = passing(each.is_read_by, range(len(views)))
        writers = passing(each.lets_write, readers)
        channels.append(SeatChannel(name, each.rule()["label"], readers, writers, each.reason))
    return channels


def channels_read_by(game: Game, view: View) -> list[str]:
    return [name for name, channel in _declared(game).items() if channel.is_read_by(view)]


def hears_talk(game: Game, seat: Seat) -> bool:
    """Whether a server gives the seat's bot the talk: if it is the game's own `strong`, and the game's bots speak."""
    return bool(game.bots_say) and "strong" in game.bots and seat["bot"] == "strong" and is_built_in_bot(seat)


def bot_words(match: Match, seat: int, on_error: Callable[[Exception], None]) -> BotWords | None:
    """Returns what the bot of an active seat says before it moves, if the game gives it words and it may say them."""
    remark = own_remark(match, seat) if is_built_in_bot(match.state.seats[seat]) else stand_in_remark(match, seat)
    return words_if_allowed(match.state, seat, remark, seat_channels(match, on_error)) if remark else None


def chosen_words(
    match: Match, seat: int, chosen: Remark | None, on_error: Callable[[Exception], None]
) -> BotWords | None:
    """As `bot_words`, for what a bot gave to `Turn.say`. That came from the seat's secrets, so no stand-in says it."""
    remark = sendable(match.game, match.state, chosen) if is_built_in_bot(match.state.seats[seat]) else None
    return words_if_allowed(match.state, seat, remark, seat_channels(match, on_error)) if remark else None


def words_if_allowed(state: State, seat: int, remark: Remark, channels: Iterable[SeatChannel]) -> BotWords | None:
    channel = next(each for each in channels if each.name == remark.channel)
    may_speak = seat in channel.writers and not _tells_of_secret_turn(state, seat, channel)
    return BotWords(channel, remark.text) if may_speak else None


def own_remark(match: Match, seat: int) -> Remark | None:
    """Returns the remark of a bot that has the seat for itself, with names in place of seats."""
    return _remark(match, match.view(seat))


def stand_in_remark(match: Match, seat: int) -> Remark | None:
    """Returns the remark of a bot that plays for a person, which can give none of that person's secrets away.

    It is made from what all seats see. Even that it is made would tell of a secret turn, or of who reads a channel.
    """
    if seat in match.state.asked_secretly:
        return None
    view = View(Viewpoint(match.state, match.history.layout, REFEREE, seat, match.options))
    try:
        remark = _remark(match, view)
        may_speak = remark and remark.channel == TABLE and _declared(match.game)[TABLE].lets_write(view)
        return remark if may_speak else None
    except (RulesError, LookupError):
        # The function has asked for something that only the seat sees.
        return None


def _tells_of_secret_turn(state: State, seat: int, channel: SeatChannel) -> bool:
    """A bot speaks only when it is asked, so whoever hears it learns of its turn. Watchers hear `table` too."""
    knowing = state.asked_secretly.get(seat)
    return knowing is not None and (channel.name == TABLE or not set(channel.readers) <= set(knowing))


def _declared(game: Game) -> dict[str, Channel]:
    return {TABLE: Channel(TABLE)} | {channel.name: channel for channel in game.channels}


def _remark(match: Match, view: View) -> Remark | None:
    return sendable(match.game, match.state, match.game.bots_say(view)) if match.game.bots_say else None


def require_remark(given: object) -> Remark | None:
    if given is None or isinstance(given, Remark):
        return given
    raise RulesError(f"A bot cannot say {given!r}. Return a Remark or None from bots_say, or give one to turn.say.")


def sendable(game: Game, state: State, given: object) -> Remark | None:
    """Returns the remark with names in place of seats. Raises `RulesError` if it could never be sent."""
    if (remark := require_remark(given)) is None:
        return None
    if remark.channel not in _declared(game):
        raise RulesError(f"A bot speaks in {remark.channel!r}. Use 'table', or one of the game's channels.")
    names = {f"{{{key}}}": _name_at(state, seat) for key, seat in remark.seats.items()}
    try:
        text = clean_text(re.sub(r"\{\w+\}", lambda found: names.get(found[0], found[0]), remark.text))
    except ValueError as error:
        raise RulesError(f"A bot cannot say that. {error}") from None
    return Remark(text, channel=remark.channel)


def _name_at(state: State, seat: int) -> str:
    """Returns a seat's name as the table shows it: with the seat's number, from 1, if another has the same name."""
    if seat not in range(len(state.seats)):
        raise RulesError(f"A bot names the seat {seat!r}, which is not at this table.")
    names = seat_names(state)
    has_twin = sum(name.casefold() == names[seat].casefold() for name in names) > 1
    return f"{names[seat]} (seat {seat + 1})" if has_twin else names[seat]
