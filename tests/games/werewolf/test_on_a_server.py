from tests.support.players import Player, ok
from tests.support.stack import until


def test_five_of_twelve_start_early_and_bots_finish_the_game_for_one_who_resigns(server):
    ada = Player(server, "Ada")
    game = ada.open("werewolf", bots=["easy"] * 4, options={"night_seconds": 1})
    view = ok(ada.post(f"/games/{game}/start"))
    assert (view["phase"], sorted(view["table"]["stacks"])) == ("night", [f"role.{seat}" for seat in range(5)])
    ok(ada.act(game, "resign"))
    result = until(lambda: ada.view(game)["result"])
    stacks = Player(server).view(game)["table"]["stacks"]
    assert sorted(stacks[f"role.{seat}"]["cards"][0]["face"] for seat in range(5)) == [
        "seer",
        *["villager"] * 3,
        "wolf",
    ]
    assert result["reason"] == "played" and result["outcomes"][0] == "lost"
