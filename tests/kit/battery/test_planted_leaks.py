"""A leak planted in each shape of secret is caught, and the same games without it raise no alarm."""

import re
from dataclasses import replace

import pytest

from facedown.kit import BOX, Group, Phase, Variable
from facedown.kit.battery import Law, LawBroken, check
from facedown.kit.play import clocks
from tests.kit.battery.secret_games import (
    aiming,
    ballots,
    guess,
    hint,
    look,
    look_by_disclosure,
    meddling,
    mission,
    swap,
    village,
    voting,
    wolves,
)

CLOCK = {"clock": {"initial": 600, "increment": 1}}


def bystander(seat, target):
    return ({0, 1, 2} - {seat, target}).pop()


def look_aloud(table, seat, target, card):
    table.show(f"hand.{target}", to=[seat])
    table.announce("seen", card=table.top(f"hand.{target}"))


def look_and_whisper(table, seat, target, card):
    table.announce("seen", to=[bystander(seat, target)], card=look_by_disclosure(table, seat, target, card))


def guess_and_tell(table, seat, target, card):
    if not table.reveal("guess", card == table.top(f"hand.{target}")):
        table.announce("missed", card=table.top(f"hand.{target}"))


def hint_everything(table, seat, target, card):
    hint(table, seat, target, card)
    for at, face in enumerate(table.faces(f"hand.{target}")):
        table.mark(f"hand.{target}", at, "number", face[0])


def a_sheep(table):
    return next(seat for seat in table.seats if seat not in wolves(table))


def tell_seat_0_the_bites(table):
    table.announce("rumour", to=[0], bites=sorted(str(table[f"bite.{wolf}"]) for wolf in wolves(table)))


def wake_early(table, seat, victim):
    if not table.active:
        table.enter("day")
        table.ask(*table.seats)


def copy_an_earlier_vote(table, seat, yes):
    other = table.after(seat)
    if other not in table.active:
        table.set(f"shown.{other}", table[f"vote.{other}"])


def copy_own_vote(table, seat, yes):
    table.set(f"shown.{seat}", yes)


def show_and_score(table):
    faces = table.faces("pile")
    table.move_all("pile").to("shown")
    table.set("best", faces.index(max(faces)))


def show_on_purpose(table):
    with table.disclosing("who"):
        table.move_all("pile").to("shown")


def hidden_ship(write):
    def tell(table, seat, target, card):
        if table["turns"]:
            table.announce("real", ship=table["ship"])
        else:
            table.roll("stock", 4, at=0)
            table.set("ship", write(table.cards("stock")[0].state["value"] - 1))

    return aiming(tell, variables=[Variable("turns", 0, seen_by="everyone"), Variable("ship")])


def as_a_word(yes):
    return "aye" if yes else "no"


