"""Games that are written to be awkward."""

from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Literal

import numpy as np
import pytest
from pydantic import Field

from facedown.env import Env, NotExpressible, openspiel, pettingzoo
from facedown.kit import (
    BOX,
    Action,
    Deck,
    Form,
    Game,
    Number,
    OneOf,
    Phase,
    Refused,
    Seats,
    Stack,
    Text,
    Variable,
)


class Saying(Action):
    def resolve(self, table, seat):
        table.set("said", self.model_dump(mode="json"))
        table.end()


def game_of(action, setup=lambda table: None):
    def start(table):
        table.move(BOX, "die").to("cup")
        setup(table)
        table.enter("say")
        table.ask(0)

    return Game(
        kind="say",
        title="Say",
        seats=[3],
        decks=[Deck("dice", ["die"])],
        stacks=[Stack("cup", everyone="faces")],
        variables=[Variable("said", seen_by="everyone")],
        setup=start,
        phases=[Phase("say", [action])],
        max_steps=1,
    )


def every_ending(action):
    """Walks the whole tree, and returns what can be said. No pick may lead to a dead end."""

    def endings(state):
        if state.is_terminal():
            return [state.node._point.simulation.state.vars["said"]]
        assert state.legal_actions()
        return [each for number in state.legal_actions() for each in endings(state.child(number))]

    return endings(openspiel.load(game_of(action)).new_initial_state())


def test_a_pick_is_masked_if_check_refuses_all_that_could_follow():
    class Pair(Saying):
        low: int
        high: int

        @classmethod
        def offer(cls, view):
            return [Form(low=Number(1, 3), high=Number(1, 3))]

        def check(self, view):
            if self.low >= self.high:
                raise Refused("Go up.")

    assert [(each["low"], each["high"]) for each in every_ending(Pair)] == [(1, 2), (1, 3), (2, 3)]


def test_a_list_whose_length_can_vary_is_ended_by_done():
    class Team(Saying):
        seats: list[int]

        @classmethod
        def offer(cls, view):
            return [Form(seats=Seats(0, most=2))]

    assert {tuple(each["seats"]) for each in every_ending(Team)} == {(), (0,), (1,), (2,), (0, 1), (0, 2), (1, 2)}


def test_a_wide_number_and_a_text_get_a_few_choices():
    class Clue(Saying):
        word: str
        count: int

        @classmethod
        def offer(cls, view):
            return [Form(word=Text(20, suggest=["sea", "sky"]), count=Number(0, 1000))]

    said = {(each["word"], each["count"]) for each in every_ending(Clue)}
    assert said == {(word, count) for word in ("sea", "sky") for count in (0, 250, 500, 750, 1000)}


def test_several_forms_and_a_listed_action_of_one_type_are_all_reached():
    class Order(Saying):
        dish: str
        size: int = 1

        @classmethod
        def offer(cls, view):
            return [cls(dish="tea"), Form(dish="soup", size=OneOf([1, 2])), Form(dish="pie", size=OneOf([3]))]

    said = sorted((each["dish"], each["size"]) for each in every_ending(Order))
    assert said == [("pie", 3), ("soup", 1), ("soup", 2), ("tea", 1)]


def test_declared_fields_are_numbered_whole_whatever_practice_shows():
    class Point(Saying):
        way: Literal["up", "down"]
        far: int = Field(ge=1, le=2)
        twice: bool = False

        @classmethod
        def offer(cls, view):
            return [cls(way="down", far=2)]

    names = pettingzoo.make(game_of(Point)).action_names
    assert (len(names), names[0]) == (8, '{"type":"point","far":1,"twice":false,"way":"up"}')


def rare(count):
    class Rare(Saying):
        word: str

        @classmethod
        def offer(cls, view):
            return (
                [cls(word=f"rare {n}") for n in range(count)]
                if set(view.rolled("cup")) == {100} and view["said"] == 100
                else [cls(word="usual")]
            )

    def setup(table):
        table.roll("cup", 100)
        table.set("said", table.rolled("cup")[0])
        table.roll("cup", 100)

    return openspiel.load(game_of(Rare, setup)).new_initial_state().child(99).child(99)


def test_actions_that_practice_never_showed_take_spare_numbers_while_there_are_any():
    state = rare(2)
    assert list(map(state.action_to_string, state.legal_actions())) == ["other action 1", "other action 2"]
    with pytest.raises(NotExpressible, match=r"'word': 'rare 8'.* has no number.*Literal"):
        rare(9).legal_actions()


def test_a_die_with_too_many_sides_is_refused_where_chance_is_explicit():
    game = game_of(Saying, lambda table: table.roll("cup", 1000))
    with pytest.raises(NotExpressible, match="up to 100 sides, and this one has 1000"):
        openspiel.load(game)
    (env := pettingzoo.make(game)).reset()
    assert 1 <= env.last()[0]["observation"][env.observation_names.index("cup[0] state.value")] <= 1000
    assert np.flatnonzero(env.last()[0]["action_mask"]).tolist() == [0]


def test_a_form_whose_picks_would_read_like_anothers_is_reached_by_its_samples():
    class Aim(Saying):
        card: str
        target: int | None = None

        @classmethod
        def offer(cls, view):
            return [Form(card=OneOf("ab")), Form(card=OneOf("ab"), target=OneOf([1, 2]))]

    class Bid(Saying):
        chips: int

        @classmethod
        def offer(cls, view):
            return [Form(chips=Number(1, 200)), Form(chips=Number(1000, 2000))]

    assert len({(each["card"], each["target"]) for each in every_ending(Aim)}) == 6
    assert {each["chips"] for each in every_ending(Bid)} >= {1, 200, 1000, 2000}


def test_rules_may_use_up_a_list_of_their_action():
    class Count(Action):
        numbers: list[int]

        @classmethod
        def offer(cls, view):
            return [cls(numbers=[1, 2])]

        def resolve(self, table, seat):
            while self.numbers:
                table.set("said", self.numbers.pop())
            table.end()

    env, sent = Env(game_of(Count)), {"type": "count", "numbers": [1, 2]}
    for action in (None, sent):
        clone = env.clone()
        clone.step(action or clone.legal(0)[0])
        assert all(text in clone.information_state(0) for text in ('"value":1', '"numbers":[1,2]'))
    assert env.legal(0) == [sent]


def test_a_cached_property_of_an_action_is_no_field():
    class Pick(Saying):
        word: str

        @cached_property
        def length(self):
            return len(self.word)

        @classmethod
        def offer(cls, view):
            return [pick for pick in (cls(word=""), cls(word="sea")) if pick.length]

    assert Env(game_of(Pick)).legal(0) == [{"type": "pick", "word": "sea"}]


def test_remembered_cards_leave_enough_of_a_deck_for_the_backs_in_sight():
    def setup(table):
        table.move_all(BOX).to("deck")
        table.shuffle("deck")
        table.show("deck", to=[0])
        table.move("deck", ["A", "B"]).face_down().to("row")
        table.enter("say")
        table.ask(0)

    stacks = [Stack("deck", everyone="count"), Stack("row", everyone="order")]
    game = replace(game_of(Saying), decks=[Deck("d", list("AAB")), Deck("e", ["A"])], stacks=stacks, setup=setup)
    for seed in range(20):
        env = Env(game, seed=seed)
        assert env.resample(0, Random(seed)).view(0).cards("row") == env.view(0).cards("row")
