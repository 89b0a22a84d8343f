"""Everything a game is written with."""

from facedown.kit.actions import Action, Phase, otherwise
from facedown.kit.cards import PLAYING_CARDS, rank, suit
from facedown.kit.declarations import Deck, RulesError, Stack, Variable
from facedown.kit.game import Export, Game
from facedown.kit.options import Options
from facedown.kit.state import BOX, Card
from facedown.kit.table import Table
from facedown.kit.thinking import Turn
from facedown.kit.view import View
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
