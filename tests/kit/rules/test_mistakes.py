"""An author's mistake names the game, the cause and the cure, and changes nothing."""

import sys
from dataclasses import replace

import pytest
from pydantic_core import to_json

from facedown.kit import BOX, Action, Deck, Game, Options, Phase, RulesError, Stack, Variable
from facedown.kit.testing import Position


def setup(table):
    table.move(BOX, 3).to("stock")
    table.enter("play")
    table.ask(0)


def game_that(does=lambda table: table.ask(1), **changes):
    class Go(Action):
        def resolve(self, table, seat):
            table.move("stock").to("row")
            does(table)

    game = Game(
        kind="clumsy",
        title="Clumsy",
        seats=[2],
        decks=[Deck("letters", ["a", "b", "c"])],
        stacks=[Stack("stock", everyone="count"), Stack("hand", per_seat=True), Stack("row", places=1)],
        variables=[Variable("trail", [], seen_by="everyone"), Variable("secret")],
        setup=setup,
        phases=[Phase("play", [Go]), Phase("idle"), Phase("peek", [Peek]), Phase("raw", [Raw])],
        max_steps=9,
    )
    return replace(game, **changes)


class Peek(Action):
    @classmethod
    def offer(cls, view):
        return [cls()] if view["secret"] else []


class Raw(Action):
    @classmethod
    def offer(cls, view):
        return [{"type": "raw"}]


def ask_in(phase):
    return lambda table: (table.enter(phase), table.ask(1))


def shuffle_for_ever(table):
    while True:
        table.shuffle("stock")


def call_for_ever(table):
    call_for_ever(table)


IN_PLAY = {
    "an unknown stack": (lambda t: t.move("stok"), "no stack 'stok' (there are: box, stock,", "Check its spelling"),
    "no seat number": (lambda t: t.move("stock").to("hand"), "no stack 'hand'", "its seat number"),
    "an unknown variable": (lambda t: t.set("trial", 1), "no variable 'trial'", "add it to the game's variables"),
    "an empty stack": (lambda t: t.move("hand.0"), "Cannot take 1 from 'hand.0', which holds 0", "Check its count"),
    "the top of nothing": (lambda t: t.top("hand.0"), "on top of 'hand.0'", "Check count("),
    "a card elsewhere": (lambda t: t.move("stock", "z"), "'stock' does not hold 'z'", "Check faces("),
    "a full row": (lambda t: t.move("stock").to("row"), "'row' has no free place", "Check count("),
    "cards in the air": (lambda t: (t.move("stock"), t.ask(1)), "never put down", "End a move with .to"),
    "an endless loop": (shuffle_for_ever, "more than 5000 events", "Look for a loop"),
    "an endless chain": (call_for_ever, "call each other for ever", "Ask a seat or end"),
    "nobody asked": (lambda t: None, "Nobody can act in the phase 'play'", "Finish with table.ask"),
    "nothing on offer": (ask_in("idle"), "Seat 1 was asked in the phase 'idle'", "offer a way to pass"),
    "an unknown phase": (ask_in("plai"), "no phase 'plai'", "Add it to the game's phases"),
    "an offer that peeks": (ask_in("peek"), "'secret' is hidden from seat.1", "Read it in resolve"),
    "an offer of dicts": (ask_in("raw"), "is not an action", "such as Play("),
    "a seat too far": (lambda t: t.ask(2), "no seat 2 to ask", "table.after(seat) wraps"),
    "seats in a list": (lambda t: t.ask([0, 1]), "given as [0, 1]", "ask(*seats)"),
    "a deadline in the past": (lambda t: t.ask(1, within=-1), "-1 seconds", "leave out within="),
    "a change in place": (lambda t: (t["trail"].append(1), t.ask(1)), "'trail' was changed in place", "table.set("),
    "a value that is not JSON": (lambda t: t.set("trail", object()), "cannot be stored", "Use numbers"),
    "a gap in a text": (lambda t: t.announce("hi", "{seat} waves"), "no value for {seat}", "Pass seat="),
    "an unknown side": (lambda t: t.turn("stock", "over"), "cannot be turned 'over'", "Use 'up'"),
    "a die without sides": (lambda t: t.roll("stock", 0), "0 sides", "Give their number"),
    "winners as the reason": (lambda t: t.end([0]), "[0] is not a reason", "winners="),
    "a bare winner": (lambda t: t.end(winners=0), "given as 0", "Give a list"),
    "a winner too far": (lambda t: t.end(winners=[-1]), "no seat -1 to win", "a number from 0"),
    "play after the end": (lambda t: (t.end(), t.ask(1)), "after the end", "Return straight after"),
    "an exception": (lambda t: 1 / 0, "Its rules raised ZeroDivisionError", ""),
    "an exit": (lambda t: sys.exit(3), "Its rules raised SystemExit(3)", ""),
}


