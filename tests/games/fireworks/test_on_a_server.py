from tests.support.players import Player, ok, refusal
from tests.support.stack import until


def test_a_person_gives_a_bot_a_hint_and_resigning_is_no_draw(server):
    ada = Player(server, "Ada")
    game = ada.open("fireworks", seats=2, bots=["easy"])
    until(lambda: ada.view(game)["legal"])
    stacks = ada.view(game)["table"]["stacks"]
    assert [card["face"] for card in stacks["hand.0"]["cards"]] == [None] * 5
    colour = stacks["hand.1"]["cards"][-1]["face"][0]
    assert refusal(ada.act(game, {"type": "hint", "seat": 0, "about": colour})) == (422, "INVALID_ACTION")
    after = ok(ada.act(game, {"type": "hint", "seat": 1, "about": colour}))
    assert after["table"]["stacks"]["hand.1"]["cards"][-1]["marks"] == {"is": [colour], "pointed_at": True}
    until(lambda: ada.view(game)["legal"])
    result = ok(ada.act(game, {"type": "resign"}))["result"]
    assert (result["winners"], result["outcomes"]) == ([], ["lost", "lost"])
