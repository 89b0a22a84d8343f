import pytest

from facedown.games.werewolf import dawn, werewolf
from facedown.kit.play.talk import own_remark, seat_channels, stand_in_remark
from facedown_server.contracts import bot_talk_calls, engine_calls
from facedown_server.lobby.bot_talk import newest_of_each_seat
from facedown_server.stores.chat import ChatStore
from tests.games.werewolf.village import EIGHT, Village, with_cast
from tests.support.commands import operate
from tests.support.players import Player, ok, refusal
from tests.support.stack import in_background, until
from tests.support.talk import channels, chat, heard_until, listen, say, texts
from tests.support.teaching import review

LONG = {"night_seconds": 300, "day_seconds": 1800}


def fail(error):
    raise error


def talkers(village):
    return {each.name: (list(each.readers), list(each.writers)) for each in seat_channels(village.match, fail)}


def test_who_reads_and_writes_by_night_by_day_and_at_the_end():
    village, everyone = Village(), list(range(8))
    assert talkers(village) == {"table": (everyone, []), "wolves": ([0, 1], [0, 1]), "graveyard": ([], [])}
    village.night((0, "bite", 7))
    assert talkers(village) == {"table": (everyone, everyone[:7]), "wolves": ([0, 1], []), "graveyard": ([7], [7])}
    village.condemn(0)
    assert talkers(village) == {"table": (everyone, []), "wolves": ([0, 1], [1]), "graveyard": ([0, 7], [0, 7])}
    village.night()
    village.condemn(1)
    assert talkers(village) == {"table": (everyone, everyone), "wolves": (everyone, []), "graveyard": (everyone, [])}


def claims(village):
    """What each seat that says it is the seer says."""
    remarks = {seat: own_remark(village.match, seat) for seat in village.living}
    return {seat: remark.text for seat, remark in remarks.items() if remark and "I am the seer" in remark.text}


def names_at(village):
    return [seat["user"]["name"] for seat in village.match.state.seats]


def test_a_seer_names_the_living_wolves_that_it_has_found():
    village = Village()
    names = names_at(village)
    village.night((2, "inspect", 5))
    assert claims(village) == {}
    village.day()
    village.do(2, "inspect", 1)
    assert own_remark(village.match, 2) is None
    village.night()
    assert claims(village) == {2: f"I am the seer, and {names[1]} is a wolf."}
    village.day()
    village.night((2, "inspect", 0))
    assert claims(village) == {2: f"I am the seer, and {names[0]} and {names[1]} are wolves."}
    village.condemn(0)
    village.night()
    assert claims(village) == {2: f"I am the seer, and {names[1]} is a wolf."}
    assert [stand_in_remark(village.match, seat) for seat in village.living] == [None] * 7


def test_one_wolf_under_suspicion_poses_as_the_seer_and_votes_to_match_until_the_seer_is_dead():
    village = Village()
    village.night()
    village.day({4: 1, 5: 0})
    village.night()
    assert claims(village) == {1: f"I am the seer, and {names_at(village)[4]} is a wolf."}
    assert {werewolf.bots["easy"](village.turn(1, seed=seed)).seat for seed in range(20)} == {4}
    village.day({4: 1})
    village.night((0, "bite", 2))
    assert claims(village) == {}


def test_bots_comment_on_the_last_vote():
    village = Village()
    names = names_at(village)
    village.night()
    village.day({0: 7, 1: 6, 2: 0, 3: 0, 4: 0, 5: 0, 6: 3, 7: 3})
    village.night((1, "bite", 6))
    remarks = {seat: remark.text for seat in village.living if (remark := own_remark(village.match, seat))}
    assert remarks == {
        1: f"I was wrong about {names[6]}.",
        2: f"I voted for {names[0]}, who was a wolf. Trust me.",
        7: f"{names[0]} was a wolf, and voted for me. So I am none.",
    }


def test_who_speaks_on_the_first_day_tells_nothing_of_their_role():
    def remarks(cast):
        village = Village(cast)
        village.night()
        return [own_remark(village.match, seat) for seat in village.living]

    assert remarks(EIGHT) == remarks(EIGHT[::-1])
    assert any(remarks(EIGHT))


def seated(server, game, names, options=LONG, **more):
    game_id, tokens = server.rigged(game, names, options, **more)
    return game_id, [Player(server, token=token) for token in tokens]


def test_the_wolves_talk_leaves_no_trace_for_anyone_else(server):
    game, (wolf, mate, villager, *_) = seated(server, with_cast("wwvsdvv"), list("ABCDEFG"))
    watcher = Player(server, "Wes")
    with listen(mate, game) as mates, listen(villager, game) as villagers, listen(watcher, game) as watchers:
        before = [chat(each, game) for each in (villager, watcher)]
        assert channels(wolf, game) == {"table": False, "wolves": True}
        assert channels(villager, game) == {"table": False}
        ok(say(wolf, game, "Let us eat C", "wolves"))
        assert heard_until(mates, "Let us eat C") == texts(mate, game)
        assert [chat(each, game) for each in (villager, watcher)] == before
        assert say(villager, game, "Hi", "wolves").text == say(villager, game, "Hi", "foxes").text
        assert say(villager, game, "Hi").text == say(wolf, game, "Hi").text
        assert refusal(say(wolf, game, "Hi")) == (403, "FORBIDDEN")

        async def end():
            async with server.bus() as bus:
                await engine_calls.ABORT.call(bus, {"game": game})

        in_background(end())
        ok(say(wolf, game, "Good game"))
        assert heard_until(villagers, "Good game") == heard_until(watchers, "Good game") == ["Good game"]
    assert texts(villager, game) == ["Let us eat C", "Good game"]
    assert texts(watcher, game) == ["Good game"]
    assert [each["label"] for each in chat(villager, game)["channels"]] == ["Table", "Wolves", "Graveyard", "Watchers"]


