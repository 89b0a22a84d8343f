"""A seat's chance to win, for a review. The real rules are too slow for the kit's own estimate."""

from facedown.games.phantom_go.bots.memory import recall
from facedown.games.phantom_go.bots.strong import BATCH_POINTS, new_search
from facedown.kit import Turn

MOST_GAMES = 2000


def chances(turn: Turn) -> float:
    """Returns the share of random games that the seat wins, in guessed placements of the unseen stones."""
    search = new_search(turn, recall(turn))
    for games in turn.batches(BATCH_POINTS // turn.view.options.size**2, MOST_GAMES):
        search.run(games)
    return search.wins / search.games
