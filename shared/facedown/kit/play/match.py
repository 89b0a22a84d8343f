"""One game being played: its history and its rules. The engine, the checks and the tests all use a `Match`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self, TypeVar

from facedown.kit.core.chance import commitment
from facedown.kit.core.command_checks import check_command
from facedown.kit.core.declarations import RulesError
from facedown.kit.core.editions import NEWEST, edition_of
from facedown.kit.core.history import History, acting_viewer
from facedown.kit.core.layout import ALL, seat_viewer, viewer_seat
from facedown.kit.core.masker import mask_for_each
from facedown.kit.core.record import FORMAT, Command, Record
from facedown.kit.core.state import State, is_person
from facedown.kit.play import absence, clocks, hosting, leaving, outages, seating, turns
from facedown.kit.play.game_writer import GameWriter
from facedown.kit.play.remembered_offers import RememberedOffers, remember
from facedown.kit.rules.actions import Action, dump_action
from facedown.kit.rules.game import Game
from facedown.kit.rules.offers import guide, offered, offers
from facedown.kit.rules.options import OptionsWithNewLimits
from facedown.kit.table.view import View, seat_view
from facedown.kit.table.viewpoint import NOBODY
from facedown.protocol.errors import Refused
from facedown.protocol.events import Event
from facedown.protocol.messages import Update
from facedown.protocol.views import ActionJson, Form, Guide, Snapshot, Summary

_HANDLERS: dict[str, Callable[[GameWriter, Command, History], None]] = {
    "open": seating.open_table,
    "join": seating.join,
    "observe": seating.observe,
    "add_bot": seating.add_bot,
    "start": seating.start_early,
    "leave": leaving.leave,
    "dismiss": leaving.dismiss,
    "invite": hosting.invite,
    "remove": hosting.remove,
    "reseat": hosting.reseat,
    "act": turns.act,
    "arrive": absence.arrive,
    "depart": absence.depart,
    "time_up": turns.time_up,
    "resume": outages.resume,
    "abort": turns.abort,
}
_Writer = TypeVar("_Writer", bound=GameWriter)
_Message = TypeVar("_Message", Snapshot, Update)


class OnOffer(NamedTuple):
    legal: list[ActionJson]
    forms: list[Form]
    guide: Guide | None = None
    look_error: Exception | None = None
    """What a function of the look raised. The seat then gets no guide, since wording must never stop a game."""


@dataclass(slots=True)
class Decision:
    """What a command would do. Nothing changes until the decision is committed."""

    record: Record
    state: State
    events: dict[str, list[Event]]
    """The masked events, for each viewer who gets an update. Viewers who see the same may share one list."""
    legal: dict[int, list[ActionJson]]
    forms: dict[int, list[Form]]
    """The open moves, for each active seat that has any."""
    guides: dict[int, Guide]
    look_error: Exception | None
    is_slow: bool = False

    def offers_to_remember(self) -> RememberedOffers:
        """A seat that has an open move is left out, since what fits a form is still to be put in its clean spelling."""
        return {seat: remember(legal) for seat, legal in self.legal.items() if seat not in self.forms}


class Match:
    def __init__(self, game: Game, history: History) -> None:
        self.game = game
        self.history = history
        self.options = game.read_options(history.opening["options"])
        self.edition = edition_of(history.opening)
        self._seed = bytes.fromhex(history.opening["seed"])

    @classmethod
    def new(
        cls,
        game: Game,
        game_id: str,
        seed: bytes,
        at: str,
        seats: int | None,
        options: Mapping[str, Any],
        edition: int = NEWEST,
    ) -> Self:
        """Returns a game that has no record yet. Its first command must be `open`."""
        chosen = game.read_options(options)
        if edition == NEWEST and isinstance(chosen, OptionsWithNewLimits):
            chosen.check_for_new_table()
        if seats is not None and seats not in game.seats:
            raise seating.wrong_count(game)
        history = History(
            {
                "id": game_id,
                "kind": game.kind,
                "created_at": at,
                "seats": seats or max(game.seats),
                "options": game.complete_options(options),
                "rules": game.layout(chosen).rules,
                "seed": seed.hex(),
                "commitment": commitment(seed),
                "edition": edition,
            }
        )
        table = game.read_table_options(options)
        if table.move_seconds:
            history.opening["move_seconds"] = table.move_seconds
        if table.host_only:
            history.opening["host_only"] = True
        if table.rated:
            history.opening["rated"] = True
        return cls(game, history)

    @property
    def state(self) -> State:
        return self.history.state

    def decide(self, command: Command, last_offers: RememberedOffers | None = None) -> Decision:
        """Works out what a command would do, and changes nothing. `last_offers` must be of the present state.

        Raises `Refused` for a player's mistake, and `RulesError` for a mistake in the game's code.
        """
        history = self.history
        command = check_command(history, command)
        writer = self.new_writer(command["at"])
        writer.remembered_offers = last_offers
        try:
            _HANDLERS[command["type"]](writer, command, history)
            absence.settle(writer, command, history.state)
            if clock := history.opening["options"].get("clock"):
                clocks.settle(writer, clock, history.state)
            elif writer.move_seconds:
                clocks.settle_slow(writer, writer.move_seconds)
            legal, forms, guides, look_error = {}, {}, {}, None
            for seat in writer.state.active:
                on_offer = self._on_offer(writer.state, seat)
                legal[seat], look_error = on_offer.legal, look_error or on_offer.look_error
                if on_offer.forms:
                    forms[seat] = on_offer.forms
                if on_offer.guide:
                    guides[seat] = on_offer.guide
            writer.check_nothing_is_left_over()
            turns.require_somebody_to_act(self.game, writer.state)
            for seat, actions in legal.items():
                if not actions:
                    raise turns.nothing_on_offer(seat, writer.state.phase)
        except Refused:
            raise
        except RulesError as error:
            raise RulesError(f"{self.game.kind}: {error}") from error
        except RecursionError as error:
            raise RulesError(f"{self.game.kind}: Its functions call each other for ever. Ask a seat or end.") from error
        except (Exception, SystemExit) as error:
            raise RulesError(f"{self.game.kind}: Its rules raised {error!r}.") from error
        versions = history.versions.copy()
        record: Record = {
            "format": FORMAT,
            "n": history.length,
            "command": command,
            "events": writer.events,
            "timers": {},
            "versions": versions,
        }
        if history.length == 0:
            record["opening"] = history.opening
        told = mask_for_each(writer.events, history.layout, history.viewers())
        if not all(told.values()):
            told = {viewer: events for viewer, events in told.items() if events or viewer == acting_viewer(record)}
        for viewer in (*told, ALL) if told else ():
            versions[viewer] = versions.get(viewer, 0) + 1
        return Decision(record, writer.state, told, legal, forms, guides, look_error, history.is_slow)

    def commit(self, decision: Decision) -> dict[str, Update]:
        """Applies a decision, once its record has been stored. Returns the updates to send, by viewer."""
        self.history.add(decision.record, decision.state)
        updates = self.history.updates(decision.record, decision.events)
        for seat, legal in decision.legal.items():
            if (update := updates.get(seat_viewer(seat))) and "resigned" not in decision.state.seats[seat]:
                update["legal"], update["forms"] = legal, decision.forms.get(seat, [])
                if seat in decision.guides:
                    update["guide"] = decision.guides[seat]
        return updates

    def last_updates(self, record: Record) -> dict[str, Update]:
        """Works out again the updates that `commit` returned for the last record."""
        history = self.history
        updates = {each: history.update(record, each) for each in history.viewers() if each in record["versions"]}
        return {
            viewer: self._with_offers(update, viewer)
            for viewer, update in updates.items()
            if update["events"] or viewer == acting_viewer(record)
        }

    def view(self, seat: int | None) -> View:
        """Returns what a seat sees. For None, returns what the referee sees."""
        return seat_view(self.state, self.history.layout, NOBODY if seat is None else seat, self.options)

    def offered(self, seat: int | None) -> Sequence[Action]:
        return offered(self.game, self.view(seat))

    def legal(self, viewer: str) -> list[ActionJson]:
        return self.on_offer(viewer).legal

    def on_offer(self, viewer: str) -> OnOffer:
        """Returns the actions and the open moves that the viewer may take now.

        A person who has resigned gets none. Their seat is still asked, but a bot answers for it.
        """
        seat, state = viewer_seat(viewer), self.state
        is_asked = seat in state.active and "resigned" not in state.seats[seat]
        return self._on_offer(state, seat) if is_asked and seat is not None else OnOffer([], [])

    def snapshot(self, viewer: str) -> Snapshot:
        return self._with_offers(self.history.snapshot(viewer), viewer)

    def summary(self) -> Summary:
        opening, state = self.history.opening, self.state
        listed = state.status == "playing" and self.game.phase(state.phase).in_lobby
        summary: Summary = {
            "id": opening["id"],
            "kind": opening["kind"],
            "status": state.status,
            "phase": state.phase if listed else None,
            "seats": list(state.seats),
            "observers": list(state.observers),
            "options": opening["options"],
            "created_at": opening["created_at"],
            "result": state.result,
        }
        self.history.add_terms(summary)
        return summary

    def new_writer(self, now: str) -> GameWriter:
        """Returns a writer for the events of the next record, on a copy of the present state."""
        return self.writer_of_type(GameWriter, now)

    def writer_of_type(self, kind: type[_Writer], now: str) -> _Writer:
        history = self.history
        writer = kind(
            self.game, self.state, history.layout, self.options, self._seed, history.length, now, self.edition
        )
        writer.move_seconds = history.opening.get("move_seconds")
        writer.names_sides = history.is_rated or history.tournament is not None
        return writer

    def _with_offers(self, message: _Message, viewer: str) -> _Message:
        on_offer = self.on_offer(viewer)
        message["legal"], message["forms"] = on_offer.legal, on_offer.forms
        if on_offer.guide:
            message["guide"] = on_offer.guide
        return message

    def _on_offer(self, state: State, seat: int) -> OnOffer:
        view = seat_view(state, self.history.layout, seat, self.options)
        actions, open_moves = offers(self.game, view)
        legal, forms = list(map(dump_action, actions)), [move.description for move in open_moves] if open_moves else []
        if not (self.game.has_guide and is_person(state.seats[seat])):
            return OnOffer(legal, forms)
        try:
            return OnOffer(legal, forms, guide(self.game, view, actions))
        except Exception as error:
            return OnOffer(legal, forms, look_error=error)
