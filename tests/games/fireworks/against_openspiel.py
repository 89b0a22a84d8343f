"""Plays the same games of Fireworks here and in OpenSpiel's Hanabi, and compares them at every step."""

from collections import Counter
from random import Random

import pyspiel

from facedown.games.fireworks import fireworks
from facedown.kit.testing import Position

COLOURS, NUMBERS = "RYGWB", "12345"


def at_random(position, seat, legal, random):
    return random.choice(legal)


def as_easy(position, seat, legal, random):
    action = fireworks.bots["easy"](position.turn(seat))
    return {"type": type(action).__name__.lower(), **action.model_dump()}


def without_misfires(position, seat, legal, random):
    """Looks at its own cards to avoid burning a fuse, and is otherwise random. So it gets to the end of the deck."""
    table = position.table
    fitting = [int(card[1]) == table.count(f"firework.{card[0]}") + 1 for card in table.faces(f"hand.{seat}")]
    return random.choice([action for action in legal if action["type"] != "play" or fitting[action["at"]]])


PLAYERS = [as_easy, without_misfires, as_easy, at_random, without_misfires]


def their_name(action, seat, seats):
    if action["type"] != "hint":
        return f"({action['type'].title()} {action['at']})"
    kind = "color" if action["about"] in COLOURS else "rank"
    return f"(Reveal player +{(action['seat'] - seat) % seats} {kind} {action['about']})"


def deal(theirs, cards):
    for card in cards:
        assert theirs.is_chance_node()
        theirs.apply_action_with_legality_check(theirs.string_to_action(f"(Deal {card})"))
    assert not theirs.is_chance_node()


def knowledge(marks):
    """Writes a card's marks as OpenSpiel does: what it was said to be, then all that it can still be."""
    said, possible = "", ""
    for kind in (COLOURS, NUMBERS):
        known = [each for each in kind if each in marks.get("is", [])]
        said += "".join(known) or "X"
        possible += "".join(known or [each for each in kind if each not in marks.get("not", [])])
    return f"{said}|{possible}"


def as_they_print(table):
    hands = "-----\n".join(
        "".join(
            f"{card} || {knowledge(table.marks(f'hand.{seat}', at))}\n"
            for at, card in enumerate(table.faces(f"hand.{seat}"))
        )
        for seat in table.seats
    )
    heights = "".join(f"{colour}{table.count(f'firework.{colour}')} " for colour in COLOURS)
    return (
        f"Life tokens: {table['fuses']}\nInfo tokens: {table['hints']}\nFireworks: {heights}\n"
        f"Hands:\n{hands}"
        f"Deck size: {table.count('deck')}\nDiscards:{''.join(f' {card}' for card in table.faces('discards'))}"
    )


def compare_game(number, seed, counts):
    seats, player, random = 2 + number % 4, PLAYERS[number % len(PLAYERS)], Random(seed)
    position = Position(fireworks, seats=seats, seed=seed)
    theirs = pyspiel.load_game("hanabi", {"players": seats}).new_initial_state()
    deal(theirs, [card for seat in range(seats) for card in position.table.faces(f"hand.{seat}")])
    while not theirs.is_terminal():
        seat, deck = theirs.current_player(), position.table.faces("deck")
        snapshot = position.snapshot(seat)
        assert snapshot["active"] == [seat]
        their_actions = {theirs.action_to_string(action): action for action in theirs.legal_actions()}
        assert sorted(their_name(action, seat, seats) for action in snapshot["legal"]) == sorted(their_actions)
        action = player(position, seat, snapshot["legal"], random)
        position.act(action, seat)
        theirs.apply_action(their_actions[their_name(action, seat, seats)])
        deal(theirs, deck[position.table.count("deck") :])
        assert as_they_print(position.table) == str(theirs).replace("Cur player\n", "")
        assert bool(position.result) == theirs.is_terminal()
        counts["actions"] += 1
    score = theirs.returns()[0]
    assert position.result["scores"] == theirs.returns()
    assert position.result["winners"] == (list(range(seats)) if score == 25 else [])
    ending = "25 cards" if score == 25 else "the last round" if position.table["fuses"] else "the third fuse"
    counts.update([f"games at {seats} seats", f"games ended by {ending}"])


def compare(count, seed):
    counts = Counter()
    for number in range(count):
        try:
            compare_game(number, seed * count + number, counts)
        except Exception as error:
            error.add_note(f"In game {number} of seed {seed}.")
            raise
    return counts
