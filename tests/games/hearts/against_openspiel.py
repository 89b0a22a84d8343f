"""Plays the same deals of Hearts here and in OpenSpiel, whose game is one deal, and compares them at every step."""

from collections import Counter
from random import Random

import pyspiel

from facedown.games.hearts import hearts, start_play
from facedown.kit import PLAYING_CARDS, rank
from facedown.kit.testing import Position

SEATS = range(4)
DIRECTIONS = ["Left", "Right", "Across", "No Pass"]
TARGETS = [0, 30, 60, 100]
THEIR_GAME = pyspiel.load_game("hearts", {"qs_breaks_hearts": False})
THEIR_CARDS = sorted(PLAYING_CARDS.faces, key=lambda card: (rank(card), card[-1]))
"""Our faces, in the order of OpenSpiel's action numbers."""


def at_random(position, seat, random):
    if position.table.phase == "pass":
        return {"type": "pass", "cards": random.sample(position.table.faces(f"hand.{seat}"), 3)}
    return random.choice(position.snapshot(seat)["legal"])


def as_easy(position, seat, random):
    action = hearts.bots["easy"](position.turn(seat))
    return {"type": position.table.phase, **action.model_dump()}


def greedily(position, seat, random):
    """Tries to take every trick. Against players who duck, that often shoots the moon."""
    if position.table.phase == "pass":
        return {"type": "pass", "cards": sorted(position.table.faces(f"hand.{seat}"), key=rank)[:3]}
    return max(position.snapshot(seat)["legal"], key=lambda action: rank(action["card"]))


def lopsided(seed, target):
    """Starts at a fourth deal in which one seat holds hardly anything but points, as shuffles almost never arrange."""
    random = Random(seed)
    costly = [card for card in PLAYING_CARDS.faces if card[-1] == "H" or card == "QS"]
    hand = random.sample(costly, random.choice([11, 12, 13, 13]))
    rest = [card for card in PLAYING_CARDS.faces if card not in hand]
    cards = hand + random.sample(rest, len(rest))
    hands = {f"hand.{(seed + seat) % 4}": cards[13 * seat : 13 * seat + 13] for seat in SEATS}
    return Position(hearts, hands, variables={"deal": 4}, arrange=start_play, options={"target": target}, seed=seed)


def their_deal(table, direction):
    theirs = THEIR_GAME.new_initial_state()
    theirs.apply_action(theirs.string_to_action(direction))
    for round_of_cards in zip(*(table.faces(f"hand.{seat}") for seat in SEATS), strict=True):
        for card in round_of_cards:
            theirs.apply_action_with_legality_check(THEIR_CARDS.index(card))
    return theirs


def their_choices(theirs):
    return sorted(THEIR_CARDS[action] for action in theirs.legal_actions())


def compare_pass(position, theirs, players, random):
    # OpenSpiel's players pass in turn, and one card at a time.
    for seat in SEATS:
        snapshot = position.snapshot(seat)
        assert (snapshot["active"], theirs.current_player()) == (list(SEATS[seat:]), seat)
        [form] = snapshot["forms"]
        field = form["fields"]["cards"]
        assert (sorted(field["choices"]), field["min"], field["max"]) == (their_choices(theirs), 3, 3)
        action = players[seat](position, seat, random)
        position.act(action, seat)
        for card in action["cards"]:
            theirs.apply_action_with_legality_check(THEIR_CARDS.index(card))


def compare_table(table, theirs):
    state = theirs.to_dict()
    for seat in SEATS:
        assert sorted(table.faces(f"hand.{seat}")) == sorted(card.replace("T", "10") for card in state["hands"][seat])
    last = state["tricks"][-1] if state["tricks"] else []
    on_table = {"NESW".index(name): card.replace("T", "10") for name, card in last if len(last) < 4}
    assert {seat: card for seat in SEATS for card in table.faces(f"trick.{seat}")} == on_table
    assert [table[f"taken.{seat}"] for seat in SEATS] == state["points"]
    assert table["hearts_broken"] == state["hearts_broken"]


def compare_play(position, theirs, players, random, counts):
    while not theirs.is_terminal():
        seat, table = theirs.current_player(), position.table
        snapshot = position.snapshot(seat)
        assert snapshot["active"] == [seat]
        choices = sorted(action["card"] for action in snapshot["legal"])
        assert choices == their_choices(theirs)
        compare_table(table, theirs)
        action = players[seat](position, seat, random)
        card, is_lead = action["card"], not any(table.count(f"trick.{each}") for each in SEATS)
        counts["hearts led unbroken, for want of another card"] += (
            is_lead and card[-1] == "H" and not table["hearts_broken"]
        )
        counts["points on a first trick, for want of another card"] += table.count(f"hand.{seat}") == 13 and (
            card[-1] == "H" or card == "QS"
        )
        counts["cards played"] += 1
        position.act(action, seat)
        theirs.apply_action_with_legality_check(THEIR_CARDS.index(card))


def compare_game(number, seed, counts):
    random, target, is_lopsided = Random(seed), TARGETS[number % 4], number % 5 == 4
    position = lopsided(seed, target) if is_lopsided else Position(hearts, options={"target": target}, seed=seed)
    deals, totals = 3 * is_lopsided, [0] * 4
    while not position.result:
        direction = DIRECTIONS[deals % 4]
        theirs = their_deal(position.table, direction)
        players = random.choice([[at_random] * 4, random.sample([greedily, as_easy, as_easy, as_easy], 4)])
        if direction != "No Pass":
            compare_pass(position, theirs, players, random)
        compare_play(position, theirs, players, random, counts)
        # OpenSpiel returns the points that a player has avoided.
        costs = [26 - each for each in theirs.returns()]
        totals = [total + cost for total, cost in zip(totals, costs, strict=True)]
        assert [position.table[f"points.{seat}"] for seat in SEATS] == totals
        assert bool(position.result) == (max(totals) >= target)
        deals += 1
        counts.update(["deals", f"deals with the direction {direction}"])
        counts["moons shot"] += sum(costs) == 78
    assert position.result["scores"] == totals
    assert position.result["winners"] == [seat for seat in SEATS if totals[seat] == min(totals)]


def compare(count, seed):
    counts = Counter()
    for number in range(count):
        try:
            compare_game(number, seed * count + number, counts)
        except Exception as error:
            error.add_note(f"In game {number} of seed {seed}.")
            raise
    return counts
