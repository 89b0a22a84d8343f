"""A seat's chance to win, for a review. The real rules are too slow for the kit's own estimate."""

from facedown.games.phantom_go.bots.memory import recall
from facedown.games.phantom_go.bots.strong import BATCH_POINTS
from facedown.kit import Turn

MOST_GAMES = 2000


def chances(turn: Turn) -> float:
    """Returns the share of random games that the seat wins, in guessed placements of the unseen stones."""
    from facedown.games.phantom_go.bots.search import Search

    view = turn.view
    komi = float(view.options.komi if view.seat else -view.options.komi)
    search = Search(recall(turn), view.seat, view["stones"][1 - view.seat], komi, turn.random)
    for games in turn.batches(BATCH_POINTS // view.options.size**2, MOST_GAMES):
        search.run(games)
    return search.wins / search.games