LEAKS = {
    "a look is announced to everyone": (Law.leaks, aiming(look_aloud), '"seen"'),
    "a look is told to a seat outside its audience": (Law.leaks, aiming(look_and_whisper), '"seen"'),
    "a guess is answered with the real card": (Law.leaks, aiming(guess_and_tell), '"missed"'),
    "a guess reveals the card for its answer": (
        Law.disclosures,
        aiming(lambda table, seat, target, card: table.reveal("guess", table.top(f"hand.{target}"))),
        "declared to tell a bool",
    ),
    "a guess is answered in other words": (
        Law.leaks,
        aiming(lambda table, seat, target, card: table.reveal("guess", False, card=table.top(f"hand.{target}"))),
        '"guess"',
    ),
    "a hint marks the whole hand": (Law.leaks, aiming(hint_everything, "order", 4), '"number"'),
    "a hint reveals the whole hand": (
        Law.disclosures,
        aiming(lambda table, seat, target, card: table.reveal("hint", table.faces(f"hand.{target}")), "order", 4),
        "list[int]",
    ),
    "a group's secret is told to a seat outside it": (Law.leaks, village(at_dawn=tell_seat_0_the_bites), '"rumour"'),
    "a group's secret is told at once to its victim": (
        Law.secret_turns,
        village(on_bite=lambda table, seat, victim: table.announce("warning", to=[victim])),
        '"warning"',
    ),
    "a group's members are told to a seat outside it": (
        Law.leaks,
        village(at_dawn=lambda table: table.announce("names", to=[a_sheep(table)], names=wolves(table))),
        '"names"',
    ),
    "an announcement lists the wolves as its audience": (
        Law.leaks,
        village(at_dawn=lambda table: table.announce("psst", to=[0, *wolves(table)])),
        '"psst"',
    ),
    "`active` names the wolves": (Law.leaks, village(wake=lambda table: table.ask(*wolves(table))), "ask secretly"),
    "a secret action makes its victim a member": (
        Law.secret_turns,
        replace(
            village(),
            groups=[*village().groups, Group("bitten", lambda t: {t[f"bite.{seat}"] for seat in t.seats} - {None})],
        ),
        '"bitten.',
    ),
    "a version grows with each bite": (
        Law.secret_turns,
        village(on_bite=lambda table, *_: table.set("howls", 0)),
        '"howls"',
    ),
    "the night ends with the last bite": (Law.secret_turns, village(on_bite=wake_early), '"phase"'),
    "the night's length depends on the wolves": (
        Law.leaks,
        village(lasts=lambda table: 30 + wolves(table)[0]),
        '"timer"',
    ),
    "a vote is copied as it is cast": (Law.sealed, voting(copy_own_vote), '"shown.'),
    "a vote that is stored in other words is copied": (
        Law.sealed,
        voting(copy_own_vote, sealed=True, store=as_a_word),
        '"shown.',
    ),
    "a vote is copied when the next is cast": (Law.leaks, voting(copy_an_earlier_vote), '"shown.'),
    "a common pile is shown unshuffled": (Law.order, mission(lambda table: None), "Shuffle the pile"),
    "a common pile is turned up unshuffled": (Law.order, mission(lambda t: t.turn_all("pile", "up")), '"turn"'),
    "a common pile is also announced as text": (
        Law.order,
        mission(lambda table: (table.turn_all("pile", "up"), table.announce("x", cards=" ".join(table.faces("pile"))))),
        '"turn"',
    ),
    "a vote is copied, and stored in other words": (Law.sealed, voting(copy_own_vote, store=as_a_word), '"shown.'),
    "a sealed vote is told to a group that the voter is not in": (
        Law.sealed,
        replace(
            voting(lambda table, seat, yes: table.announce("psst", to="spies", yes=yes), sealed=True),
            groups=[Group("spies", lambda table: [0])],
        ),
        '"psst"',
    ),
    "a sealed choice shows by the card that is left": (Law.sealed, ballots(spare="faces"), '"spare"'),
    "ballots from the box are shown unshuffled": (Law.order, ballots(supply=BOX, shuffled=False), '"turn"'),
    "a hidden grid is told": (Law.leaks, hidden_ship(lambda square: [square == n or None for n in range(4)]), '"real"'),
    "a hidden key is told": (Law.leaks, hidden_ship(lambda square: {f"square{square}": "ship"}), '"real"'),
    "a common pile is read out unshuffled": (
        Law.order,
        mission(lambda table: (table.reveal("played", table.faces("pile")), table.shuffle("pile"))),
        '"played"',
    ),
}

SOUND = {
    "a look": aiming(look),
    "a look at a hand whose backs are seen": aiming(look, "order", 3),
    "a look by a disclosure": aiming(look_by_disclosure),
    "a guess": aiming(guess),
    "a hint": aiming(hint, "order", 4),
    "hands change hands": aiming(swap, each=2),
    "a target's hand is shuffled": aiming(
        lambda table, seat, target, card: table.shuffle(f"hand.{target}"), "nothing", 3
    ),
    "a ballot that the action does not name": ballots(),
    "a pile that is shown on purpose": replace(mission(show_on_purpose), disclosures=["who"]),
    "a night": village(),
    "a sealed vote": voting(sealed=True),
    "a vote": voting(),
    "an open choice that costs hidden money": replace(
        voting(copy_own_vote, store=lambda yes: 10 - 3 * yes),
        variables=[Variable("vote", 10, per_seat=True, seen_by="owner"), *voting().variables[1:]],
    ),
    "a shuffled pile": mission(),
    "a sorted pile": mission(lambda table: table.move("pile", sorted(table.faces("pile"))).to("shown")),
    "a pile whose order is declared": mission(lambda table: None, pile="order"),
    "a pile whose order decides who scores": mission(show_and_score),
    "everything that can be done to who sees a card": meddling,
}