@pytest.mark.parametrize(("does", "cause", "cure"), IN_PLAY.values(), ids=IN_PLAY)
def test_a_mistake_in_play(does, cause, cure):
    position = Position(game_that(does))
    before = to_json([position.match.snapshot("all"), position.match.history.opening])
    with pytest.raises(RulesError, match=r"^clumsy: ") as caught:
        position.act({"type": "go"})
    assert cause in str(caught.value) and cure in str(caught.value)
    assert to_json([position.match.snapshot("all"), position.match.history.opening]) == before


def test_scores_need_a_number_for_each_seat():
    with pytest.raises(RulesError, match=r"clumsy: The scores are \[1\]\. Give one number for each of the 2 seats"):
        Position(game_that(lambda table: table.end(), scores=lambda table: [1])).act({"type": "go"})


def test_scores_by_seat_in_a_dict_are_not_read_as_its_keys():
    with pytest.raises(RulesError, match="Give a list, in the order of the seats"):
        Position(game_that(lambda table: table.end(), scores=lambda table: {0: 9, 1: 2})).act({"type": "go"})


def test_a_list_may_be_changed_and_then_set():
    def append(table):
        (trail := table["trail"]).append(1)
        table.set("trail", trail)
        table.ask(1)

    position = Position(game_that(append))
    position.act({"type": "go"})
    assert (position.view(1)["trail"], Position(position.match.game).view(1)["trail"]) == ([1], [])


class Resign(Action):
    pass


class Unoffered(Action):
    card: str


class Unbound(Action):
    def offer(self, view):
        return []


class Typed(Action):
    type: str = ""


class Demanding(Options):
    size: int


DECLARED = {
    "a bare seat count": ({"seats": 2}, "such as seats=[2, 3, 4]"),
    "seats as text": ({"seats": ["2"]}, "such as seats=[2, 3, 4]"),
    "no title": ({"title": None}, "Give title="),
    "a length as text": ({"max_steps": "9"}, "Give max_steps= a whole number"),
    "teams as lists": ({"teams": [[0], [1]]}, "the number of sides"),
    "a setup that was called": ({"setup": None}, "Give setup= a function"),
    "scores that were called": ({"scores": [0, 0]}, "Give scores= a function"),
    "a list of bots": ({"bots": [print]}, 'Give bots= {"easy"'),
    "a bare disclosure": ({"disclosures": "hit"}, "Give disclosures= a list"),
    "a bare deck": ({"decks": Deck("d", ["a"])}, "Give decks= a list"),
    "numbers as faces": ({"decks": [Deck("d", [1, 2])]}, "list of strings"),
    "one name twice": ({"variables": [Variable("stock")]}, "'stock' is taken"),
    "a seat's name twice": ({"variables": [Variable("hand.1")]}, "'hand.1' is taken"),
    "one phase twice": ({"phases": [Phase("play"), Phase("play")]}, "Give each phase its own"),
    "an unknown sight": ({"stacks": [Stack("s", everyone="all")]}, "Use nothing, count, order or faces"),
    "an owner of nothing": ({"stacks": [Stack("s", owner="faces")]}, "Add per_seat=True"),
    "an initial that is not JSON": ({"variables": [Variable("v", object())]}, "cannot be stored"),
    "a bare action": ({"phases": [Phase("play", Peek)]}, "a list of Action classes"),
    "the table's action": ({"phases": [Phase("play", [Resign])]}, "Rename its class"),
    "no offer": ({"phases": [Phase("play", [Unoffered])]}, "Give it a @classmethod offer"),
    "no classmethod": ({"phases": [Phase("play", [Unbound])]}, "Give it a @classmethod offer"),
    "a field called type": ({"phases": [Phase("play", [Typed])]}, "Rename the field"),
    "an unknown level": ({"bots": {"hard": print}}, "Use 'easy' or 'strong'"),
    "an unknown absence": ({"away": "pause"}, "Use 'forfeit'"),
    "options, not their class": ({"options": Options()}, "the class itself"),
    "an option without a default": ({"options": Demanding}, "'size' needs a default"),
}


@pytest.mark.parametrize(("changes", "words"), DECLARED.values(), ids=DECLARED)
def test_a_mistake_in_the_declarations(changes, words):
    with pytest.raises(RulesError, match=r"^clumsy: ") as caught:
        game_that(**changes)
    assert words in str(caught.value)
