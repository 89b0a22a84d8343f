"""Tournaments on a server. Pairing and scoring have tests of their own, without one."""

from facedown.games.catalog import installed_games
from facedown.kit.play.verification import read_record, verify
from tests.support.club import new_admin
from tests.support.commands import operate
from tests.support.players import Player, ok, refusal
from tests.support.stack import until
from tests.support.tournaments import Night, play_out, sit_down


def people(server, count):
    return [Player(server, f"Player {number}") for number in range(count)]


def test_a_round_robin_with_an_odd_number_and_a_late_joiner(server):
    *players, late = order = people(server, 4)
    night, met = Night(players, system="round_robin", options={"rated": True}), []
    assert refusal(players[1].post(f"{night.path}/start")) == (403, "FORBIDDEN")
    night.start().start()
    while (view := night.wait_for(lambda view: view["round"] > len(met) or view["status"] == "finished"))[
        "status"
    ] != "finished":
        met.append(night.tables(view["round"]))
        night.join(late) if len(met) == 1 else None
        for game, pair in met[-1]:
            play_out(game, pair, order)
    pairs = [frozenset(pair) for tables in met for _, pair in tables]
    assert len(pairs) == len(set(pairs)) == 6
    assert list(night.points().items()) == list(zip(order, [3, 2, 1, 0], strict=True))
    assert (view["rounds"], view["is_last_round"]) == (len(met), True)
    assert refusal(Player(server, "Too late").post(f"{night.path}/join")) == (409, "GAME_OVER")
    assert until(lambda: [each for each in ok(late.get(f"/users/{late.id}"))["ratings"] if each["games"] == 3])
    record = ok(late.get(f"/games/{met[0][0][0]}/record"))
    assert verify(read_record(record), installed_games()) and record["result"]["sides"] == [0, 1]


def test_a_no_show_loses_the_round_and_is_not_waited_for_again_until_they_come_back(server):
    *players, absent = order = people(server, 4)
    night = Night(order, rounds=3, wait_seconds=4).start()
    for game, pair in night.tables(1):
        if absent in pair:
            [lucky], unplayed = set(pair) - {absent}, game
            sit_down(game, [lucky])
        else:
            play_out(game, pair, order)
    [(game, pair)] = night.tables(2)
    sit_down(game, pair)
    assert (night.presence(absent), night.points()[absent]) == ("no_show", 0)
    until(lambda: lucky.get(f"/games/{unplayed}").status_code == 404)
    [bye] = set(players) - set(pair)
    assert bye is not lucky
    night.join(absent)
    play_out(game, pair, order)
    for game, pair in night.tables(3):
        play_out(game, pair, order)
    view = night.wait_for(lambda view: view["status"] == "finished")
    statuses = [sorted(table["status"] for table in each["tables"]) for each in view["pairings"]]
    assert statuses == [["played", "walkover"], ["bye", "played"], ["played", "played"]]
    assert sum(night.points().values()) == 6 and view["standings"][-1]["by_round"] == [0, None, 0]


def test_only_its_players_sit_at_a_table_and_one_who_declines_is_replaced_by_a_bot(server):
    players, stranger = people(server, 4), Player(server, "Stranger")
    night = Night(players, "hearts", rounds=1, options={"rated": True, "move_seconds": 86400}).start()
    [(game, (first, second, third, fourth))] = night.tables(1)
    view = first.view(game)
    assert (view["tournament"], view["rated"], night.view()["wait_seconds"]) == (night.id, True, 86400)
    assert ok(first.post(f"/games/{game}/join", seat=3))["you"]["seat"] == 0
    assert refusal(first.post(f"/games/{game}/bots")) == (403, "FORBIDDEN")
    for player in (first, fourth):
        player.post(f"/games/{game}/leave", before_start=True).raise_for_status()
    assert "Your seat is kept" in first.post(f"/games/{game}/leave").json()["message"]
    for player in (stranger, fourth):
        assert refusal(player.post(f"/games/{game}/join")) == (403, "FORBIDDEN")
    until(lambda: night.presence(fourth) == "no_show")
    assert [seat["points"] for seat in night.view()["pairings"][0]["tables"][0]["seats"]] == [None, None, None, 0]
    sit_down(game, [first, second, third])
    view = until(lambda: (view := first.view(game))["phase"] and view)
    assert view["seats"][3]["bot"] and "rated" not in view

    ok(second.post(f"{night.path}/leave"))
    until(lambda: first.view(game)["seats"][1].get("resigned"))
    ok(new_admin(server).post(f"{night.path}/remove", user=third.id))
    until(lambda: first.view(game)["seats"][2].get("resigned"))
    assert refusal(third.post(f"{night.path}/join")) == (403, "FORBIDDEN")
    first.post(f"/games/{game}/leave").raise_for_status()
    night.wait_for(lambda view: view["status"] == "finished")
    assert set(night.points().values()) == {0}
    verify(read_record(ok(first.get(f"/games/{game}/record"))), installed_games())
    assert "rated" not in ok(first.post(f"/games/{game}/rematch"))["options"]


