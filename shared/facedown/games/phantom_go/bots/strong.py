"""Phantom Go's strong bot: Monte Carlo over placements of the unseen stones, and the judgement of when to pass."""

from typing import TYPE_CHECKING

from facedown.games.phantom_go.bots.memory import Memory, recall
from facedown.games.phantom_go.rules.board import neighbours
from facedown.games.phantom_go.rules.play import Pass, Place, tries
from facedown.kit import Action, Turn

if TYPE_CHECKING:
    from facedown.games.phantom_go.bots.search import Prospect, Search

BATCH_POINTS = 16_000
"""The size of a batch: its number of playouts times the board's area."""
MOST_GAMES = 6000
GAMES_WHEN_DECIDED = 400
DECIDED = 0.97
"""The share of the random games that one side must win."""
CURIOSITY = 0.5
"""How much more a point is worth if it is likely to be refused, which shows a stone for nothing."""
SECURE = 0.9
HOPELESS = 0.15
CLEAR_GAIN = 0.03


def warm_up() -> None:
    from facedown.games.phantom_go.bots import search

    search.warm_up()


def new_search(turn: Turn, memory: Memory) -> "Search":
    from facedown.games.phantom_go.bots.search import Search

    view, komi = turn.view, turn.view.options.komi
    return Search(memory, view.seat, view["stones"][1 - view.seat], float(komi if view.seat else -komi), turn.random)


def strong(turn: Turn) -> Action:
    view = turn.view
    if view.phase == "counting" or len(turn.legal) == 1:
        return turn.legal[0]
    size, memory = view.options.size, recall(turn)
    search = new_search(turn, memory)
    for games in turn.batches(BATCH_POINTS // size**2, MOST_GAMES):
        search.run(games)
        if search.games >= GAMES_WHEN_DECIDED and not 1 - DECIDED < search.wins / search.games < DECIDED:
            break
    offered = {each.y * size + each.x for each in turn.legal if isinstance(each, Place)} - memory.shut
    worth = {
        point: prospect.gain * (1 + CURIOSITY * (1 - prospect.open))
        for point, prospect in search.prospects().items()
        if point in offered and _is_worth_a_turn(point, prospect, memory, search.wins / search.games)
    }
    return tries(size)[max(worth, key=worth.__getitem__)] if worth else Pass()


def _is_worth_a_turn(point: int, prospect: "Prospect", memory: Memory, chance: float) -> bool:
    """Area scoring charges nothing for a needless stone, so only a bot that is sure to win leaves anything to trust."""
    if abs(prospect.gain) > CLEAR_GAIN:
        return prospect.gain > 0
    winning = chance >= DECIDED
    if prospect.owned > (SECURE if winning else DECIDED):
        return any(near in memory.found for near in neighbours(len(memory.board))[point])
    return prospect.kept > HOPELESS or not (winning or point in memory.lost)
