"""Werewolf's strong bot: reading the talk, weighing who has which role, and choosing its moves and its words."""

from facedown.games.werewolf_strong import day, night
from facedown.kit import Action, Turn


def strong(turn: Turn) -> Action:
    return day.speak_and_vote(turn) if turn.view.phase == "day" else night.act(turn)
