"""Choosing a move: by its rating, or near the end of the deck by playing the game out from guesses."""

from collections.abc import Sequence
from functools import cache
from random import Random

from facedown.games.fireworks import Discard, Hint, Play
from facedown.games.fireworks_strong.model import Model, Move
from facedown.games.fireworks_strong.ratings import UNCONVENTIONAL, Ratings
from facedown.kit import Action, Turn

ENDGAME_DECK = 3
"""The bot looks ahead once the deck has no more cards than this. Earlier, the luck of the draw hides the best move."""
MOST_GUESSES = 12
HINTS_TRIED = 2
CLEAR_GAIN = 2
"""The points by which a move must beat the best-rated one, over all the guesses together."""


def strong(turn: Turn) -> Action:
    ratings = Ratings(Model.seen_in(turn))
    moves = _candidates(ratings.moves())
    is_endgame = len(ratings.model.deck) <= ENDGAME_DECK and len(moves) > 1
    name, at, about = _best_in_playouts(turn, ratings, moves) if is_endgame else moves[0]
    return Hint(seat=at, about=about) if name == "hint" else Play(at=at) if name == "play" else Discard(at=at)


def _candidates(rated: dict[Move, float]) -> list[Move]:
    """Returns the moves that are worth playing out, the best-rated first."""
    moves = sorted(rated, key=rated.__getitem__, reverse=True)
    hints = [move for move in moves if move.name == "hint" and rated[move] > UNCONVENTIONAL / 2][:HINTS_TRIED]
    return [move for move in moves if move.name != "hint" or move in hints] or moves[:1]


def _best_in_playouts(turn: Turn, ratings: Ratings, moves: list[Move]) -> Move:
    model = ratings.model

    @cache
    def final_score(faces: tuple[int, ...], move: Move) -> int:
        game, hand = model.copy(), model.hands[model.seat]
        game.hands[game.seat] = tuple(card._replace(face=face) for card, face in zip(hand, faces, strict=False))
        game.deck = faces[len(hand) :]
        game.take(move)
        while not game.is_decided:
            rated = Ratings(game).moves()
            game.take(max(rated, key=rated.__getitem__))
        return game.score

    guesses: list[tuple[int, ...]] = []
    ceiling = model.score + model.progress.needed.bit_count()
    totals, compared = dict.fromkeys(moves, 0), 0
    for _ in turn.batches(len(moves), MOST_GUESSES * len(moves)):
        guesses.append(guess(ratings, turn.random))
        # The other moves need no playouts for as long as the first scores all that can be scored.
        if compared or final_score(guesses[-1], moves[0]) < ceiling:
            for move in moves:
                totals[move] += sum(final_score(faces, move) for faces in guesses[compared:])
            compared = len(guesses)
    best = max(moves, key=totals.__getitem__)
    return best if totals[best] >= totals[moves[0]] + CLEAR_GAIN else moves[0]


def guess(ratings: Ratings, random: Random) -> tuple[int, ...]:
    """Returns faces for the bot's hand and then the deck. They fit the marks, and if possible the conventions."""
    model, unseen = ratings.model, ratings.unseen
    marked = [card.possible for card in model.hands[model.seat]]
    faces = _dealt(ratings.mine, unseen, random) or _dealt(marked, unseen, random)
    assert faces is not None
    return tuple(faces[: len(marked) + len(model.deck)])


def _dealt(allowed: Sequence[int], unseen: list[int], random: Random) -> list[int] | None:
    """Returns the unseen faces in a random order in which the first ones are as allowed, or None if there is none."""
    shuffled = random.sample(unseen, len(unseen))
    if not allowed:
        return shuffled
    # The card that is known best is dealt first, so that a vaguer one does not take its face.
    at = min(range(len(allowed)), key=lambda at: allowed[at].bit_count())
    for face in dict.fromkeys(face for face in shuffled if face & allowed[at]):
        others = [*unseen]
        others.remove(face)
        if (rest := _dealt([*allowed[:at], *allowed[at + 1 :]], others, random)) is not None:
            return [*rest[:at], face, *rest[at:]]
    return None
