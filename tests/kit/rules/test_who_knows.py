"""Cards that are shown to some seats, marks, groups and boards."""

from dataclasses import replace
from random import Random

import pytest

from facedown.kit import BOX, Action, Board, Deck, Disclosure, Game, Group, Phase, RulesError, Stack, Variable
from facedown.kit.sampling import sample_state
from facedown.kit.testing import Position
from tests.kit.battery.secret_games import village

BOARD = Board(3, 2, blocked=[(1, 0)], rotation={1: 180})


class Scripted:
    """A table of three, at which a test runs any rules as one step."""

    def __init__(self, **changes):
        steps = self.steps = []

        class Run(Action):
            def resolve(self, table, seat):
                if steps:
                    steps.pop()(table)
                table.ask(0)

        def setup(table):
            table.shuffle(BOX)
            table.move_all(BOX).to("deck")
            for seat in table.seats:
                table.move("deck", 3).to(f"hand.{seat}")
            table.enter("play")
            table.ask(0)

        game = Game(
            kind="scripted",
            title="Scripted",
            seats=[3],
            decks=[Deck("cards", list("abcdefghijklmnop"))],
            stacks=[
                *(Stack(name, everyone="count") for name in ("deck", "heap")),
                Stack("hand", per_seat=True, owner="faces", everyone="count"),
                Stack("row", everyone="order"),
                Stack("open", everyone="faces"),
                Stack("den", groups={"club": "faces"}),
                Stack("board", everyone="order", board=BOARD),
            ],
            variables=[Variable("chosen", []), Variable("plan", "none", seen_by="club")],
            groups=[Group("club", lambda table: table["chosen"])],
            disclosures=[Disclosure("tip", to=["target", "club"], tells=str)],
            setup=setup,
            phases=[Phase("play", [Run])],
            max_steps=12,
        )
        self.game = replace(game, **changes)
        self.position = Position(self.game)

    def run(self, rules):
        self.steps.append(rules)
        self.position.act({"type": "run"})
        return self

    def faces(self, stack):
        return [self.position.view(seat).faces(stack) for seat in range(3)]

    def told(self, seat):
        return [event for event in self.position.events(seat) if event["type"] not in ("acted", "ask")]

    def true(self, stack):
        return self.position.table.faces(stack)

    def guesses(self, seat, stack):
        view = self.position.turn(seat).view
        worlds = (sample_state(self.game, view, Random(seed)) for seed in range(100))
        return [[card.face for card in world.stacks[stack].slots] for world in worlds]


def test_a_shown_card_is_seen_by_those_seats_alone_and_none_learns_who_else_sees_it():
    game = Scripted().run(lambda table: table.show("deck", 1, to=[0, 1]))
    assert game.faces("deck") == [game.true("deck")[-1:]] * 2 + [[]]
    assert game.told(2) == game.told(None) == []
    [card] = game.position.snapshot(1)["table"]["stacks"]["deck"]["cards"]
    assert (card["shown_to"], len(game.told(1))) == ([1], 1)
    assert card["id"] not in [each.id for each in game.position.table.cards("deck")]
    assert game.position.turn(1).view.faces("deck") == game.true("deck")[-1:]


def test_a_seat_follows_a_shown_card_by_its_back_until_a_shuffle_or_a_hidden_order():
    game = Scripted().run(lambda table: (table.move("deck", 3).to("row"), table.show("row", 2, to=[1])))
    seen = game.true("row")[1:]
    assert game.run(lambda table: table.move("row").face_down().under("row")).faces("row")[1] == seen[::-1]
    assert game.run(lambda table: table.move("row").to("heap")).faces("heap")[1] == []
    assert game.run(lambda table: table.shuffle("row")).faces("row")[1] == []


def test_in_a_stack_that_it_only_counts_a_seat_keeps_track_while_the_top_alone_changes():
    game = Scripted().run(lambda table: table.show("deck", 3, to=[1]))
    seen = game.true("deck")[-3:]
    assert game.run(lambda table: table.move("deck").to("hand.2")).faces("deck")[1] == seen[:2]
    assert game.run(lambda table: table.move("hand.0").to("deck")).faces("deck")[1] == seen[:2]
    assert game.run(lambda table: table.move("hand.0").to("deck", at=2)).faces("deck")[1] == []
    assert all(seen[2] in hand for hand in game.guesses(1, "hand.2"))


