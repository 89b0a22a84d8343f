from collections import Counter

import pytest

from facedown.games.werewolf import day_prompt, werewolf
from facedown.kit import Refused
from facedown.kit.testing import Position
from facedown.protocol.moments import seconds_between
from tests.games.werewolf.village import EIGHT, FIVE, TWELVE, Village


@pytest.mark.parametrize(("seats", "wolves"), [(5, 1), (6, 1), (7, 2), (8, 2), (9, 2), (10, 2), (11, 2), (12, 3)])
def test_the_roles_follow_the_number_of_seats(seats, wolves):
    table, doctors = Position(werewolf, seats=seats).table, int(seats >= 6)
    dealt = Counter(face for seat in table.seats for face in table.faces(f"role.{seat}"))
    assert dealt == Counter(wolf=wolves, seer=1, doctor=doctors, villager=seats - wolves - 1 - doctors)
    assert {table.count(f"role.{seat}") for seat in table.seats} == {1}


@pytest.mark.parametrize("seats", [4, 13])
def test_it_is_for_five_to_twelve(seats):
    with pytest.raises(Refused, match=r"is for 5, .* or 12 players"):
        Position(werewolf, seats=seats)


def test_any_seat_may_be_dealt_the_wolf():
    assert {Position(werewolf, seed=seed).table.members("wolves")[0] for seed in range(30)} == set(range(5))


def test_everyone_sees_their_own_role_and_wolves_see_each_other():
    village = Village()
    seen = [village.roles_seen(viewer) for viewer in (0, 1, 2, 3, 4, None)]
    assert seen == ["ww??????", "ww??????", "??s?????", "???d????", "????v???", "????????"]


def test_it_starts_with_the_night_before_day_one_and_the_day_grows_at_nightfall():
    village, moments = Village(), []
    for step in (village.night, village.day, village.night, village.day):
        public = village.snapshot(None)
        moments.append((public["phase"], public["table"]["vars"]["day"]))
        step()
    assert moments == [("night", 1), ("day", 1), ("night", 2), ("day", 2)]


@pytest.mark.parametrize(("option", "default", "most"), [("night_seconds", 30, 300), ("day_seconds", 180, 1800)])
def test_the_options_have_their_defaults_and_ranges(option, default, most):
    assert Village().snapshot(None)["options"][option] == default
    for seconds in (1, most):
        assert Village(**{option: seconds}).snapshot(None)["options"][option] == seconds
    for seconds in (0, 0.5, most + 1, "30", None):
        with pytest.raises(Refused, match="In the options: “Seconds"):
            Village(**{option: seconds})


def test_the_night_runs_its_time_however_soon_everyone_has_acted():
    village = Village(FIVE, night_seconds=45)
    start = village.snapshot(None)
    village.do(0, "bite", 2)
    village.do(1, "inspect", 2)
    [timer] = village.snapshot(0)["timers"]
    assert (village.table.phase, village.table.active, village.living) == ("night", (), [0, 1, 2, 3, 4])
    assert seconds_between(start["updated_at"], timer["ends_at"]) == 45


def test_each_role_is_offered_its_own_targets():
    village = Village()
    assert [{action["type"] for action in village.snapshot(seat)["legal"]} for seat in range(5)] == [
        *[{"bite"}] * 2,
        {"inspect"},
        {"protect"},
        set(),
    ]
    assert village.targets(0) == [2, 3, 4, 5, 6, 7]
    assert village.targets(2) == [0, 1, 3, 4, 5, 6, 7]
    assert village.targets(3) == [0, 1, 2, 3, 4, 5, 6, 7]


def test_the_dead_are_neither_asked_nor_offered():
    village = Village(TWELVE)
    village.night((0, "bite", 3))
    village.condemn(0)
    assert village.table.active == (1, 2, 4)
    assert village.targets(1) == [4, 5, 6, 7, 8, 9, 10, 11]
    assert village.targets(4) == [1, 2, 4, 5, 6, 7, 8, 9, 10, 11]


def test_a_seer_who_has_inspected_everyone_is_not_asked():
    village = Village(FIVE)
    for target in (0, 2, 3, 4):
        village.night((1, "inspect", target))
        village.day()
    assert (village.table.active, village.roles_seen(1)) == ((0,), FIVE)


def test_the_seer_sees_a_role_at_once_and_from_then_on():
    village = Village()
    village.do(2, "inspect", 1)
    assert village.told(2) == {"inspect": {"target": 1, "role": "wolf"}}
    assert village.roles_seen(2) == "?ws?????"
    village.night()
    village.day()
    assert village.roles_seen(2) == "?ws?????"
    assert 1 not in village.targets(2)


def test_wolves_see_each_others_choices_at_once():
    village = Village()
    village.do(0, "bite", 5)
    assert village.told(1) == {"bite": {"seat": 0, "target": 5}}
    assert (village.view(1)["bites.0"], village.snapshot(1)["active"]) == (5, [1])


