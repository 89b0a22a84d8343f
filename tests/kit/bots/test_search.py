from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import count
from random import Random

import pytest

from facedown.games.catalog import installed_games
from facedown.games.goofspiel import Bid, goofspiel
from facedown.games.war import war
from facedown.kit import Stack, Variable
from facedown.kit.battery.state_laws import check_components
from facedown.kit.bots.memory import recall
from facedown.kit.bots.playout import Playout
from facedown.kit.bots.search import search
from facedown.kit.bots.thinking import Budget, bot_for, play_at_random
from facedown.kit.core.masker import mask_state
from facedown.kit.rules.actions import dump_action
from facedown.kit.sampling import sample_state
from facedown.kit.testing import Position
from facedown.kit.testing.arena import Entrant, play
from tests.golden.record import GAMES
from tests.kit.battery.battery_games import fiddling, hiding, shedding
from tests.kit.bots.picking import picking, picks, points

DICE, ZING = GAMES["liars_dice"], installed_games()["zing"]
SHORT = {"hearts": {"target": 0}, "phantom_go": {"size": 5}, "zing": {"target": 0}}
EVERY_GAME = {**installed_games(), **{game.kind: game for game in (DICE, fiddling, hiding, shedding())}}


def generic(game):
    return partial(search, game)


def test_every_game_has_three_levels_and_its_own_bots_come_first():
    assert war.description()["bots"] == ["random", "easy", "strong"]
    assert bot_for(war, "easy") is play_at_random
    assert bot_for(replace(war, bots={"strong": print}), "strong") is print


@pytest.mark.parametrize("kind", sorted(EVERY_GAME))
def test_a_playout_follows_the_real_rules(kind):
    game, random = EVERY_GAME[kind], Random(0)
    position = Position(game, options=SHORT.get(kind))
    match = position.match
    while not position.result and match.state.steps < 40:
        playout = Playout(game, match.state, match.history.layout, match.options, 0)
        playout.now.seed = match._seed
        if position.only_waits:
            playout.step()
            position.time_up()
        else:
            seat = random.choice(match.state.active or [None])
            action = random.choice(match.offered(seat))
            playout.take(action, -1 if seat is None else seat)
            position.send("act", None, seat=seat, action=dump_action(action))
        table, real = playout.table(), position.table
        assert (playout.state.vars, table.active) == (match.state.vars, real.active)
        assert {**(playout.result or {}), "ended_at": None} == {**(position.result or {}), "ended_at": None}
        assert all(table.faces(name) == real.faces(name) for name in match.state.stacks)


@pytest.mark.parametrize("kind", sorted(EVERY_GAME))
def test_it_takes_a_legal_action_in_any_game_and_the_same_one_again(kind):
    game = EVERY_GAME[kind]
    position, bot = Position(game, seats=max(game.seats), options=SHORT.get(kind)), generic(game)
    while len(position.records) < 9 or not position.match.state.active:
        position.step()
    seat = position.match.state.active[0]
    action = bot(position.turn(seat, 3))
    assert action == bot(position.turn(seat, 3))
    assert action in position.match.offered(seat)


def test_a_forced_action_takes_no_thought():
    turn = replace(Position(war).turn(0), view=None, random=None)
    assert bot_for(war, "strong")(turn) is turn.legal[0]


def test_it_finds_the_win_with_no_scores_and_no_easy():
    assert picks(picking(lambda table, seat, number: table.end(winners=[int(number != 2)]))) == {2}


@pytest.mark.parametrize(("sign", "best"), [(1, 3), (-1, 0)])
def test_it_learns_whether_high_or_low_scores_win(sign, best):
    def resolve(table, seat, number):
        table.set(f"points.{seat}", table[f"points.{seat}"] + number)
        if table._state.steps == 60:
            return table.end(ranks=[sign * each for each in points(table)])
        return table.ask(1 - seat)

    assert picks(picking(resolve, scores=points), 12) == {best}


def test_it_plays_for_its_team():
    def resolve(table, seat, number):
        table.set(f"points.{[1, 3, 2, 1][number]}", 1)
        table.end()

    assert picks(picking(resolve, scores=points, seats=[4], teams=2)) == {2}


def test_it_stays_with_easy_unless_something_is_better():
    easy = {"easy": lambda turn: turn.legal[1]}
    assert picks(picking(lambda table, seat, number: table.end(), bots=easy)) == {1}
    assert picks(picking(lambda table, seat, number: table.end(winners=[int(number != 2)]), bots=easy)) == {2}