def test_a_repeat_succeeds_after_the_day_has_ended_and_the_dead_have_the_graveyard(server):
    game, players = seated(server, with_cast("wvvsdv", dawn), list("ABCDEF"))
    last_words = ok(say(players[1], game, "It is not me!", id="plea"))
    for seat, player in enumerate(players):
        ok(player.act(game, {"type": "vote", "seat": 0 if seat == 1 else 1}))
    assert ok(say(players[1], game, "It is not me!", id="plea")) == last_words
    assert channels(players[1], game) == {"table": False, "graveyard": True}
    ok(say(players[1], game, "I told you", "graveyard"))
    assert texts(players[1], game) == ["It is not me!", "I told you"]
    assert texts(players[2], game) == ["It is not me!"]


def seer_has_found_seat_0(table):
    table.show("role.0", to=[4])
    dawn(table)


def test_a_seer_bot_names_the_wolf_before_any_person_has_voted(server):
    game, players = seated(server, with_cast("wvvvs", seer_has_found_seat_0), ["Ada", "Bo", "Cy", "Di"], bots=["easy"])
    [message] = until(lambda: chat(players[1], game)["messages"])
    assert (message["text"], message["seat"]) == ("I am the seer, and Ada is a wolf.", 4)
    assert message["user"]["id"].startswith("bot-") and "by_bot" not in message


def test_a_strong_bot_reads_what_a_person_typed_and_votes_as_it_says(server):
    def second_day():
        cast, names = with_cast("wsvvv", dawn), ["Ada", "Bö", "Cy", "Di"]
        game, players = seated(server, cast, names, {"night_seconds": 1}, bots=["strong"])
        until(lambda: "4" in players[1].view(game)["table"]["vars"]["votes"][0])
        ok(say(players[1], game, "im the seer, ADA is a wolf"))
        for player in players:
            ok(player.act(game, {"type": "vote", "seat": None}))
        until(lambda: "4" in (votes := players[1].view(game)["table"]["vars"]["votes"])[-1] and len(votes) == 2)
        return players[1].view(game)["table"]["vars"]["vote.4"], texts(players[2], game)[-1]

    # While a worker is still starting, `easy` plays for `strong`.
    until(lambda: second_day() == (0, "I vote for Ada, whom Bö has named as a wolf."), 60)


@pytest.mark.parametrize("wolf", [0, 3])
def test_a_review_hears_what_had_been_said_at_the_table_and_nothing_later(server, wolf):
    names = ["Ada", "Bo", "Cy", "Di", "Ed"]
    game, players = seated(server, with_cast("wsvvv" if wolf == 0 else "vsvwv", dawn), names)
    ok(say(players[1], game, f"I am the seer. {names[wolf]} is a wolf"))
    ok(players[2].act(game, {"type": "vote", "seat": None}))
    ok(say(players[1], game, "I was joking. I am a villager. Ed is a wolf"))
    for seat, player in enumerate(players):
        if seat != 2:
            ok(player.act(game, {"type": "vote", "seat": None if seat == wolf else wolf}))
    [move] = review(players[2], game)
    assert move["instead"]["action"] == {"type": "vote", "seat": wolf}


def test_bots_are_given_only_their_channels_and_nothing_early_removed_or_from_the_muted(server):
    game, players = seated(server, with_cast("wvvsdv", dawn), list("ABCDEF"))
    early, removed = (ok(say(players[2], game, text)) for text in ("Early", "Removed"))
    ok(say(players[3], game, "Muted"))
    ok(say(Player(server, "Wes"), game, "Watching", "watchers"))
    assert operate(server, "user", "mute", players[3].id)[0] == 0
    start = ok(say(players[4], game, "Heard"))["at"]
    for seat, player in enumerate(players):
        ok(player.act(game, {"type": "vote", "seat": 0 if seat == 1 else 1}))
    ok(say(players[0], game, "Hungry", "wolves"))

    async def heard(channels, since):
        async with server.bus() as bus:
            await ChatStore(bus).remove(game, removed["id"])
            request = {"game": game, "channels": channels, "players": [each.id for each in players], "since": since}
            return [(line["seat"], line["text"]) for line in await bot_talk_calls.HEAR.call(bus, request)]

    assert in_background(heard(["table"], early["at"])) == [(2, "Early"), (4, "Heard")]
    assert in_background(heard(["table", "wolves"], start)) == [(4, "Heard"), (0, "Hungry")]


def test_one_who_says_much_pushes_out_only_their_own_words():
    claim, *flood = ({"seat": min(1, number), "text": f"{number:100}"} for number in range(50))
    assert newest_of_each_seat([claim, *flood], 300) == [claim, *flood[-2:]]