def test_the_most_chosen_dies_at_dawn_and_the_role_is_shown_to_all():
    village = Village(TWELVE)
    village.night((0, "bite", 7), (1, "bite", 3), (2, "bite", 3))
    assert village.told(None) == {"dawn": {"value": 3}, "bitten": {"seat": 3, "role": "seer"}}
    assert 3 not in village.living and len(village.living) == 11
    assert village.roles_seen(None) == "???s????????"


def test_one_who_is_late_at_night_does_nothing_and_no_choice_lasts_into_the_next_night():
    village = Village()
    village.night((0, "bite", 4), (3, "protect", 4))
    village.day()
    village.night()
    assert (len(village.living), village.roles_seen(2)) == (8, "??s?????")
    village.day()
    village.night((1, "bite", 4))
    assert 4 not in village.living


def test_chance_breaks_a_tie_among_the_bitten():
    dead = Counter()
    for seed in range(30):
        village = Village(seed=seed)
        village.night((0, "bite", 4), (1, "bite", 6))
        dead.update(set(range(8)) - set(village.living))
    assert dead.keys() == {4, 6} and dead.total() == 30 and min(dead.values()) >= 8


def test_protecting_the_one_whom_chance_picks_does_not_kill_the_other():
    dead = set()
    for seed in range(12):
        village = Village(seed=seed)
        village.night((0, "bite", 4), (1, "bite", 6), (3, "protect", 4))
        dead.add(village.told(None)["dawn"]["value"])
    assert dead == {None, 6}


@pytest.mark.parametrize(("bitten", "protected", "dead"), [(4, 4, None), (3, 3, None), (4, 5, 4), (3, 4, 3)])
def test_the_protected_seat_does_not_die_tonight(bitten, protected, dead):
    village = Village()
    village.night((0, "bite", bitten), (3, "protect", protected))
    assert village.living == [seat for seat in range(8) if seat != dead]


@pytest.mark.parametrize("between", [[], [(3, "protect", 5)]])
def test_a_seat_can_be_protected_again_after_one_night(between):
    village = Village()
    village.night((3, "protect", 4))
    village.day()
    assert 4 not in village.targets(3)
    village.night(*between)
    village.day()
    assert 4 in village.targets(3)


def second_night():
    """Seat 7 is dead. Last night the seer inspected seat 4, and the doctor protected seat 5."""
    village = Village()
    village.night((0, "bite", 7), (2, "inspect", 4), (3, "protect", 5))
    village.day()
    return village


def assert_refused(village, seat, action, message):
    before = len(village.records), village.match.state.copy()
    with pytest.raises(Refused, match=message):
        village.act(action, seat)
    assert (len(village.records), village.match.state) == before


@pytest.mark.parametrize(
    ("seat", "kind", "target", "message"),
    [
        (0, "bite", 1, "cannot bite a wolf"),
        (0, "bite", 0, "cannot bite a wolf"),
        (2, "inspect", 2, "know that role"),
        (2, "inspect", 4, "know that role"),
        (3, "protect", 5, "two nights running"),
        (0, "inspect", 4, "Only a seer"),
        (2, "protect", 4, "Only a doctor"),
        (3, "bite", 4, "Only a wolf"),
        (4, "bite", 5, "not your turn"),
        (7, "bite", 5, "out of this game"),
        (0, "vote", 4, "not a move at this point"),
    ],
)
def test_a_night_action_against_the_rules_is_refused(seat, kind, target, message):
    assert_refused(second_night(), seat, {"type": kind, "seat": target}, message)


@pytest.mark.parametrize(("seat", "kind"), [(0, "bite"), (2, "inspect"), (3, "protect"), (4, "vote")])
def test_a_target_must_be_a_living_seat(seat, kind):
    village = second_night()
    if kind == "vote":
        village.night()
    else:
        assert_refused(village, seat, {"type": kind, "seat": None}, "seat")
    for target, message in [(7, "is dead"), (8, "no such seat"), (-1, "no such seat"), (10**30, "seat")]:
        assert_refused(village, seat, {"type": kind, "seat": target}, message)
    for target in (5.5, "6", True, [6]):
        assert_refused(village, seat, {"type": kind, "seat": target}, "seat")
    assert_refused(village, seat, {"type": kind}, "seat")


def test_each_acts_once_a_night_and_votes_once_a_day():
    village = Village()
    for seat, kind in [(0, "bite"), (2, "inspect"), (3, "protect")]:
        village.do(seat, kind, 4)
        assert_refused(village, seat, {"type": kind, "seat": 5}, "not your turn")
    village.night()
    assert_refused(village, 0, {"type": "bite", "seat": 5}, "not a move at this point")
    assert_refused(village, 4, {"type": "vote", "seat": 4}, "for yourself")
    village.do(4, "vote", 5)
    assert_refused(village, 4, {"type": "vote", "seat": 6}, "not your turn")