def test_ending_early_closes_the_tables_that_wait_and_counts_the_games_under_way(server):
    order = people(server, 4)
    night = Night(order, rounds=3).start()
    (playing, pair), (waiting, _) = night.tables(1)
    sit_down(playing, pair)
    assert ok(night.organiser.post(f"{night.path}/end"))["is_last_round"]
    until(lambda: order[0].get(f"/games/{waiting}").status_code == 404)
    play_out(playing, pair, order)
    view = night.wait_for(lambda view: view["status"] == "finished")
    assert [table["status"] for table in view["pairings"][0]["tables"]] == ["played", "void"] and view["round"] == 1


def test_a_table_that_vanishes_is_opened_again_and_a_deleted_player_drops_out(server):
    ada, bo = order = people(server, 2)
    night = Night(order, rounds=2).start()
    [(game, _)] = night.tables(1)
    new_admin(server).post(f"/admin/games/{game}/end").raise_for_status()
    until(lambda: [each for each, _ in night.tables(1) if each != game])
    bo.delete("/me").raise_for_status()
    view = night.wait_for(lambda view: view["standings"][0]["points"] == 1)
    assert [(each["user"]["name"], each["presence"]) for each in view["standings"]] == [
        (ada.name, "in"),
        ("Deleted user", "left"),
    ]
    assert (view["status"], view["next_round_at"]) == ("playing", None)


def test_a_player_who_was_removed_has_no_seat_at_a_table_that_is_opened_again(server):
    *others, removed = players = people(server, 4)
    night = Night(players, "splendor", seats=4).start()
    [(game, _)] = night.tables(1)
    ok(night.organiser.post(f"{night.path}/remove", user=removed.id))
    until(lambda: sum("reserved" in seat for seat in removed.view(game)["seats"]) == 3)
    new_admin(server).post(f"/admin/games/{game}/end").raise_for_status()
    [again] = until(lambda: [each for each, _ in night.tables(1) if each != game])
    assert refusal(removed.post(f"/games/{again}/join")) == (403, "FORBIDDEN")
    sit_down(again, others)
    assert others[0].view(again)["status"] == "playing"


def test_whoever_sat_down_first_and_went_away_has_another_chance_while_there_is_time(server):
    early, late = order = people(server, 2)
    night = Night(order, rounds=1).start()
    [(game, _)], sit_by = night.tables(1), night.view()["sit_by"]
    sit_down(game, [early])
    with early.socket(game) as socket:
        socket.wait_for(type="snapshot")
    until(lambda: not all(seat["connected"] for seat in late.view(game)["seats"]))
    sit_down(game, [late])
    # This calls the game off, as the end of the grace time would.
    assert ok(late.act(game, "resign"))["result"]["reason"] == "aborted"
    [again] = until(lambda: [each for each, _ in night.tables(1) if each != game])
    assert (night.view()["sit_by"], night.presence(early)) == (sit_by, "in")
    play_out(again, order, order)
    until(lambda: night.points() == {early: 1, late: 0})


def test_an_admin_or_the_operator_can_change_a_rude_name(server):
    (ada, bo), admin = people(server, 2), new_admin(server)
    night = Night([ada, bo], name="Bo cheats")
    assert refusal(bo.patch(night.path, name="No")) == (403, "FORBIDDEN")
    assert ok(admin.patch(night.path, name="Thursday"))["name"] == "Thursday"
    assert operate(server, "tournament", "rename", f"{server.url}/tournament/{night.id}", "Friday")[0] == 0
    assert f"{night.id} Friday [war, open" in operate(server, "tournament", "list")[1]
    assert [each["type"] for each in ok(admin.get("/admin/log"))["acts"][:2]] == ["rename_tournament"] * 2


def test_setting_one_up_is_checked_and_can_be_repeated(server):
    ada = Player(server, "Ada")
    for fields, words in [
        ({"kind": "chess"}, "no game “chess”"),
        ({"seats": 3}, "War is for 2 players"),
        ({"options": {"unlisted": True}}, "“unlisted”"),
        ({"options": {"colour": 1}}, "“colour”"),
        ({"kind": "werewolf", "options": {"move_seconds": 60}}, "only be played live"),
        ({"wait_seconds": 5000}, "at most 1200"),
        ({"name": " "}, "visible character"),
    ]:
        assert words in ada.post("/tournaments", **{"name": "Night", "kind": "war"} | fields).json()["message"]
    made = [ok(ada.post("/tournaments", name=" <b>Night</b> ", kind="zing", id=str(n // 2))) for n in range(10)]
    assert made[0] == made[1] and (made[0]["name"], made[0]["seats"], made[0]["you"]) == ("<b>Night</b>", 2, "in")
    assert refusal(ada.post("/tournaments", name="Sixth", kind="war")) == (409, "TABLE_LIMIT")
    assert refusal(ada.post(f"/tournaments/{made[0]['id']}/start")) == (409, "WRONG_PLAYER_COUNT")
    ok(ada.post(f"/tournaments/{made[0]['id']}/end"))
    assert {each["id"] for each in ok(ada.get("/tournaments", mine=True))["tournaments"]} == {
        each["id"] for each in made[2:]
    }
    for missing in ("a" * 12, "no.such"):
        assert refusal(ada.get(f"/tournaments/{missing}")) == (404, "NOT_FOUND")