def test_a_seat_does_not_learn_which_of_the_cards_that_it_saw_is_put_down_unseen():
    told = []
    for at in (0, 2):
        game = Scripted().run(lambda table: table.show("hand.0", to=[1]))
        told.append(game.run(lambda table, at=at: table.move("hand.0", at=at).to("heap")).told(1))
    assert told[0] == told[1]


def test_every_guess_agrees_with_a_look_also_after_an_unseen_discard_and_a_swap():
    game = Scripted().run(lambda table: table.show("hand.0", to=[1]))
    seen = set(game.true("hand.0"))
    assert all(set(hand) == seen for hand in game.guesses(1, "hand.0"))
    game.run(lambda table: table.move("hand.0", at=1).to("heap"))
    for hand, heap in zip(game.guesses(1, "hand.0"), game.guesses(1, "heap"), strict=True):
        assert {*hand, *heap} == seen
    assert {heap[0] for heap in game.guesses(1, "heap")} == seen
    game.run(lambda table: (table.move_all("hand.2").to("deck"), table.move_all("hand.0").to("hand.2")))
    assert all(set(hand) < seen for hand in game.guesses(1, "hand.2"))


def test_a_die_that_is_rolled_again_is_no_longer_shown():
    game = Scripted().run(lambda table: (table.roll("hand.0"), table.show("hand.0", to=[1])))
    assert game.position.view(1).rolled("hand.0") == game.position.table.rolled("hand.0")
    game.run(lambda table: table.roll("hand.0"))
    assert game.position.view(1).rolled("hand.0") == []
    assert "state" not in [event["type"] for event in game.told(1)]


def test_marks_travel_with_a_card_for_their_own_audience_until_a_shuffle():
    def mark(table):
        table.move("deck", 2).to("row")
        table.mark("row", 1, "hint", "red")
        table.mark("row", 1, "note", 7, to=[2])

    game = Scripted().run(mark).run(lambda table: table.move("row").to("board", at=(2, 1)))
    marks = [game.position.view(seat).marks("board", (2, 1)) for seat in (0, 2)]
    assert marks == [{"hint": "red"}, {"hint": "red", "note": 7}]
    assert "note" not in str(game.told(0)) and "marks_to" not in str(game.told(2))
    game.run(lambda table: table.mark("board", (2, 1), "hint", None))
    assert game.position.view(2).marks("board", (2, 1)) == {"note": 7}
    assert game.run(lambda table: table.shuffle("board")).position.view(2).marks("board", (2, 1)) == {}


def test_a_mark_that_is_set_again_for_other_seats_goes_from_the_sight_of_the_rest():
    game = Scripted().run(lambda table: (table.move("deck").to("row"), table.mark("row", 0, "plan", 1)))
    for value, to, seen in ((2, [0, 1], [2, 2, None]), (3, [1, 2], [None, 3, 3]), (4, None, [4, 4, 4])):
        game.run(lambda table, value=value, to=to: table.mark("row", 0, "plan", value, to=to))
        assert [game.position.view(seat).marks("row", 0).get("plan") for seat in range(3)] == seen


def test_a_seat_that_joins_a_group_is_sent_its_present_state_and_one_that_leaves_is_sent_no_more():
    game = Scripted().run(lambda t: (t.set("chosen", [0]), t.set("plan", "old"), t.move("deck").to("den")))
    game.run(lambda table: (table.set("chosen", [1]), table.set("plan", "new")))
    views = [game.position.view(seat) for seat in range(3)]
    assert [view.sees("plan") for view in views] == [False, True, False]
    assert (views[1]["plan"], views[1].faces("den")) == ("new", game.true("den"))
    assert "new" not in str(game.told(0))
    assert game.told(0)[-1]["hidden"] == ["den", "plan"]
    assert game.told(2) == game.told(None) == []


@pytest.mark.parametrize(
    ("seen_by", "known"), [((), [[0], [1], []]), ("club", [[0, 1], [0, 1], []]), ("everyone", [[0, 1]] * 3)]
)
def test_who_belongs_to_a_group_is_hidden_unless_declared(seen_by, known):
    game = Scripted(groups=[Group("club", lambda table: table["chosen"], seen_by=seen_by)])
    game.run(lambda table: (table.set("chosen", [0, 1]), table.announce("hello", to="club")))
    assert [game.position.view(seat).members("club") for seat in range(3)] == known
    assert game.told(1)[-1] == {"type": "announce", "name": "hello", "data": {}, "group": "club", "to": [1]}
    assert "hello" not in str(game.told(2))