def test_the_living_vote_openly_for_another_living_seat_or_for_nobody():
    village = Village(FIVE)
    village.night((0, "bite", 4))
    assert village.snapshot(None)["active"] == [0, 1, 2, 3]
    assert village.snapshot(2)["legal"] == [{"type": "vote", "seat": seat} for seat in (None, 0, 1, 3)]
    assert_refused(village, 4, {"type": "vote", "seat": 0}, "out of this game")
    village.do(2, "vote", 0)
    assert village.told(None) == {"vote": {"seat": 2, "target": 0}}
    village.do(3, "vote", None)
    assert village.snapshot(None)["table"]["vars"]["votes"] == [{"2": 0, "3": None}]


@pytest.mark.parametrize(
    ("votes", "dead"),
    [
        ("77777776", 7),
        ("577667--", 7),
        ("77766---", None),
        ("7777----", None),
        ("57766675", None),
        ("7-------", None),
        ("--------", None),
    ],
)
def test_a_seat_dies_with_more_votes_than_any_other_and_than_nobody(votes, dead):
    village = Village()
    village.night()
    village.day({voter: int(vote) for voter, vote in enumerate(votes) if vote != "-"})
    assert village.living == [seat for seat in range(8) if seat != dead]
    assert village.table.phase == "night"


@pytest.mark.parametrize(("voters", "dead"), [(4, None), (5, 7)])
def test_when_the_day_is_over_the_late_vote_for_nobody(voters, dead):
    village = Village(day_seconds=60)
    village.night()
    assert [timer["seconds"] for timer in village.snapshot(None)["timers"]] == [60]
    for seat in range(voters):
        village.do(seat, "vote", 7)
    village.time_up()
    assert village.table["votes"] == [{str(seat): 7 if seat < voters else None for seat in range(8)}]
    assert village.living == [seat for seat in range(8) if seat != dead]
    assert [timer["seconds"] for timer in village.snapshot(None)["timers"]] == [30]


def test_dying_shows_a_seat_no_other_role_and_a_dead_wolf_still_sees_the_wolves():
    village = Village()
    village.night((0, "bite", 4))
    village.condemn(0)
    assert (village.roles_seen(4), village.roles_seen(0)) == ("w???v???", "ww??v???")
    assert (village.snapshot(0)["active"], village.snapshot(0)["legal"]) == ([1], [])
    village.do(1, "bite", 5)
    assert village.told(0) == {"bite": {"seat": 1, "target": 5}}
    assert village.updates.keys() == {"seat.0", "seat.1"}


def assert_ended(village, cast, side, outcomes):
    assert "".join(outcome[0] for outcome in village.result["outcomes"]) == outcomes
    assert village.result["winners"] == [seat for seat, outcome in enumerate(outcomes) if outcome != "l"]
    assert village.result["reason"] == ("played" if side else "move_limit")
    assert village.told(None)["ended"] == {"side": side}
    assert village.roles_seen(None) == cast


def test_the_whole_village_wins_as_soon_as_no_wolf_lives():
    village = Village()
    village.night((0, "bite", 4))
    village.condemn(0)
    village.night()
    village.condemn(1)
    assert_ended(village, EIGHT, "village", "llwwwwww")


def test_the_wolves_win_at_dusk_when_they_are_as_many_as_the_others():
    village = Village()
    village.night((0, "bite", 4))
    village.condemn(5)
    village.night((0, "bite", 6))
    assert village.result is None
    village.condemn(7)
    assert_ended(village, EIGHT, "wolves", "wwllllll")


def test_the_wolves_win_at_dawn_and_a_dead_wolf_wins_with_them():
    village = Village("wwsdvvv")
    village.night((0, "bite", 6))
    village.condemn(0)
    village.night((1, "bite", 5))
    village.condemn(4)
    village.night((1, "bite", 3))
    assert_ended(village, "wwsdvvv", "wolves", "wwlllll")


def until_the_last_vote(cast):
    village = Village(cast)
    for _ in range(29):
        village.night()
        village.day()
    village.night()
    return village


def test_after_day_thirty_it_is_a_draw_for_the_living_and_the_dead():
    village = until_the_last_vote(TWELVE)
    village.condemn(11)
    assert_ended(village, TWELVE, None, "d" * 12)
    assert village.table["day"] == 30 and "30 days" in village.result["text"]


def test_a_win_on_day_thirty_counts():
    village = until_the_last_vote(FIVE)
    village.condemn(0)
    assert_ended(village, FIVE, "village", "lwwww")


def test_only_the_doctor_sees_who_is_protected_and_only_until_the_next_night():
    def seen(viewer):
        return village.snapshot(viewer)["table"]["vars"].get("protected.3")

    village = Village()
    village.night((3, "protect", 0))
    assert [seen(viewer) for viewer in (3, 0, None)] == [0, None, None]
    village.day()
    assert seen(3) is None


def test_the_prompt_by_day_counts_the_living_wolves():
    village = Village()
    village.night()
    assert day_prompt(village.view(5)).endswith("2 wolves are alive")
    village.condemn(0)
    village.night()
    assert day_prompt(village.view(5)).endswith("1 wolf is alive")
