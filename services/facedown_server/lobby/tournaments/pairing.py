"""Who plays whom in the next round. The same tournament always gives the same answer."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from functools import cache
from itertools import combinations
from math import ceil
from random import Random

from facedown_server.lobby.tournaments.scoring import scores
from facedown_server.lobby.tournaments.state import Tournament, present

Pair = frozenset[str]

_BYE = "bye"
_RESTARTS = 2000
"""Divided by the square of the number of players, this is how often the search for large tables starts afresh."""


def pair_round(tournament: Tournament) -> list[list[str]]:
    """Each table's players, in the order of their seats. One player alone has a bye."""
    random = Random(f"{tournament['id']}/{len(tournament['pairings'])}")
    if tournament["seats"] > 2:
        tables = _large_tables(tournament, random)
    else:
        tables = _swiss_pairs(tournament, random) if tournament["system"] == "swiss" else _round_robin_pairs(tournament)
    return [_in_seat_order(tournament, table, random) for table in tables]


def unmet_pairs(tournament: Tournament, here: Collection[str]) -> list[Pair]:
    """The pairs that a round robin has still to seat. At tables of two, an absent player's games are walkovers."""
    met = _meetings(tournament)
    needed = 1 if tournament["seats"] == 2 else 2
    pairs = map(frozenset, combinations(tournament["players"], 2))
    return [pair for pair in pairs if pair not in met and len(pair.intersection(here)) >= needed]


def table_sizes(players: int, most: int, seat_counts: list[int]) -> list[int]:
    """As few tables as possible, with the fewest seats for bots to fill, and then as even as possible."""

    @cache
    def best(players: int, tables: int) -> tuple[int, int, tuple[int, ...]]:
        if not tables:
            return 0, 0, ()
        options = []
        for size in range(max(2, players - most * (tables - 1)), min(most, players - 2 * (tables - 1)) + 1):
            bots, unevenness, sizes = best(players - size, tables - 1)
            options.append((bots + seats_for(size, seat_counts) - size, unevenness + size**2, (size, *sizes)))
        return min(options)

    return sorted(best(players, ceil(players / most))[2], reverse=True)


def seats_for(people: int, seat_counts: list[int]) -> int:
    return min(count for count in seat_counts if count >= people)


def _meetings(tournament: Tournament) -> Counter[Pair]:
    tables = (table["players"] for tables in tournament["pairings"] for table in tables)
    return Counter(frozenset(pair) for players in tables for pair in combinations(players, 2))


def _ranked(tournament: Tournament, random: Random) -> dict[str, float]:
    """The points of those who are present, best first, and equals in a random order."""
    here = [each for each in scores(tournament) if tournament["players"][each.user] == "in"]
    return {each.user: each.points for each in sorted(here, key=lambda each: (each.place, random.random()))}


def _swiss_pairs(tournament: Tournament, random: Random) -> list[list[str]]:
    """In order of importance: no second meeting, the bye to one who has sat out least, and close scores."""
    points, met = _ranked(tournament, random), _meetings(tournament)
    order = {user: place for place, user in enumerate(points)}
    costs = {
        frozenset((one, other)): 10**12 * met[frozenset((one, other))]
        + round(10**3 * (points[one] - points[other]) ** 2)
        + (order[other] - order[one] > 1)
        for one, other in combinations(points, 2)
    }
    if len(points) % 2:
        games = Counter(
            user
            for tables in tournament["pairings"]
            for table in tables
            for user in table["players"]
            if table["status"] not in ("bye", "walkover")
        )
        for user, place in order.items():
            sat_out = len(tournament["pairings"]) - games[user]
            costs[frozenset((user, _BYE))] = 10**10 * sat_out + 10**7 * (len(order) - place)
    highest = max(costs.values()) + 1
    pairs = _heaviest_matching({pair: highest - cost for pair, cost in costs.items()}, seats_all=True)
    tables = [sorted(pair - {_BYE}, key=order.__getitem__) for pair in pairs]
    return sorted(tables, key=lambda table: (len(table) == 1, order[table[0]]))


def _round_robin_pairs(tournament: Tournament) -> list[list[str]]:
    """The circle method needs the fewest rounds. Those whom it leaves idle, such as late joiners, meet beside it."""
    size = tournament["starters"] + tournament["starters"] % 2
    first, *ring = [*tournament["players"], _BYE][:size]
    turn = len(tournament["pairings"]) % len(ring)
    circle = [first, *ring[turn:], *ring[:turn]]
    planned = {frozenset(pair) for pair in zip(circle, reversed(circle), strict=True)}
    here = present(tournament)
    pairs = _heaviest_matching({pair: 10 if pair in planned else 1 for pair in unmet_pairs(tournament, here)})
    idle = [user for user in here if not any(user in pair for pair in pairs)]
    return [*map(sorted, pairs), *([user] for user in idle)]


def _heaviest_matching(weights: Mapping[Pair, int], *, seats_all: bool = False) -> list[Pair]:
    # It takes memory and time that a server with no tournaments need not spend.
    import networkx

    graph: networkx.Graph[str] = networkx.Graph()
    graph.add_weighted_edges_from((min(pair), max(pair), weight) for pair, weight in weights.items())
    return sorted(map(frozenset, networkx.max_weight_matching(graph, maxcardinality=seats_all)), key=sorted)


def _large_tables(tournament: Tournament, random: Random) -> list[list[str]]:
    """A round robin seats as many strangers together as it can. A Swiss round weighs that against close scores."""
    points, met = _ranked(tournament, random), _meetings(tournament)
    is_swiss = tournament["system"] == "swiss"

    @cache
    def cost(one: str, other: str) -> int:
        meetings = met[frozenset((one, other))]
        if is_swiss:
            return 1000 * meetings + round(1000 * (points[one] - points[other]) ** 2)
        return 1000 * bool(meetings) + meetings

    order, tries = list(points), []
    sizes = table_sizes(len(order), tournament["seats"], tournament["seat_counts"])
    for _ in range(1 + _RESTARTS // len(order) ** 2):
        rest = iter(order)
        tables = [[next(rest) for _ in range(size)] for size in sizes]
        while _swap_for_the_better(tables, cost):
            pass
        tries.append(tables)
        random.shuffle(order)
    return min(tries, key=lambda tables: sum(cost(*pair) for table in tables for pair in combinations(table, 2)))


def _swap_for_the_better(tables: list[list[str]], cost: Callable[[str, str], int]) -> bool:
    def at(table: list[str], seat: int, user: str) -> int:
        return sum(cost(user, other) for number, other in enumerate(table) if number != seat)

    has_swapped = False
    for one, other in combinations(tables, 2):
        for a in range(len(one)):
            for b in range(len(other)):
                if at(one, a, other[b]) + at(other, b, one[a]) < at(one, a, one[a]) + at(other, b, other[b]):
                    one[a], other[b], has_swapped = other[b], one[a], True
    return has_swapped


def _in_seat_order(tournament: Tournament, players: list[str], random: Random) -> list[str]:
    """Whoever has had the late seats most gets the first."""
    earlier = [table["players"] for tables in tournament["pairings"] for table in tables]
    lateness = {user: sum(2 * each.index(user) + 1 - len(each) for each in earlier if user in each) for user in players}
    return sorted(players, key=lambda user: (-lateness[user], random.random()))
