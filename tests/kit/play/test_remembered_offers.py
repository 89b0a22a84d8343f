"""An action that was just offered is accepted without listing the offers again. Any other is checked in full."""

import pytest

from facedown.games.zing import zing
from facedown.games.zing.rules import Play
from facedown.kit.play.match import Match
from facedown.kit.play.remembered_offers import remember, was_offered
from facedown.kit.play.simulation import NOW, player
from facedown.protocol.errors import Refused


def dealt():
    match = Match.new(zing, "game", bytes(32), NOW, 2, {})
    match.commit(match.decide({"type": "open", "at": NOW, "user": player(0), "seat": 0}))
    match.commit(decision := match.decide({"type": "join", "at": NOW, "user": player(1)}))
    return match, decision


def act(seat, action):
    return {"type": "act", "at": NOW, "user": player(seat), "action": action}


def test_the_offers_are_listed_once_a_move_and_the_decision_is_the_same(monkeypatch):
    match, last = dealt()
    command, asked, offer = act(1, last.legal[1][0]), [], Play.offer
    monkeypatch.setattr(Play, "offer", lambda view: asked.append(view.seat) or offer(view))
    decision = match.decide(command, last.offers_to_remember())
    assert asked == [0]
    assert decision == match.decide(command)


def test_what_was_not_offered_is_refused(monkeypatch):
    match, last = dealt()
    monkeypatch.setattr(Play, "check", lambda action, view: None)
    others_card = {"type": "play", "card": match.view(0).faces("hand.0")[0]}
    for command in (act(1, others_card), act(0, others_card), act(0, last.legal[1][0])):
        with pytest.raises(Refused):
            match.decide(command, last.offers_to_remember())


def test_an_action_inside_an_offered_one_was_not_offered():
    offers = {0: remember([{"type": "repeat", "actions": [{"type": "a"}, {"type": "win"}, {"type": "b"}]}])}
    assert not was_offered(offers, 0, {"type": "win"})
