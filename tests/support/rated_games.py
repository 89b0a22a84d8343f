"""Made-up summaries of rated games, between players of known strength."""

from facedown.protocol.moments import moment


def user(number):
    return {"id": f"u{number:016x}", "name": f"Player {number}"}


def ended_at(number):
    return moment(1_700_000_000 + 60 * number)


def rated_game(number, players, ranks, sides=None, kind="war", **result):
    """`players` are numbers, by seat. The games end a minute apart, in the order of their `number`."""
    winners = [seat for seat, rank in enumerate(ranks) if rank == 1]
    best = "drawn" if len(winners) == len(players) else "won"
    return {
        "id": f"g{number:011}",
        "kind": kind,
        "status": "finished",
        "phase": None,
        "seats": [
            {"seat": seat, "user": user(each), "bot": None, "connected": True} for seat, each in enumerate(players)
        ],
        "observers": [],
        "options": {"rated": True},
        "rated": True,
        "created_at": ended_at(number - 0.5),
        "result": {
            "winners": winners,
            "reason": "played",
            "scores": None,
            "outcomes": [best if rank == 1 else "lost" for rank in ranks],
            "ranks": ranks,
            "sides": sides or list(range(len(players))),
            "ended_at": ended_at(number),
            **result,
        },
    }


def simulated_game(number, random, player_count, sides, spread=4.0, kind="war"):
    """A player's strength is from 0 to `spread`, by their number. A side plays at its mean, give or take 1."""
    players = random.sample(range(player_count), len(sides))
    members = {side: [each for each, its in zip(players, sides, strict=True) if its == side] for side in sides}
    form = {side: random.gauss(spread * sum(own) / len(own) / player_count, 1) for side, own in members.items()}
    ranks = [1 + sum(form[other] > form[side] for other in sides) for side in sides]
    return rated_game(number, players, ranks, sides, kind)
