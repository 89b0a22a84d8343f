import re
from dataclasses import replace

from facedown.games.splendor import splendor
from facedown.kit import BOX
from tests.support.players import Player, ok, refusal, started


def test_refusals_give_their_reason_and_change_nothing(server):
    def setup(table):
        table.move(BOX, ["1-01", "1-02"]).to("market.1")
        table.move(BOX, "2-01").to("deck.2")
        table.move(BOX, ["3-02", "3-06", "3-10"]).to("reserved.0")
        table.move(BOX, "1-33").face_up().to("reserved.1")
        table.move(BOX, ["red", "red", "black", "green", "green", "gold"]).to("tokens.0")
        table.move(BOX, ["white", "blue", "red"]).to("bank")
        table.enter("turn")
        table.ask(0)

    game, tokens = server.rigged(replace(splendor, setup=setup))
    ada = Player(server, token=tokens[0])
    before = ada.view(game)
    buy = {"type": "buy", "card": "1-01"}
    for action, reason in [
        ({**buy, "card": "1-33"}, "You can buy only a card in the market or one that you have reserved."),
        ({**buy, "cost": {"red": 0}}, "“cost” is not something you can set here."),
        ({**buy, "pay": {"red": 1}}, "That card costs you 2 red and 1 black."),
        ({**buy, "pay": {"red": 2, "black": 2, "gold": -1}}, "Pay with whole tokens"),
        ({**buy, "pay": {"red": 1.5, "black": 1, "gold": 0.5}}, "Pay with whole tokens"),
        ({"type": "take", "gems": {"red": -1}}, "Name each token by its colour"),
        ({"type": "reserve", "card": "1-02"}, "You already hold three reserved cards."),
        ({"type": "reserve", "tier": 2}, "You already hold three reserved cards."),
    ]:
        answer = ada.act(game, action)
        assert refusal(answer) == (422, "INVALID_ACTION")
        assert answer.json()["message"].startswith(reason)
    assert ada.view(game) == before
    after = ok(ada.act(game, {**buy, "pay": {"red": 2, "gold": 1}}))
    assert [token["face"] for token in after["table"]["stacks"]["tokens.0"]["cards"]] == ["black", "green", "green"]


def test_three_of_four_start_early_with_the_setup_for_three(server):
    game, ada, bo = started(server, "splendor", seats=4)
    ok(ada.post(f"/games/{game}/bots", seat=3, level="easy"))
    view = ok(bo.post(f"/games/{game}/start"))
    stacks = view["table"]["stacks"]
    assert (view["status"], [seat["bot"] for seat in view["seats"]]) == ("playing", [None, None, "easy"])
    assert (stacks["bank"]["count"], stacks["nobles"]["count"], "reserved.3" in stacks) == (5 * 5 + 5, 4, False)
    with ada.socket(game) as socket:
        for player in (ada, bo):
            ok(player.act(game, {"type": "take", "gems": ["red", "white", "blue"]}))
        socket.wait_for(type="update", active=[2])
        socket.wait_for(type="update", active=[0])
    assert ada.view(game)["table"]["vars"]["round"] == 2


def test_a_blind_reserve_is_never_named_to_others(server):
    game, ada, bo = started(server, "splendor", seats=2)
    public = Player(server)
    with bo.socket(game) as rival, public.socket(game) as watcher:
        for socket in (rival, watcher):
            socket.receive()
        [card] = ok(ada.act(game, {"type": "reserve", "tier": 3}))["table"]["stacks"]["reserved.0"]["cards"]
        probes = [bo.act(game, {"type": kind, "card": card["face"]}) for kind in ("buy", "reserve")]
        ok(bo.act(game, {"type": "reserve", "tier": 3}))
        for socket in (rival, watcher):
            socket.wait_for(type="update", active=[0])
    assert [refusal(probe) for probe in probes] == [(422, "INVALID_ACTION")] * 2
    paths = [f"/games/{game}", f"/games/{game}/updates", f"/games/{game}/record", "/games"]
    answers = [*probes, *(viewer.get(path) for viewer in (bo, public) for path in paths)]
    told = "".join([*rival.frames, *watcher.frames, *(answer.text for answer in answers)])
    assert card["id"] in told
    # A date can hold a card's number too, but always after a digit.
    assert not re.search(rf"(?<!\d){card['face']}", told)
    assert public.view(game)["table"]["stacks"]["reserved.0"]["cards"] == [{**card, "face": None, "deck": "tier3"}]
