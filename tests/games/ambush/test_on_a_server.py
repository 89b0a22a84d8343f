from random import Random

from facedown.games.ambush import PIECES
from tests.support.players import Player, ok, refusal
from tests.support.stack import until


def test_a_person_sets_up_and_marches_against_a_bot(server):
    ada, pieces = Player(server, "Ada"), Random(1).sample(PIECES, 16)
    game = ada.open("ambush", bots=["easy"])
    assert refusal(ada.act(game, {"type": "deploy", "pieces": pieces[1:]})) == (422, "INVALID_ACTION")
    ok(ada.act(game, {"type": "deploy", "pieces": pieces}))
    action = until(lambda: ada.view(game)["legal"])[0]
    assert action.keys() == {"type", "from", "to"}
    ok(ada.act(game, action))
    until(lambda: ada.view(game)["table"]["vars"]["last_move"]["seat"] == 1)
    cards = Player(server).view(game)["table"]["stacks"]["board"]["cards"]
    assert all(card["face"] is None or card["side"] == "up" for card in cards) and len(cards) >= 28
