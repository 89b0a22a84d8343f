from facedown.games.werewolf import dawn
from facedown.kit.play.talk import own_remark, seat_channels, stand_in_remark
from facedown_server.contracts import engine_calls
from tests.games.werewolf.village import Village, with_cast
from tests.support.players import Player, ok, refusal
from tests.support.stack import in_background, until
from tests.support.talk import channels, chat, heard_until, listen, say, texts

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


def test_a_seer_names_the_living_wolves_that_it_has_found_and_nobody_else_speaks():
    village = Village()
    names = [seat["user"]["name"] for seat in village.match.state.seats]
    village.night((2, "inspect", 5))
    assert own_remark(village.match, 2) is None
    village.day()
    village.do(2, "inspect", 1)
    assert own_remark(village.match, 2) is None
    village.night()
    assert own_remark(village.match, 2).text == f"I am the seer, and {names[1]} is a wolf."
    assert [seat for seat in range(8) if own_remark(village.match, seat)] == [2]
    village.day()
    village.night((2, "inspect", 0))
    assert own_remark(village.match, 2).text == f"I am the seer, and {names[0]} and {names[1]} are wolves."
    village.condemn(0)
    village.night()
    assert own_remark(village.match, 2).text == f"I am the seer, and {names[1]} is a wolf."
    assert stand_in_remark(village.match, 2) is None


def seated(server, game, names, **more):
    game_id, tokens = server.rigged(game, names, LONG, **more)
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