@pytest.mark.parametrize(("odds", "expected"), [([0, 1], {2}), ([0], {1})])
def test_worlds_in_which_the_rules_raise_are_skipped(odds, expected):
    game = picking(
        lambda table, seat, number: table.end(winners=[int(number != 2) // table["secret"]]),
        variables=[Variable("secret", 1, seen_by=[])],
        imagine=lambda view, random: {"secret": random.choice(odds)},
        bots={"easy": lambda turn: turn.legal[1]},
    )
    assert picks(game) == expected


def test_it_stops_in_the_middle_of_a_playout_when_its_time_is_up():
    steps, ticks = [], count()

    def resolve(table, seat, number):
        steps.append(number)
        table.ask(1 - seat)

    game = picking(resolve)
    turn = Position(game).turn_within(Budget(seconds=5, clock=lambda: next(ticks)), 0, Random(0))
    assert bot_for(game, "strong")(turn) in turn.legal
    assert len(steps) == 5


def test_a_secret_bid_does_not_change_its_own():
    chosen, bot = [], generic(goofspiel)
    for card in ("AS", "KS"):
        position = Position(goofspiel)
        position.act(Bid(card=card), 0)
        chosen.append([bot(position.turn(1, 40, seed)) for seed in range(2)])
    assert chosen[0] == chosen[1]


def test_the_dice_under_another_cup_do_not_change_its_action():
    chosen = []
    for theirs in ([6] * 5, [1] * 5):
        position = Position(DICE, rolled={"cup.0": theirs, "cup.1": [1, 2, 3, 6, 6]})
        position.act({"type": "bid", "quantity": 3, "face": 6})
        chosen.append([generic(DICE)(position.turn(1, 60, seed)) for seed in range(2)])
    assert chosen[0] == chosen[1]


def test_it_beats_easy_at_liars_dice():
    entrants = [Entrant(level, bot_for(DICE, level)) for level in ("strong", "easy")]
    assert [play(DICE, entrants, number, {}, Budget(playouts=150)) for number in range(2)] == [[0], [0]]


def test_with_no_easy_to_imitate_it_still_expects_a_wild_bid_to_be_called():
    game = replace(DICE, bots={})
    position = Position(game, rolled={"cup.0": [1, 2, 3, 4, 5]})
    assert max(generic(game)(position.turn(0, 250, seed)).quantity for seed in range(3)) <= 3


def remembered(position, seat, seed=0):
    turn = position.turn(seat)
    return sample_state(position.match.game, turn.view, Random(seed))


def test_it_remembers_the_cards_that_were_taken():
    position = Position(ZING, options={"target": 0})
    for _ in range(40):
        position.step()
    world = remembered(position, 0)
    for name in ("won.0", "won.1"):
        assert sorted(card.face for card in world.stacks[name].slots) == sorted(position.table.faces(name)) != []


def test_it_follows_a_card_whose_back_it_sees_until_a_shuffle():
    def hide(table, seat, card):
        table.move("pile").to("backs")
        if table.count("backs") == 6:
            table.shuffle("backs")

    position = Position(shedding(hide, stacks=[*shedding().stacks, Stack("backs", everyone="order")]))
    for played, orders in ((5, 1), (1, 3)):
        for _ in range(played):
            position.step()
        guesses = {tuple(card.face for card in remembered(position, 0, n).stacks["backs"].slots) for n in range(3)}
        assert len(guesses) == orders
        assert all(sorted(guess) == sorted(position.table.faces("backs")) for guess in guesses)


@pytest.mark.parametrize("seed", range(4))
def test_what_it_remembers_is_true_wherever_its_history_starts(seed):
    position = Position(fiddling, seed=seed)
    layout = position.match.history.layout
    while not position.result:
        position.step()
        state, history = position.match.state, position.turn(0).history
        sizes = {name: pile.size for name, pile in state.stacks.items()}
        for memory in (recall(history, sizes), recall(history[len(history) // 2 :], sizes)):
            for name, held in memory.by_stack.items():
                cards = [card for card in state.stacks[name].slots if card]
                gone = held - Counter((card.deck, card.face) for card in cards)
                assert gone.total() <= len(memory.departures[name])
                assert all(any(card in each.candidates for each in memory.departures[name]) for card in gone)
                assert all(memory.by_id[c.id] == (c.deck, c.face) for c in cards if c.id in memory.by_id)
        world = remembered(position, 0)
        check_components(world, layout)
        assert mask_state(world, layout, "seat.0").table() == position.snapshot(0)["table"]
