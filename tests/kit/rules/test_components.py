"""Components with state, stacks of mixed visibility, and a hand whose reordering others can follow."""

from collections import Counter

from pydantic_core import to_json

from facedown.kit import BOX, Action, Deck, Game, Phase, Refused, Stack
from facedown.kit.battery import check
from facedown.kit.testing import Position


def setup(table):
    table.move(BOX, ["die"] * 2).to("screen.0")
    table.move(BOX, "die").to("tray")
    table.move(BOX, list("abcd")).to("hand.0")
    table.shuffle("hand.0")
    table.enter("play")
    table.ask(0)


def game_of(*scripts):
    """Each step runs the next script."""
    left = list(scripts)

    class Go(Action):
        def resolve(self, table, seat):
            left.pop(0)(table)
            table.ask(0)

    return game_with(Go)


def game_with(*actions):
    return Game(
        kind="parts",
        title="Parts",
        seats=[2],
        decks=[Deck("letters", list("abcd")), Deck("dice", ["die"] * 3)],
        stacks=[
            Stack("tray", everyone="faces"),
            Stack("screen", per_seat=True, owner="faces", everyone="count"),
            Stack("hand", per_seat=True, owner="faces", everyone="order"),
        ],
        setup=setup,
        phases=[Phase("play", actions)],
        max_steps=30,
    )


def after(*scripts, seed=0):
    position = Position(game_of(*scripts), {"hand.0": "a b c d"}, seed=seed)
    for _ in scripts:
        position.act({"type": "go"})
    return position


def roll(table):
    table.roll("screen.0")


def test_state_in_the_open_is_seen_by_all():
    position = after(lambda t: (t.set_state("tray", 0, "marks", {}), t.set_state("tray", 0, ("marks", "red"), 2)))
    assert position.view(1).cards("tray")[0].state == {"marks": {"red": 2}}
    assert position.snapshot(None)["table"]["stacks"]["tray"]["cards"][0]["state"] == {"marks": {"red": 2}}


def test_state_is_hidden_with_the_face_and_travels_with_the_card():
    def mark(table):
        table.set_state("hand.0", -1, "cursed", True)

    position = after(mark)
    assert [position.view(seat).cards("hand.0")[-1].state for seat in (0, 1)] == [{"cursed": True}, None]
    assert b"cursed" not in to_json([position.events(1), position.snapshot(1)])
    assert after(mark, lambda t: t.move("hand.0").to("tray")).view(1).cards("tray")[-1].state == {"cursed": True}


def test_state_cannot_be_changed_through_a_view():
    position = after(lambda table: table.roll("tray", ["skull"]))
    position.table.cards("tray")[0].state["value"] = "crown"
    assert position.view(1).rolled("tray") == ["skull"]


def test_a_roll_behind_a_screen_comes_from_the_seed_and_only_its_owner_learns_it():
    positions = [after(roll, seed=seed) for seed in (1, 1, 2, 3)]
    rolls = [position.view(0).rolled("screen.0") for position in positions]
    assert rolls[0] == rolls[1] and len(set(map(tuple, rolls))) == 3
    assert len({to_json([position.events(1), position.events(None)]) for position in positions}) == 1
    assert positions[0].view(1).rolled("screen.0") == []


def test_every_side_comes_up_about_as_often():
    table, seen = after().table, Counter()
    for _ in range(2000):
        roll(table)
        seen.update(table.rolled("screen.0"))
    assert sorted(seen) == [1, 2, 3, 4, 5, 6] and all(580 < count < 755 for count in seen.values())


def test_a_lifted_screen_shows_the_dice_and_they_cannot_be_followed_once_it_is_back():
    scripts = [roll, lambda t: t.turn_all("screen.0", "up"), lambda t: (t.turn_all("screen.0", None), roll(t))]
    lifted, back = after(*scripts[:2]), after(*scripts)
    assert lifted.view(1).rolled("screen.0") == lifted.table.rolled("screen.0") != []
    assert (back.view(1).cards("screen.0"), len(back.view(0).rolled("screen.0"))) == ((None, None), 2)
    assert not {card.id for card in lifted.table.cards("screen.0")} & {card.id for card in back.table.cards("screen.0")}


def mix(table):
    table.turn("hand.0", "up", "a")
    table.turn("hand.0", "down", "b")


def test_one_stack_holds_cards_that_all_see_that_none_sees_and_that_its_owner_sees():
    position = after(mix)
    assert [card.face for card in position.view(0).cards("hand.0")] == ["a", None, "c", "d"]
    assert [card.face for card in position.view(1).cards("hand.0")] == ["a", None, None, None]


def test_others_follow_a_reordered_hand_and_each_card_lies_as_it_did():
    before = after(mix).view(1).cards("hand.0")
    position = after(mix, lambda table: table.move("hand.0", ["d", "b", "a", "c"]).to("hand.0"))
    assert position.view(1).cards("hand.0") == tuple(before[at] for at in (3, 1, 0, 2))
    assert [card.face for card in position.view(0).cards("hand.0")] == ["d", None, "a", "c"]


class Slide(Action):
    listed = False
    at: int

    @classmethod
    def offer(cls, view):
        return [cls(at=at) for at in range(view.count(f"hand.{view.seat}"))]

    def check(self, view):
        if self not in self.offer(view):
            raise Refused("You have no card there.")

    def resolve(self, table, seat):
        table.move(f"hand.{seat}", at=self.at).to(f"hand.{seat}")


class Give(Action):
    def resolve(self, table, seat):
        table.move("hand.0").to("hand.1")
        return table.ask(table.after(seat)) if table.count("hand.0") else table.end()


def test_a_hand_may_be_reordered_out_of_turn_and_nothing_leaks():
    position = Position(game_with(Give, Slide), {"hand.0": "a b c d"}, active=1)
    position.act(Slide(at=0), seat=0)
    assert (position.table.faces("hand.0"), position.table.active) == (["b", "c", "d", "a"], (1,))
    assert check(game_with(Give, Slide), games=5).tally["same"] > 0
