from dataclasses import replace

import pytest

from facedown.games.werewolf import role, werewolf
from facedown.games.werewolf_strong import strong
from facedown.games.werewolf_strong.beliefs import weigh
from facedown.games.werewolf_strong.evidence import Evidence
from facedown.games.werewolf_strong.knowledge import own_beliefs
from facedown.games.werewolf_strong.reading import Reader
from facedown.kit import Remark
from facedown.kit.bots.thinking import QUICK_BUDGET
from facedown.kit.play.simulation import Setting
from facedown.kit.play.talk import sendable
from facedown.kit.rules.bot_turn import Heard
from facedown.kit.testing.arena import Entrant, play_out
from tests.games.werewolf.village import EIGHT, FIVE, Village


class Talking(Village):
    """The players are called "Player 0" and so on, which `says` lets a test shorten to "#0"."""

    def __init__(self, cast=EIGHT):
        super().__init__(cast)
        self.talk = []

    def says(self, seat, text, channel="table"):
        self.talk.append(Heard(seat, text.replace("#", "Player "), channel, sum(map(len, self.table["votes"]))))

    def hearing(self, seat, seed=0):
        return replace(self.turn(seat, seed=seed), talk=self.talk)

    def move(self, seat, seed=0):
        """Returns the bot's target and its words."""
        said = []
        target = strong(replace(self.hearing(seat, seed), say=said.append)).seat
        remark = sendable(werewolf, self.match.state, *said)
        return target, remark and remark.text.replace("Player ", "#")

    def targets_of(self, seat):
        return {self.move(seat, seed)[0] for seed in range(8)}

    def public(self):
        return weigh(Evidence(self.hearing(self.living[-1])), {})


@pytest.fixture
def village():
    """It is day 1, and the last of eight has been killed. Seats 0 and 1 are wolves, 2 the seer and 3 the doctor."""
    village = Talking()
    village.night((0, "bite", 7), (2, "inspect", 1))
    return village


def test_without_evidence_all_are_alike_and_the_chances_add_up(village):
    public = village.public()
    assert public.wolf == pytest.approx([2 / 7] * 7 + [0])
    assert (sum(public.seer), sum(public.doctor)) == pytest.approx((1, 1))


def test_a_villager_follows_a_seer_and_says_why(village):
    village.says(2, "im the seer, #1 is a wolf")
    assert village.targets_of(5) == {1}
    assert village.move(5)[1] == "I vote for #1, whom #2 has named as a wolf."


def test_a_villager_whom_a_seer_calls_a_wolf_knows_better(village):
    village.says(0, "I am the seer and #5 is a wolf")
    assert village.targets_of(5) == {0}
    assert village.move(5)[1] == "I vote for #0, who has falsely called me a wolf."


def test_a_claim_that_a_death_has_disproved_gives_a_wolf_away():
    village = Talking("wwsdvvvvv")
    village.night()
    village.says(0, "I checked #5: wolf")
    village.condemn(5)
    village.night()
    assert village.move(4) == (0, "I vote for #0, whose claim to be the seer has proved false.")


def test_a_dead_seer_is_believed(village):
    village.says(2, "seer here. #1 is a wolf")
    village.day()
    village.night((0, "bite", 2))
    assert village.public().wolf[1] > 0.95


def test_one_of_two_rival_seers_is_a_wolf_and_saying_it_again_changes_nothing(village):
    village.says(2, "I am the seer")
    village.says(0, "no im the seer")
    public = village.public()
    assert public.wolf[0] + public.wolf[2] > 0.9
    village.says(0, "im the seer im the seer")
    assert village.public() == public


def test_naming_a_wolf_who_is_already_dead_earns_no_trust(village):
    village.condemn(0)
    village.night()
    village.says(1, "im the seer")
    before = village.public()
    village.says(1, "#0 is a wolf")
    assert village.public().seer == pytest.approx(before.seer)


def test_those_who_voted_a_wolf_out_are_trusted_more(village):
    village.day({2: 0, 3: 0, 4: 0, 0: 6, 1: 6})
    village.night()
    wolf = village.public().wolf
    assert max(wolf[2:5]) < wolf[1]


