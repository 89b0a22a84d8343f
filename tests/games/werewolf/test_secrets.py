"""Whole streams of games that differ only in their secrets: updates, versions, times, timers, clocks and `active`."""

import re
from random import Random

import pytest
from pydantic_core import to_json

from facedown.games.werewolf import werewolf
from facedown.kit.sampling import sample_state
from facedown.kit.testing import Position
from tests.games.werewolf.village import Village, WatchedVillage

CLOCK = {"initial": 600, "increment": 5}


def test_at_night_a_seat_sees_only_itself_as_active_or_as_a_wolf_the_wolves():
    village = Village()
    assert [village.snapshot(viewer)["active"] for viewer in (0, 1, 2, 3, 4, None)] == [
        [0, 1],
        [0, 1],
        [2],
        [3],
        [],
        [],
    ]


@pytest.mark.parametrize(("seat", "kind", "told"), [(0, "bite", [0, 1]), (2, "inspect", [2]), (3, "protect", [3])])
def test_a_night_action_sends_nothing_to_anyone_else(seat, kind, told):
    village = Village(clock=CLOCK)
    others = [viewer for viewer in (*range(8), None) if viewer not in told]
    before = [village.snapshot(viewer) for viewer in others]
    village.do(seat, kind, 4)
    assert list(village.updates) == [f"seat.{each}" for each in told]
    assert [village.snapshot(viewer) for viewer in others] == before


def played(cast, random, **options):
    """Plays two days in which the same things happen in the open, and anything at all in secret.

    Nobody dies in the first night and seat 1 in the second. Seat 2 is condemned, and seat 3 resigns.
    """
    village = WatchedVillage(cast, **options)
    wolves = [seat for seat, letter in enumerate(cast) if letter == "w"]
    seer, doctor = cast.index("s"), cast.index("d")

    def night(actions):
        if random.random() < 0.6:
            actions.append((seer, "inspect", random.choice(village.targets(seer))))
        for action in random.sample(actions, len(actions)):
            village.wait(random.randrange(4))
            village.do(*action)
        village.time_up()

    saved = random.choice([seat for seat in village.targets(wolves[0]) if seat != 0])
    night(random.choice([[], [(wolves[0], "bite", saved), (doctor, "protect", saved)], [(doctor, "protect", saved)]]))
    village.act({"type": "resign"}, 3)
    village.send("depart", None, seat=2, seconds=300)
    for seat in village.living:
        village.send("act", None, seat=seat, action={"type": "vote", "seat": None if seat == 2 else 2})
    biting = random.sample(wolves, random.randint(1, 2))
    night([(wolf, "bite", 1) for wolf in biting] + [(doctor, "protect", 0)] * random.randint(0, 1))
    village.time_up()
    assert village.living == [0, 3, 4, 5, 6, 7] and village.table["day"] == 3
    return village.sent


@pytest.mark.parametrize("options", [{}, {"clock": CLOCK}], ids=["plain", "clocks"])
def test_villagers_and_the_public_are_sent_the_same_whoever_has_which_role_and_acts_when(options):
    random = Random(1)
    games = [played("vvvv" + "".join(random.sample("wwsd", 4)), random, **options) for _ in range(10)]
    for viewer in ("public", "seat.0", "seat.1", "seat.2", "seat.3"):
        assert len(games[0][viewer]) > 25
        assert all(to_json(game[viewer]) == to_json(games[0][viewer]) for game in games)
    assert len({to_json(game["seat.4"]) for game in games}) > 5


def same_for(viewers, *games):
    return all(to_json(game.sent[viewer]) == to_json(games[0].sent[viewer]) for game in games for viewer in viewers)


def after_a_night(cast, *actions, seed=0):
    village = WatchedVillage(cast, seed)
    village.night(*actions)
    village.day()
    return village


def test_the_wolves_cannot_tell_who_is_seer_or_doctor_nor_what_they_did():
    one = after_a_night("wwsdvvvv", (0, "bite", 7), (2, "inspect", 0), (3, "protect", 1))
    assert same_for(["seat.0", "seat.1"], one, after_a_night("wwvvdsvv", (0, "bite", 7)))


def test_the_seer_and_the_doctor_cannot_tell_who_else_is_awake():
    one = after_a_night("sdwwvvvv", (0, "inspect", 7), (1, "protect", 6), (2, "bite", 6))
    other = after_a_night("sdvvwwvv", (0, "inspect", 7), (1, "protect", 6))
    assert same_for(["seat.0", "seat.1", "seat.6"], one, other)


def test_nobody_else_can_tell_a_tie_from_an_agreement_and_no_wolf_sees_the_lot():
    tied = after_a_night("wwsdvvvv", (0, "bite", 6), (1, "bite", 7))
    [dead] = {6, 7} - set(tied.living)
    agreed = after_a_night("wwsdvvvv", (0, "bite", dead), (1, "bite", dead))
    assert same_for(["public", *(f"seat.{seat}" for seat in range(2, 8))], tied, agreed)
    assert b"rolled" not in to_json(tied.sent) and b"rolled" in to_json(tied.records)


def test_the_real_deal_looks_the_same_to_the_public_whatever_it_gives():
    deals = [Position(werewolf, seats=12, seed=seed) for seed in range(5)]
    assert len({tuple(deal.table.members("wolves")) for deal in deals}) == 5
    assert len({re.sub(rb'"id":"\w{12}"', b"", to_json(deal.updates["public"])) for deal in deals}) == 1


@pytest.mark.parametrize("viewer", [0, 2, 4], ids=["wolf", "seer", "villager"])
def test_every_guessed_world_has_the_dealt_roles_and_agrees_with_what_the_seat_has_seen(viewer):
    village = Village()
    village.night((0, "bite", 7), (2, "inspect", 1))
    casts = set()
    for seed in range(25):
        world = sample_state(werewolf, village.view(viewer), Random(seed))
        cast = "".join(world.stacks[f"role.{seat}"].slots[0].face[0] for seat in range(8))
        assert sorted(cast) == sorted("wwsdvvvv") and re.fullmatch(village.roles_seen(viewer).replace("?", "."), cast)
        assert [world.vars[f"wolves.{seat}"] for seat in range(8)] == [letter == "w" for letter in cast]
        casts.add(cast)
    assert len(casts) > 5