@pytest.mark.parametrize(("law", "game", "words"), LEAKS.values(), ids=LEAKS)
@pytest.mark.parametrize("seed", [0, 100])
def test_a_planted_leak_is_caught_within_five_games(law, game, words, seed):
    with pytest.raises(LawBroken) as raised:
        check(game, games=5, seed=seed)
    failure = raised.value.failure
    assert (failure.law, words in failure.detail) == (law, True), failure


@pytest.mark.parametrize("game", SOUND.values(), ids=SOUND)
def test_the_same_game_without_the_leak_raises_no_alarm(game):
    assert check(game, games=4 if game is meddling else 12).tally["same"]


def test_a_wolfs_clock_that_runs_at_night_is_caught(monkeypatch):
    """No game can start a clock at night, so the table's own rule is broken instead."""
    settle = clocks.settle

    def run_the_wolves_clocks(writer, clock, before):
        settle(writer, clock, before)
        for seat in writer.state.asked_secretly.keys() - before.asked_secretly.keys():
            writer.set_clock(seat, 600, runs=True)

    monkeypatch.setattr(clocks, "settle", run_the_wolves_clocks)
    with pytest.raises(LawBroken, match='"kind":"clock"'):
        check(village(), games=5, options=CLOCK)


def test_no_clock_tells_that_the_last_seat_to_act_by_day_is_the_only_one_asked_at_night():
    assert check(village(wake=lambda table: table.ask(wolves(table)[0], secretly=True)), 12, options=CLOCK).tally[
        "same"
    ]


def test_in_a_sealed_phase_actions_of_different_types_are_compared_too():
    [vote] = voting().phases[0].actions

    class Abstain(vote):
        def resolve(self, table, seat):
            table.announce("abstained")
            super().resolve(table, seat)

    with pytest.raises(LawBroken, match="abstained"):
        check(replace(voting(), phases=[Phase("voting", [vote, Abstain], sealed=True)]))


def rows(game):
    """The summary's lines, with single spaces and without line numbers."""
    return [re.sub(r"\.py:\d+", ".py", " ".join(line.split())) for line in str(check(game, games=2)).splitlines()]


@pytest.mark.parametrize(
    ("game", "row"),
    [
        (aiming(look), "aim the actor cards in hand secret_games.py ["),
        (
            aiming(lambda t, seat, target, card: t.show(f"hand.{target}", to=t.seats)),
            "aim all seats but its owner cards",
        ),
        (aiming(guess), "aim everyone “guess” secret_games.py "),
        (village(), "bite group wolves bite secret_games.py "),
        (village(), "the start that seat, group wolves who is in wolves "),
        (ballots(), "Set up alike in every game, and so no secret at first: hand."),
        (village(), "the end of night everyone “agreed” "),
        (
            replace(mission(show_on_purpose), disclosures=["who"]),
            "play everyone “who”, unchecked test_planted_leaks.py {",
        ),
        (
            aiming(guess, variables=[Variable("turns", 0, seen_by="everyone"), Variable("idle")]),
            "Not checked, since no",
        ),
    ],
)
def test_the_summary_says_who_learns_what_and_when(game, row):
    assert any(each.startswith(row) for each in rows(game)), rows(game)


def test_a_leak_names_its_line_and_blames_a_variable_only_if_that_matters():
    def detail(game):
        with pytest.raises(LawBroken) as raised:
            check(game)
        return raised.value.failure.detail

    by_a_card = detail(village(at_dawn=lambda table: table.announce("x", role=table.top("role.0"))))
    assert re.search(r"comes from test_planted_leaks.py:\d+", by_a_card)
    assert "The second world had" not in by_a_card
    assert "The second world had vote." in detail(voting(copy_an_earlier_vote))