def test_a_doctor_trusts_whom_it_saved():
    village = Talking()
    village.night((0, "bite", 6), (3, "protect", 6))
    turn = village.hearing(3)
    wolf = own_beliefs(turn.view, Evidence(turn)).wolf
    assert wolf[6] < wolf[5] / 4


def test_a_seer_claims_for_a_wolf_or_against_a_rival_and_otherwise_keeps_quiet(village):
    assert village.move(2) == (1, "I am the seer. #1 is a wolf. So I vote for #1.")
    quiet = Talking("wwsdvvvvvvv")
    quiet.night((2, "inspect", 5))
    assert "seer" not in quiet.move(2)[1]
    quiet.says(0, "I am the seer")
    assert quiet.move(2) == (0, "I am the seer. #5 is not a wolf. I vote for #0, who has claimed my role.")


def test_a_wolf_whom_the_seer_names_claims_a_role_and_votes_for_a_villager(village):
    village.says(2, "I am the seer. #1 is a wolf")
    target, words = village.move(1)
    assert words.startswith((f"I am the seer. #{target} is a wolf.", "I am the doctor.")) and target not in (0, 1)


def test_the_doctor_guards_a_seer_and_the_wolves_bite_one_who_has_no_doctor(village):
    village.says(2, "I am the seer. #1 is a wolf")
    village.condemn(1)
    assert village.targets_of(3) == {2}
    small = Talking(FIVE)
    small.night()
    small.says(1, "I checked #2, he is good")
    small.day()
    assert small.targets_of(0) == {1}


def test_a_wolf_bites_as_the_pack_asks_and_takes_nothing_said_there_for_a_claim():
    village = Talking()
    village.says(0, "im the seer. lets eat #6", "wolves")
    assert village.move(1) == (6, None)
    village.night()
    assert Evidence(village.hearing(1)).claims == {}


def test_with_nothing_to_go_on_and_no_try_to_lose_the_village_waits():
    village = Talking(FIVE)
    village.night((0, "bite", 4))
    assert village.targets_of(2) == {None}


@pytest.mark.parametrize(("seats", "games"), [(5, 10), (7, 10), (12, 2)])
def test_in_the_arena_bots_hear_each_other_and_mean_what_they_say(seats, games):
    claims = set()

    def checked(turn):
        said = []
        action = strong(replace(turn, say=said.append))
        turn.say(*said)
        view = turn.view
        if view.phase == "day":
            votes = [int(voter) for day in view["votes"] for voter in day]
            assert [(line.moves, line.seat) for line in turn.talk] == list(enumerate(votes))
            text = said[0].text.format(**{key: turn.names[seat] for key, seat in said[0].seats.items()})
            story, _, reason = text.partition("I vote for ")
            assert reason.startswith("nobody" if action.seat is None else turn.names[action.seat])
            statements = Reader(turn.names).read(text)
            assert statements == Reader(turn.names).read(story) and bool(statements) == bool(story)
            for kind, target in statements:
                claims.add((role(view, view.seat), kind))
                if role(view, view.seat) != "wolf":
                    found = role(view, view.seat if target is None else target)
                    assert found not in (None, "wolf") if kind == "innocent" else found == kind
        return action

    for deal in range(games):
        ended = play_out(
            Setting.checked(werewolf, seats, {}), [Entrant("strong", checked)] * seats, deal * seats, QUICK_BUDGET
        )
        assert ended.state.result["reason"] == "played"
    assert ("seer", "wolf") in claims


def test_in_the_arena_only_wolves_hear_the_wolves_and_easy_speaks_as_at_a_table():
    heard = {"wolf": set(), "seer": set(), "doctor": set(), "villager": set()}

    def howling(turn):
        heard[role(turn.view, turn.view.seat)] |= {line.channel for line in turn.talk}
        if turn.view.phase == "night":
            turn.say(Remark("Awoo", channel="wolves"))
        assert all(line.seat in turn.view.members("wolves") for line in turn.talk if line.text == "Awoo")
        return werewolf.bots["easy"](turn)

    play_out(Setting.checked(werewolf, 9, {}), [Entrant("howling", howling)] * 9, 0, QUICK_BUDGET)
    assert heard.pop("wolf") == {"table", "wolves"} and set().union(*heard.values()) == {"table"}
