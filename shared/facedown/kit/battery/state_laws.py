"""The laws about the true state alone."""

from collections import Counter
from math import isfinite
from operator import attrgetter

from pydantic import TypeAdapter, ValidationError

from facedown.kit.battery.laws import Broken, Law
from facedown.kit.core.layout import Layout
from facedown.kit.core.state import State
from facedown.kit.play.match import Decision, Match
from facedown.kit.rules.game import Game
from facedown.protocol.errors import explain
from facedown.protocol.views import Result

_FACE_AND_DECK = attrgetter("face", "deck")
_RESULT = TypeAdapter(Result)


def check_components(state: State, layout: Layout) -> None:
    cards = [card for pile in state.stacks.values() for card in pile.slots if card]
    found, declared = (Counter(map(_FACE_AND_DECK, each)) for each in (cards, layout.components))
    if found.items() != declared.items():
        lost, extra = ([face for face, _ in each] for each in (declared - found, found - declared))
        raise Broken(Law.components, f"Lost: {lost}. Too many: {extra}.")
    if len({card.id for card in cards}) != len(cards):
        raise Broken(Law.components, "Two components have the same id.")


def check_turns(match: Match, decision: Decision) -> None:
    """Checks that somebody can act. Call this after the decision has been committed."""
    state = match.state
    if state.status != "playing":
        return
    if state.awaits_referee and not match.offered(None):
        raise Broken(Law.turns, f"The referee was asked in the phase {state.phase!r}, but has no fallback on offer.")
    if match.game.is_fixed_time(state.phase):
        if ("round", None) not in state.timers:
            raise Broken(Law.turns, f"The phase {state.phase!r} lasts a fixed time, but no timer runs.")
    elif not state.awaits_referee and not (state.active and all(decision.legal.get(seat) for seat in state.active)):
        raise Broken(Law.turns, f"Nobody can act in the phase {state.phase!r}.")


def check_result(game: Game, state: State) -> None:
    try:
        result = _RESULT.validate_python(state.result, strict=True)
    except ValidationError as error:
        raise Broken(Law.result, f"In {state.result}: {explain(error)}") from None
    contenders = state.contenders()
    if not set(result["winners"]) <= set(contenders):
        raise Broken(Law.result, f"The winners are {result['winners']}, but only {contenders} can win.")
    sides, still_in = game.open_sides(len(state.seats)), state.still_in()
    winning = {sides[seat] for seat in result["winners"]}
    if still_in and not game.sides and not winning <= {sides[seat] for seat in still_in}:
        raise Broken(Law.result, f"The winners are {result['winners']}, but only {still_in} are still in.")
    if [seat for seat, outcome in enumerate(result["outcomes"]) if outcome in ("won", "drawn")] != result["winners"]:
        raise Broken(Law.result, f"The winners are {result['winners']}, but the outcomes are {result['outcomes']}.")
    scores = result["scores"]
    if scores is not None and (len(scores) != len(state.seats) or not all(map(isfinite, scores))):
        raise Broken(Law.result, f"The scores are {scores}, and not one number for each of {len(state.seats)} seats.")
