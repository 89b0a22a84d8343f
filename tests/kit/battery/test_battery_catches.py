"""Games broken on purpose, and the law that each is caught by."""

from dataclasses import replace
from itertools import count
from typing import ClassVar

import pytest
from typer.testing import CliRunner

from facedown.kit import Action, Channel, Phase, Refused, suit
from facedown.kit.battery import Law, LawBroken, absence_laws, check
from facedown.kit.core.layout import Layout
from facedown.kit.core.masker import mask_state
from facedown.kit.core.state import Pile
from facedown.kit.play import absence
from facedown.kit.table.table import Table, writer_of
from facedown.kit.training import observation
from facedown_server.cli.author import check as command
from facedown_server.cli.main import app
from tests.kit.battery.battery_games import CARDS, Hide, Nod, Note, deal, fiddling, hiding, shedding
from tests.kit.battery.test_planted_leaks import LEAKS

[Play] = shedding().phases[0].actions


def caught(game):
    with pytest.raises(LawBroken) as raised:
        check(game, games=30)
    return raised.value.failure


def also(*actions):
    return shedding(phases=[Phase("play", [Play, *actions])])


def at_the_deal(extra):
    return shedding(setup=lambda table: (deal(table), extra(table)))


def top_is_a_heart(table):
    return suit(table.top("stock")) == "H"


def lose_a_card(table, seat, card):
    table._state.stacks["stock"] = Pile(table.cards("stock")[1:])


def refuse_eights(table, seat, card):
    if card.startswith("8"):
        raise Refused("Not an eight.")


def pass_for_ever(table, seat, card):
    table.move("pile").to(f"hand.{seat}")


def append_in_place(table, seat, card):
    if table["note"] is None:
        table.set("note", [])
    else:
        table["note"].append(card)


def roll_and_tell(table, seat, card):
    table.roll("stock", at=0)
    table.announce("rolled", even=table.cards("stock")[0].state["value"] % 2 == 0)


def reshuffle_and_tell(table, seat, card):
    table.move_all("pile").to("sealed")
    if table.count("sealed") == 1:
        table.move_all("sealed").to("pile")
    else:
        table.shuffle("sealed")
        table.announce("top", card=table.top("sealed"))


def ask_in_a_hurry(table, seat, card):
    if table.count(f"hand.{table.after(seat)}"):
        table.ask(table.after(seat), within=5 if top_is_a_heart(table) else 10)
        return "done"
    return None


class Crash(Play):
    def check(self, view):
        CARDS.faces.index(self.card)


class Anything(Play):
    def __eq__(self, other):
        return self.card in CARDS.faces

    def resolve(self, table, seat):
        table.ask(seat)


class Snap(Action):
    """On offer only when it would pay, which it learns by going behind its view."""

    @classmethod
    def offer(cls, view):
        return [cls()] if suit(view._state.stacks["stock"].slots[-1].face) == "H" else []

    def resolve(self, table, seat):
        table.end()


class Orate(Action):
    speech: str

    @classmethod
    def offer(cls, view):
        return [cls(speech=f"{number:1000}") for number in range(1000)]

    def resolve(self, table, seat):
        table.end()


class Poke(Action):
    listed: ClassVar[bool] = False

    def resolve(self, table, seat):
        if top_is_a_heart(table):
            table.announce("poked", to=[table.after(seat)])


class Guess(Action):
    listed: ClassVar[bool] = False

    def resolve(self, table, seat):
        if top_is_a_heart(table):
            raise Refused("Wrong.")


class Tell(Play):
    def check(self, view):
        if self.card not in view.faces(f"hand.{view.seat}"):
            in_stock = self.card in [card.face for card in view._state.stacks["stock"].slots]
            raise Refused("That card is in the stock." if in_stock else "That card is not yours.")


class Shout(Hide):
    def resolve(self, table, seat):
        table.announce("hid", left=self.hole < 6)
        super().resolve(table, seat)


class Blab(Hide):
    """The leak comes after a disclosure that is the same in both worlds."""

    def resolve(self, table, seat):
        with table.disclosing("taken"):
            table.announce("looking")
        table.announce("others", holes=table[f"holes.{table.after(seat)}"])
        super().resolve(table, seat)


counter = count()

