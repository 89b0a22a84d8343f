"""A stack's components in words, with what is printed and marked on them."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from facedown.kit.words.wording import HIDDEN, Wording, runs
from facedown.protocol.rules import StackRule
from facedown.protocol.views import Card, StackView

_POSITION_FIELDS = ("at", "place", "position")
_MOST_IN_FULL = 3
"""More cards than this in a seat's open display are summed up."""


def stack_lines(words: Wording, name: str, stack: StackView) -> list[str]:
    """Returns one line, or a heading and a line for each card. An empty stack of no interest gets none."""
    rule, cards = words.stacks[name], stack["cards"]
    look, label = words.look.get("stacks", {}).get(rule["name"], {}), rule.get("label")
    title = f"{name} ({label})" if label and label.lower() != rule["name"] else name
    if not stack["count"]:
        return [] if rule["per_seat"] or look.get("place") == "nowhere" else [f"{title}: empty"]
    by_position = "places" in stack or _is_picked_by_position(words, rule)
    if not cards or not (by_position or any(card["face"] or "marks" in card for card in cards)):
        return [f"{title}: {stack['count']} hidden"]
    if not by_position and _is_display(words, rule, stack):
        return [f"{title}: {_summed_up(words, cards)}"]
    unfollowed = stack["count"] - len(cards)
    if by_position or unfollowed:
        items = [f"at {card['at']}: {_card(words, rule, card)}" for card in cards]
        items += [f"{unfollowed} more hidden"] * bool(unfollowed)
    else:
        if order := look.get("sort"):
            cards = sorted(cards, key=lambda card: order.index(card["face"]) if card["face"] in order else len(order))
        items = [_card(words, rule, card) for card in cards]
        if all(_is_token(words, card) for card in cards):
            items = list(Counter(items).elements())
    if len(items) > 1 and any(("(" if by_position else ",") in item for item in items):
        return [f"{title}:", *(f"  {item}" for item in items)]
    # A count after a die would read as a bid.
    return [f"{title}: {', '.join(items) if any('state' in card for card in cards) else runs(items)}"]


def _card(words: Wording, rule: StackRule, card: Card) -> str:
    title = words.face(card)
    notes = []
    printed = words.printed.get(card["face"] or "", {})
    if untold := {key: value for key, value in printed.items() if title == card["face"] or str(value) not in title}:
        notes.append(words.value(untold))
    if state := {key: value for key, value in card.get("state", {}).items() if (key, str(value)) != ("value", title)}:
        notes.append(words.value(state))
    if title == HIDDEN and "deck" in card:
        notes.append(card["deck"])
    if card.get("side") == "up":
        notes.append("face up")
    notes += _marks(words, rule, card)
    return f"{title} ({'; '.join(notes)})" if notes else title


def _marks(words: Wording, rule: StackRule, card: Card) -> Iterator[str]:
    if words.look.get("stacks", {}).get(rule["name"], {}).get("place") == "side":
        return
    for mark, value in card.get("marks", {}).items():
        look = words.look.get("marks", {}).get(mark, {})
        is_hint = look.get("draw") in ("known", "ruled_out")
        # What was hinted of a card no longer matters once it lies in the open.
        if not (is_hint and card["face"] and not rule["per_seat"]):
            label = look.get("label", words.key(mark))
            yield label if value is True else f"{label} {words.value(value, mark, 'value' if is_hint else None)}"


def _is_picked_by_position(words: Wording, rule: StackRule) -> bool:
    for action in words.rules["actions"]:
        looks = words.look.get("actions", {}).get(action["type"], {}).get("fields", {})
        for field in action["schema"].get("properties", {}):
            look = looks.get(field, {})
            if look.get("picks") == "position" and look.get("stack", rule["name"]) == rule["name"]:
                return True
            # Without a look, a position is in a stack with places if the game has one, and otherwise in a hand.
            if "picks" not in look and field in _POSITION_FIELDS and rule["per_seat"]:
                return not any("places" in each for each in words.rules["stacks"])
    return False


def _is_token(words: Wording, card: Card) -> bool:
    deck = card.get("deck") or words.rules["decks"][0]["name"]
    return words.look.get("decks", {}).get(deck, {}).get("shape") == "token" or deck in ("tokens", "coins", "chips")


def _is_display(words: Wording, rule: StackRule, stack: StackView) -> bool:
    """Whether these are cards that a seat has collected in the open, which matter by what they add up to."""
    cards = stack["cards"]
    if not (rule["per_seat"] and rule["owner"] == rule["others"] == "faces" and len(cards) > _MOST_IN_FULL):
        return False
    named = [value for action in words.snapshot["legal"] for value in action.values()]
    return all(
        card["face"] in words.printed
        and words.face(card) == card["face"]
        and card["face"] not in named
        and not card.keys() & {"marks", "state"}
        for card in cards
    )


def _summed_up(words: Wording, cards: list[Card]) -> str:
    columns: dict[str, list[Any]] = {}
    for card in cards:
        for key, value in words.printed[card["face"] or ""].items():
            if not isinstance(value, list | dict):
                columns.setdefault(key, []).append(value)
    parts = [runs(words.face(card) for card in cards)]
    for key, values in columns.items():
        is_amount = all(type(value) is int for value in values)
        total = f"{sum(values)} in all" if is_amount else runs(sorted(words.value(value) for value in values))
        parts.append(f"{key}: {total}")
    return "; ".join(parts)
