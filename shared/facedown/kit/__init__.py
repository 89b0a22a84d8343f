"""Everything that a game is written with. docs/kit.md describes each name."""

from facedown.kit.core.declarations import Board, Deck, RulesError, Stack, Variable
from facedown.kit.core.state import BOX, Card
from facedown.kit.look.declaration import Look
from facedown.kit.rules.actions import Action, Phase, otherwise
from facedown.kit.rules.bot_turn import Turn
from facedown.kit.rules.cards import PLAYING_CARDS, rank, suit
from facedown.kit.rules.channels import Channel, Remark
from facedown.kit.rules.form_fields import Arrangement, Cards, Number, OneOf, Seat, Seats, Text
from facedown.kit.rules.forms import Form
from facedown.kit.rules.game import Export, Game
from facedown.kit.rules.groups import Group
from facedown.kit.rules.options import Options
from facedown.kit.table.announcements import Disclosure
from facedown.kit.table.table import Table
from facedown.kit.table.view import View
from facedown.protocol.errors import Refused

__all__ = [
    "BOX",
    "PLAYING_CARDS",
    "Action",
    "Arrangement",
    "Board",
    "Card",
    "Cards",
    "Channel",
    "Deck",
    "Disclosure",
    "Export",
    "Form",
    "Game",
    "Group",
    "Look",
    "Number",
    "OneOf",
    "Options",
    "Phase",
    "Refused",
    "Remark",
    "RulesError",
    "Seat",
    "Seats",
    "Stack",
    "Table",
    "Text",
    "Turn",
    "Variable",
    "View",
    "otherwise",
    "rank",
    "suit",
]