BROKEN = {
    "a card vanishes": (Law.components, shedding(lose_a_card), "Lost: ['"),
    "nobody is asked": (Law.turns, shedding(lambda *_: "done"), "Nobody can act"),
    "an empty hand is asked": (Law.turns, shedding(lambda table, seat, _: table.ask(seat) or "done"), "on offer"),
    "a listed card is refused": (Law.listed, shedding(refuse_eights), "Not an eight."),
    "the rules raise": (Law.listed, shedding(lambda *_: 1 / 0), "ZeroDivisionError"),
    "a forged card crashes the check": (Law.unlisted, also(Crash), "ValueError"),
    "an unlisted card is accepted": (Law.unlisted, also(Anything), "was accepted"),
    "a change without an event": (Law.views, shedding(lambda t, *_: t._state.vars.update(note=1)), "'note'"),
    "a count kept outside": (Law.replay, shedding(lambda table, *_: table.set("note", next(counter))), "replayed"),
    "a list changed in place": (Law.listed, shedding(append_in_place), "in place"),
    "it never ends": (Law.length, shedding(pass_for_ever), "cut off"),
    "a score too few": (Law.result, shedding(scores=lambda table: [1, 2, 3]), "Give one number for each"),
    "a score is a word": (Law.result, shedding(scores=lambda table: ["a", "b"]), "Give one number for each"),
    "imagine misspells one": (Law.sampling, replace(hiding, imagine=lambda *_: {"holes": []}), "Use its full name"),
    "a bot cheats": (Law.bots, shedding(bots={"easy": lambda turn: Play(card="9H")}), "The easy bot"),
    "a line names nothing": (Law.look, shedding(look={"stacks": {"pile": {"line": "{crads}"}}}), "names 'crads'"),
    "a channel's function raises": (
        Law.talk,
        shedding(channels=[Channel("odd", readers=lambda _: 1 / 0)]),
        "ZeroDivision",
    ),
    "a long announcement": (
        Law.size,
        shedding(lambda table, *_: table.announce("x", y="z" * 10**6)),
        "a record of 1,0",
    ),
    "a long list of actions": (Law.size, also(Orate), "is offered 1,0"),
    "a face in an announcement": (
        Law.leaks,
        shedding(lambda table, *_: table.announce("next", card=table.top("stock"))),
        '"name":"next"',
    ),
    "legal depends on a hidden card": (Law.leaks, also(Snap), '"legal"'),
    "a public count of a hidden suit": (
        Law.leaks,
        shedding(lambda table, *_: table.set("note", [suit(card) for card in table.faces("stock")].count("H"))),
        '"path":["note"]',
    ),
    "a face told at the deal": (Law.leaks, at_the_deal(lambda t: t.announce("x", card=t.top("stock"))), '"name":"x"'),
    "a reshuffle of known cards is told": (Law.leaks, shedding(reshuffle_and_tell), '"name":"top"'),
    "a hidden roll is told": (Law.leaks, shedding(roll_and_tell), '"even"'),
    "a deadline depends on a hidden card": (Law.leaks, shedding(ask_in_a_hurry), '"timer"'),
    "an update only in one world": (Law.leaks, also(Poke), "no event"),
    "a refusal only in one world": (Law.leaks, also(Guess), "Wrong."),
    "a refusal says too much": (Law.leaks, also(Tell), "in the stock"),
    "a leak after a disclosure": (
        Law.leaks,
        replace(hiding, phases=[Phase("play", [Blab, Note], referee=Nod)]),
        "holes",
    ),
    "a sealed card's suit is told": (
        Law.sealed,
        shedding(lambda table, seat, card: table.set("note", suit(card)), to="sealed"),
        '"path":["note"]',
    ),
    "a sealed number is told": (Law.sealed, replace(hiding, phases=[Phase("play", [Shout], referee=Nod)]), '"left"'),
    "a hidden card's id is told": (
        Law.ids,
        shedding(lambda table, *_: table.announce("watch", id=table.cards("stock")[0].id)),
        "hidden in 'stock'",
    ),
}


@pytest.mark.parametrize(("law", "game", "words"), BROKEN.values(), ids=BROKEN)
def test_a_broken_game_is_caught(law, game, words):
    failure = caught(game)
    assert (failure.law, words in failure.detail) == (law, True), failure


# No game can break the laws of absence, so the table's own policy is broken instead.
BROKEN_POLICIES = {
    Law.forfeits: ("is_deserted", replace(shedding(), away="forfeit")),
    Law.clocks: ("clock_runs_in_pause", hiding),
    Law.waiting: ("is_deserted", shedding()),
}


@pytest.mark.parametrize("law", BROKEN_POLICIES, ids=lambda law: law.name)
def test_an_unfair_policy_for_absence_is_caught(law, monkeypatch):
    question, game = BROKEN_POLICIES[law]
    monkeypatch.setattr(absence, question, lambda *_: False)
    if law is Law.forfeits:
        # Such a forfeit follows a countdown that should not have run, which would be caught first.
        monkeypatch.setattr(absence_laws, "_check_waiting", lambda *_: None)
    with pytest.raises(LawBroken) as raised:
        check(game, games=300)
    assert raised.value.failure.law == law


def test_an_observation_that_is_made_from_the_true_state_is_caught(monkeypatch):
    def without_masking_the_hands(state, layout, viewer):
        seen = mask_state(state, layout, viewer)
        seen.stacks |= {name: pile for name, pile in state.stacks.items() if name.startswith("hand")}
        return seen

    monkeypatch.setattr(observation, "mask_state", without_masking_the_hands)
    failure = caught(shedding())
    assert (failure.law, "seat 0's entry 'hand.1=" in failure.detail) == (Law.observations, True), failure


def test_every_law_has_something_broken_that_it_catches():
    assert {law for law, _, _ in BROKEN.values()} | BROKEN_POLICIES.keys() | {
        law for law, _, _ in LEAKS.values()
    } == set(Law) - {Law.observations}


def test_an_id_that_survives_a_hidden_stack_is_caught(monkeypatch):
    monkeypatch.setattr(Layout, "hides_order", lambda self, stack: False)
    assert caught(fiddling).law == Law.ids


def test_an_id_that_survives_a_shuffle_is_caught(monkeypatch):
    def shuffle(table, stack):
        cards = writer_of(table).next_draw().shuffled(table.cards(stack))
        shown = [card.shown_at(at) for at, card in enumerate(cards)]
        writer_of(table).emit({"type": "shuffle", "stack": stack, "cards": shown})

    monkeypatch.setattr(Table, "shuffle", shuffle)
    assert caught(shedding(lambda table, *_: table.shuffle("pile"))).law == Law.ids


def test_a_failure_gives_the_law_the_actions_and_a_seed_that_shows_it_again(monkeypatch):
    game = shedding(refuse_eights)
    failure = caught(game)
    assert failure.commands[-1]["action"]["card"].startswith("8")
    monkeypatch.setattr(command, "games_named", lambda kind: {kind: game})
    done = CliRunner().invoke(app, str(failure).rpartition("facedown ")[2].split())
    assert done.exit_code == 1
    assert str(failure) in done.output
    assert Law.listed.value in done.output
    assert f'"card":"{failure.commands[-1]["action"]["card"]}"' in done.output
