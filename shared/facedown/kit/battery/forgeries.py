"""Actions that a client should not send: old ones, other seats' ones, and listed ones with a part changed."""

from random import Random
from typing import Any

from facedown.kit.play.match import Match
from facedown.kit.rules.actions import action_type, dump_action, parse_action, sent_names
from facedown.protocol.views import ActionJson, Form

_ODD: list[Any] = [-1, 0, 99, 0.5, "", "nonsense", None, True, [], {}]


def forge(match: Match, action: ActionJson, random: Random) -> ActionJson:
    if random.random() < 0.3:
        return action
    faces = [card.face for card in match.history.layout.components]
    # An optional field is in no listed action, and is where a forged cost would go.
    model = match.game.actions[action["type"]]
    key = random.choice([*sent_names(model).values()] * 4 + ["extra", "type"])
    if key == "type":
        return {**action, "type": random.choice([*match.game.actions, "nonsense"])}
    return {**action, key: _changed(action.get(key), faces, random)}


def is_allowed(match: Match, seat: int, sent: ActionJson, legal: list[ActionJson], forms: list[Form]) -> bool:
    """Whether an action that was accepted is listed, a variant of a listed one, an open move, or unlisted."""
    for model in match.game.phase(match.state.phase).actions:
        if action_type(model) == sent["type"]:
            if not model.listed or any(form["type"] == sent["type"] for form in forms):
                return True
            return dump_action(parse_action(model, sent).listed_as(match.view(seat))) in legal
    return False


def _changed(value: Any, faces: list[str | None], random: Random) -> Any:
    if random.random() < 0.2:
        return random.choice(_ODD)
    if isinstance(value, list) and value:
        other = _changed(value[0], faces, random)
        return random.choice([value[1:], [*value, value[0]], value[::-1], [other, *value[1:]]])
    if isinstance(value, dict) and value:
        key = random.choice(list(value))
        return {**value, key: _changed(value[key], faces, random)}
    if isinstance(value, int | float):
        return value + random.choice([-20, -2, -1, 1, 2, 20])
    face = random.choice(faces) if faces and random.random() < 0.7 else "nonsense"
    return face if isinstance(value, str) else random.choice([face, 1, [face], {face: 1}, {face: -1}])
