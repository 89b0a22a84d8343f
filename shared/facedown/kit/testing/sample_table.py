"""A made-up moment of a game, from which its rules page draws the table."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from facedown.kit.core.declarations import RulesError
from facedown.kit.play.bot_names import free_bot_names
from facedown.kit.rules.game import Game
from facedown.kit.testing.position import Position
from facedown.protocol.messages import Sample
from facedown.protocol.views import BOT_PREFIX, Seat, Snapshot

_SEATS = 4
_GAMES = 4
_STEPS = 40


def sample_table(game: Game) -> Sample:
    """Plays the start of a few seeded games, and picks the fullest table in the phase where seat 0 is asked most."""
    seats = min(game.seats, key=lambda count: abs(count - _SEATS))
    moments = [each for seed in range(_GAMES) for each in _turns_of_seat_0(Position(game, seats=seats, seed=seed))]
    if not moments:
        raise RulesError(f"{game.kind}: Seat 0 was not asked in the first {_STEPS} steps of {_GAMES} games.")
    [(usual_phase, _)] = Counter(each["phase"] for each in moments).most_common(1)
    chosen = max((each for each in moments if each["phase"] == usual_phase), key=_fullness)
    # A timer of a made-up game would end at no time that means anything to the reader.
    snapshot: Snapshot = {**chosen, "id": "sample", "seats": _with_bots(chosen["seats"]), "timers": []}
    return {"rules": game.layout(game.options()).rules, "snapshot": snapshot}


def _turns_of_seat_0(position: Position) -> Iterator[Snapshot]:
    for step in range(1, _STEPS + 1):
        state = position.match.state
        # A referee can take seconds, and rules mostly on the end.
        if state.result or state.awaits_referee:
            return
        if 0 in state.active:
            yield position.snapshot(0)
        # Easy bots that all think alike would only tie.
        position.step("easy" if step % 5 else "random")


def _fullness(snapshot: Snapshot) -> tuple[int, int, int]:
    """Counts the stacks, and then the variables, that have something to show. A tie goes to the middle of the play."""
    table = snapshot["table"]
    stacks = sum(stack["count"] > 0 for stack in table["stacks"].values())
    return stacks, sum(map(bool, table["vars"].values())), -abs(snapshot["version"] - _STEPS // 2)


def _with_bots(seats: list[Seat]) -> list[Seat]:
    you: Seat = {**seats[0], "user": {"id": "you", "name": "You"}, "connected": True}
    names = islice(free_bot_names(()), len(seats) - 1)
    bots: list[Seat] = [
        {**seat, "user": {"id": f"{BOT_PREFIX}0-{seat['seat']}", "name": name}, "bot": "easy"}
        for seat, name in zip(seats[1:], names, strict=True)
    ]
    return [you, *bots]
