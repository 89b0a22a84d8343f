"""Everything that a game is written with. docs/kit.md describes each name."""

from facedown.kit.core.declarations import Deck, RulesError, Stack, Variable
from facedown.kit.core.state import BOX, Card
from facedown.kit.rules.actions import Action, Phase, otherwise
from facedown.kit.rules.bot_turn import Turn
from facedown.kit.rules.cards import PLAYING_CARDS, rank, suit
from facedown.kit.rules.game import Export, Game
from facedown.kit.rules.options import Options
from facedown.kit.table.table import Table
from facedown.kit.table.view import View
from facedown.protocol.errors import Refused

__all__ = [
    "BOX",
    "PLAYING_CARDS",
    "Action",
    "Card",
    "Deck",
    "Export",
    "Game",
    "Options",
    "Phase",
    "Refused",
    "RulesError",
    "Stack",
    "Table",
    "Turn",
    "Variable",
    "View",
    "otherwise",
    "rank",
    "suit",
]