def test_a_disclosure_goes_to_its_declared_audience():
    game = Scripted().run(lambda table: table.set("chosen", [1]))
    game.run(lambda table: table.reveal("tip", table.top("deck"), target=2))
    assert [len(game.told(seat)) for seat in (0, 1, 2, None)] == [0, 1, 1, 0]


@pytest.mark.parametrize("seat", range(5))
def test_every_guess_has_the_wolves_that_the_set_up_deals_and_that_the_seat_knows_of(seat):
    game = village()
    position = Position(game)
    wolves, guessed = position.table.members("wolves"), set()
    for seed in range(60):
        world = sample_state(game, position.turn(seat).view, Random(seed))
        by_role = [each for each in range(5) if world.stacks[f"role.{each}"].slots[0].face == "wolf"]
        assert by_role == [each for each in range(5) if world.vars[f"wolves.{each}"]]
        guessed.add(tuple(by_role))
    assert guessed == {tuple(wolves)} if seat in wolves else len(guessed) == 6
    assert all(len(each) == 2 and (seat in each) == (seat in wolves) for each in guessed)


def test_guesses_keep_to_a_games_own_constraint():
    game = Scripted(fits=lambda guess, view: (face < "i" for face in guess.faces("hand.0")))
    assert all(max(hand) < "i" for hand in game.guesses(1, "hand.0"))


def test_a_board_has_squares_and_lines_that_stop_at_its_edge_and_at_blocked_squares():
    assert BOARD.squares == [(0, 0), (2, 0), (0, 1), (1, 1), (2, 1)]
    assert list(BOARD.lines((0, 1))) == [[(1, 1), (2, 1)], [(0, 0)]]
    assert list(BOARD.lines((0, 0), diagonals=True)) == [[(0, 1)], [(1, 1)]]
    game = Scripted().run(lambda table: (table.move("deck", 2).to("board"), table.shuffle("board")))
    assert list(game.position.view(0).pieces("board")) == [(0, 0), (2, 0)]
    assert game.position.match.history.layout.board("board")["rotation"] == {"1": 180}


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (lambda table: table.move("deck").to("board", at=(1, 0)), r"no open square \(1, 0\)"),
        (lambda table: table.move("deck").to("board", at=(-1, 1)), "no open square"),
        (lambda table: table.move("deck").to("board", at=1), "is blocked"),
        (lambda table: table.move("deck").to("row", at=(0, 0)), "has no square"),
        (lambda table: (table.move("deck").to("den"), table.show("den", to=[0])), "sees nothing of 'den'"),
        (lambda table: table.show("deck", to=0), "Give a list"),
        (lambda table: table.announce("x", to="clubs"), "no group 'clubs'"),
        (lambda table: table.set("club.0", True), "follows from its group"),
        (lambda table: table.reveal("hint", True), "is not declared"),
        (lambda table: table.reveal("tip", "a"), "with target="),
        (lambda table: table.ask(0, secretly=True), "lasts= and then="),
        (lambda table: (table.knock_out(1), table.ask(1)), "is out"),
    ],
)
def test_a_mistake_in_the_rules_names_its_cure(rules, words):
    with pytest.raises(RulesError, match=words):
        Scripted().run(rules)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"groups": []}, "seen by 'club'"),
        ({"groups": [Group("club", [0, 1])]}, "a function of the table"),
        ({"groups": [Group("club", list), Group("plan", list)]}, "'plan' is taken"),
        ({"groups": [Group("club", list), Group("actor", list)]}, "names other viewers"),
        ({"disclosures": [Disclosure("tip", to="nobody")]}, "everyone, actor, target or a group"),
        ({"disclosures": [Disclosure("tip", to="actor", tells=Random)]}, "a type as tells="),
        ({"decks": [Deck("cards", ["a"], {"a": 1})]}, "a dict for each face"),
        ({"teams": 2, "cooperative": True}, "only one of"),
        ({"phases": [Phase("play", lasts=5)]}, "both lasts="),
        ({"stacks": [Stack("board", everyone="count", board=BOARD)]}, "cannot show only a count"),
        ({"stacks": [Stack("board", board=Board(2, 2, blocked=[(2, 0)]))]}, "not on the board"),
    ],
)
def test_a_mistake_in_the_declarations_names_its_cure(changes, words):
    with pytest.raises(RulesError, match=words):
        Scripted(**changes)
