from dataclasses import replace
from itertools import count
from random import Random

import pytest

from facedown.games.catalog import installed_games
from facedown.games.hearts import hearts
from facedown.kit import Action, Cards, Deck, Form, Game, Phase, Stack, Text, Variable
from facedown.kit.bots import practice as practice_module
from facedown.kit.bots.features import Describer
from facedown.kit.bots.playout import Playout
from facedown.kit.bots.practice import practice_for
from facedown.kit.bots.search import search
from facedown.kit.bots.thinking import Budget, ask_bot
from facedown.kit.play.simulation import Setting
from facedown.kit.testing import Position
from tests.games.hearts.deals import ending, play
from tests.kit.bots.picking import picking, points

TURNS = 20


@pytest.fixture(autouse=True)
def short_practice(monkeypatch):
    monkeypatch.setattr(practice_module, "FEWEST_STEPS", 200)
    monkeypatch.setattr(practice_module, "MOST_STEPS", 2000)


def practice_of(game):
    return practice_for(game, min(game.seats), game.options().model_dump_json())


def practised(game):
    practice = practice_of(game)
    while not practice.is_finished:
        practice.step()
    return practice


def timed(position, ticks, seed=0):
    """Returns a turn for seat 0 whose time is up once it has looked at the clock so often."""
    return position.turn_within(Budget(seconds=ticks, clock=count().__next__), 0, Random(seed))


def saving(**changes):
    """Each seat saves up its picks, and they become its score only at the end, beyond a playout's horizon."""

    def resolve(table, seat, number):
        table.set(f"saved.{seat}", table[f"saved.{seat}"] + number)
        table.set("turns", table["turns"] + 1)
        if table["turns"] < 2 * TURNS:
            return table.ask(1 - seat)
        for each in table.seats:
            table.set(f"points.{each}", table[f"saved.{each}"])
        return table.end()

    variables = [Variable(name, 0, per_seat=True, seen_by="everyone") for name in ("points", "saved")]
    return picking(resolve, scores=points, variables=[*variables, Variable("turns", 0, seen_by="everyone")], **changes)


@pytest.mark.parametrize(("lowest_wins", "best"), [(False, 3), (True, 0)])
def test_with_no_easy_it_learns_which_actions_pay(lowest_wins, best):
    game = saving(lowest_wins=lowest_wins)
    turn = Position(game).turn(0)
    assert practised(game).ranked(turn.view, turn.legal)[0].number == best


def test_a_forecast_shows_it_a_gain_that_lies_beyond_its_horizon():
    game = saving(bots={"easy": lambda turn: turn.legal[turn.random.randrange(3)]})
    position = Position(game)
    assert search(game, position.turn(0, playouts=60)).number != 3
    assert practised(game).has_forecasts
    assert {search(game, timed(position, 400, seed)).number for seed in range(3)} == {3}


def test_only_a_timed_search_practises_or_uses_practice():
    game = saving()
    position = Position(game)
    before = [search(game, position.turn(0, 8, seed)) for seed in range(4)]
    assert practice_of(game).steps == 0
    search(game, timed(position, 300))
    assert 100 < practice_of(game).steps <= 150
    practised(game)
    assert [search(game, position.turn(0, 8, seed)) for seed in range(4)] == before


def test_practice_ends_early_where_easy_plays_and_rounds_are_short():
    game = picking(lambda table, seat, number: table.end(), scores=points, bots={"easy": lambda turn: turn.legal[0]})
    practice = practised(game)
    assert (practice.steps, practice.has_forecasts, practice.has_preferences) == (200, False, False)


def test_rules_that_raise_teach_nothing_and_stop_no_search():
    game = picking(lambda table, seat, number: 1 / 0, scores=points)
    assert not practised(game).has_preferences
    turn = timed(Position(game), 20)
    assert search(game, turn) in turn.legal


def test_it_fills_in_a_form_better_than_any_sample():
    class Keep(Action):
        cards: list[str]

        @classmethod
        def offer(cls, view):
            return [Form(cards=Cards("hand.0", 2))]

        def resolve(self, table, seat):
            table.set("points.0", sum(int(card[1:]) for card in self.cards))
            table.end()

    def setup(table):
        table.shuffle("box")
        table.move_all("box").to("hand.0")
        table.enter("play")
        table.ask(0)

    game = Game(
        kind="keeping",
        title="Keeping",
        seats=[2],
        decks=[Deck("cards", [f"n{number}" for number in range(12)])],
        stacks=[Stack("hand", per_seat=True, owner="faces", everyone="count")],
        variables=[Variable("points", 0, per_seat=True, seen_by="everyone")],
        setup=setup,
        phases=[Phase("play", [Keep])],
        scores=points,
        max_steps=2,
    )
    for _ in range(250):
        practice_of(game).step()
    turn = timed(Position(game), 600)
    assert {"n10", "n11"} not in [set(action.cards) for action in turn.legal]
    assert set(ask_bot(lambda turn: search(game, turn), turn).cards) == {"n10", "n11"}


def test_it_says_only_the_texts_that_the_game_suggests():
    class Say(Action):
        words: str

        @classmethod
        def offer(cls, view):
            return [Form(words=Text(40, suggest=["a", "bb"]))]

        def resolve(self, table, seat):
            table.set("points.0", len(self.words))
            table.end()

    game = picking(print, scores=points, phases=[Phase("play", [Say])])
    assert practised(game).has_preferences
    assert search(game, timed(Position(game), 400)).words == "bb"


def test_a_card_is_described_by_how_it_compares_with_the_open_cards():
    turn = play(ending("10C 2D 3D", "2C KC 4H", "4D 5D 6D", "7D 8D 9D"), "10C").turn(1)
    under, over = map(dict, Describer(Setting.checked(hearts, 4, {})).actions(turn.view, turn.legal))
    assert (under["Play under", "on", "10C"], under["Play under", "height by suit", "C"]) == (1, -1)
    assert over["Play over", "length", 2] == 1


@pytest.mark.parametrize("kind", sorted(installed_games()))
def test_any_game_can_be_described(kind):
    game = replace(installed_games()[kind], bots={})
    setting = Setting.checked(game, min(game.seats), {"size": 5} if kind == "phantom_go" else {})
    playout, describer = Playout.from_the_start(game, setting.seats, setting.options, 0), Describer(setting)
    for _ in range(12):
        for seat in playout.state.active[:1]:
            legal = playout.now.offers(seat).actions
            described = [describer.position(playout.state, seat), *describer.actions(playout.now.view(seat), legal)]
            assert len(described) == 1 + len(legal) and all(map(dict, described))
        if not playout.result:
            playout.step()
