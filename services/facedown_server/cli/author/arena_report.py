"""What `facedown arena` prints."""

import json
from collections.abc import Mapping

from facedown.kit import Game
from facedown.kit.testing.arena_figures import Rate, Standing


def as_json(games: int, draws: int, standings: Mapping[str, Standing]) -> str:
    return json.dumps(
        {
            "games": games,
            "wins": {name: each.wins for name, each in standings.items()},
            "draws": draws,
            "losses": {name: each.losses for name, each in standings.items()},
            "scores": {name: each.mean_score for name, each in standings.items()},
            "score_intervals": {name: each.score_interval for name, each in standings.items()},
            "sides": {
                name: {side: {"games": own.games, "wins": own.wins} for side, own in each.sides.items()}
                for name, each in standings.items()
            },
        }
    )


def as_text(game: Game, games: int, draws: int, standings: Mapping[str, Standing]) -> str:
    heading = f"{game.title}: {games} game{'s' * (games != 1)}"
    if game.cooperative:
        heading += ". All win or lose together."
        if len({(each.wins, each.mean_score) for each in standings.values()}) == 1:
            standings = {" + ".join(standings): next(iter(standings.values()))}
    else:
        heading += f", {draws} drawn. A draw is shared among those who tied."
    heading += " Lower scores are better." * game.lowest_wins
    if game.teams or game.sides:
        heading += " A bot has won if any of its seats has, and its share counts each seat."
    sides = {name: {f"  as {side}": own for side, own in each.sides.items()} for name, each in standings.items()}
    lines, width = [heading], max(len(label) for name in standings for label in (name, *sides[name]))
    for name, each in standings.items():
        lines.append(f"{name:<{width}}  {_wins(each.wins, each.share)}{_score(each)}")
        lines += [
            f"{label:<{width}}  {_wins(own.wins, own.share)}  of {own.games}" for label, own in sides[name].items()
        ]
    return "\n".join(lines)


def _wins(wins: int, rate: Rate) -> str:
    return f"{wins:>5} won  {rate.share:6.1%}  (95%: {rate.low:.1%} to {rate.high:.1%})"


def _score(standing: Standing) -> str:
    if standing.mean_score is None:
        return ""
    interval = " (95%: {:,.2f} to {:,.2f})".format(*standing.score_interval) if standing.score_interval else ""
    return f"  mean score {standing.mean_score:,.2f}{interval}"
