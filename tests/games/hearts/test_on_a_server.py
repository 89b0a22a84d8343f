from tests.support.players import Player, ok, refusal
from tests.support.stack import until


def test_a_person_passes_any_three_cards_to_bots_and_finds_the_three_that_came_back(server):
    ada = Player(server, "Ada")
    game = ada.open("hearts", seats=4, bots=["easy", "random", "strong"])
    cards = until(lambda: ada.view(game).get("forms"))[0]["fields"]["cards"]["choices"][::-5]
    assert refusal(ada.act(game, {"type": "pass", "cards": cards[:1] * 3})) == (422, "INVALID_ACTION")
    ok(ada.act(game, {"type": "pass", "cards": cards}))
    assert until(lambda: ada.view(game)["legal"])[0]["type"] == "play"
    hand = ada.view(game)["table"]["stacks"]["hand.0"]["cards"]
    assert not {card["face"] for card in hand}.intersection(cards)
    assert [card["marks"] for card in hand if "marks" in card] == [{"received": True}] * 3
