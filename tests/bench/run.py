"""`make bench`: Facedown beside boardgame.io and Colyseus, and against itself as it grows. Linux only.

The contenders take turns in each round, and every figure is the median of its rounds.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from statistics import median

from tests.bench import environments, footprint, inside, reconnect, slow_games
from tests.bench import replay as replay_costs
from tests.bench import standings as standings_costs
from tests.bench.oracles import run as compare_with_oracles
from tests.support.stack import FACEDOWN, clean_environment

PEERS = Path(__file__).with_name("peers")
PORT = 21100


def driven(peer, sync="1s", **flags):
    """One run of the Node driver, which starts a server of its own."""
    command = ["node", "bench.mjs", "--peer", peer, "--port", str(PORT), *(f"--{k}={v}" for k, v in flags.items())]
    environment = clean_environment({"FACEDOWN_BIN": FACEDOWN, "FACEDOWN_SYNC": sync})
    done = subprocess.run(command, cwd=PEERS, env=environment, stdout=subprocess.PIPE, text=True)
    print(f"  {done.stdout.strip()}", file=sys.stderr)
    if done.returncode or (result := json.loads(done.stdout)).get("errors"):
        sys.exit(f"This run failed: {' '.join(command)}")
    return result


def in_turn(rounds, *runs):
    """For each run, a function that gives the median of a field."""
    results = zip(*([driven(**run) for run in runs] for _ in range(rounds)), strict=True)

    def medians(of):
        return lambda pick: median(pick(each) if callable(pick) else each[pick] for each in of)

    return [medians(each) for each in results]


def compare(what, ours, theirs, unit=""):
    print(f"{what}: {ours:,.1f}{unit} against {theirs:,.1f}{unit}, {ours / theirs:.2f}x", flush=True)


def part(name):
    return lambda result: sum(us for each, us in result["parts_us"] if each == name)


def load(rounds):
    peers = ({"peer": name} for name in ("facedown", "bgio-memory", "colyseus", "bgio-postgres"))
    ours, memory, colyseus, postgres, synced = in_turn(rounds, *peers, {"peer": "facedown", "sync": "always"})
    compare("CPU a move, against boardgame.io in memory", ours("cpu_us"), memory("cpu_us"), " us")
    compare("CPU a move, against Colyseus", ours("cpu_us"), colyseus("cpu_us"), " us")
    compare("CPU a move, against boardgame.io on Postgres", ours("cpu_us"), postgres("cpu_us"), " us")
    compare("Moves a second, against boardgame.io on Postgres", ours("moves_per_s"), postgres("moves_per_s"))
    compare("The same with FACEDOWN_SYNC=always", synced("moves_per_s"), postgres("moves_per_s"))
    print(
        "Our CPU a move:",
        ", ".join(f"{name} {ours(part(name)):.0f} us" for name in ("engine", "edge", "nats", "log", "lobby")),
    )


def secrets(rounds):
    """War hides nothing that matters, so this is `load` on Zing, with its hidden hands."""
    peers = ({"peer": name, "kind": "zing"} for name in ("facedown", "bgio-memory", "colyseus"))
    ours, memory, colyseus = in_turn(rounds, *peers)
    compare("CPU a move of Zing, against boardgame.io in memory", ours("cpu_us"), memory("cpu_us"), " us")
    compare("CPU a move of Zing, against Colyseus", ours("cpu_us"), colyseus("cpu_us"), " us")


def latency(rounds):
    pace = {"games": 500, "rate": 500, "seconds": 15}
    ours, memory = in_turn(rounds, {"peer": "facedown", **pace}, {"peer": "bgio-memory", **pace})
    compare("CPU a move at 500 a second, against boardgame.io in memory", ours("cpu_us"), memory("cpu_us"), " us")
    for field in ("p50_ms", "p99_ms"):
        compare(
            f"500 games at a move a second, {field[:3]}, against boardgame.io in memory",
            ours(field),
            memory(field),
            " ms",
        )


def memory(rounds):
    idle = {"mode": "idle", "games": 500}
    ours, colyseus = in_turn(rounds, {"peer": "facedown", **idle}, {"peer": "colyseus", **idle})
    compare("An idle game's memory, against Colyseus", ours("kb_per_game"), colyseus("kb_per_game"), " KB")
    compare("The empty server, against Colyseus", ours("empty_mb"), colyseus("empty_mb"), " MB")


def bots(rounds):
    """One round, since it compiles every bot and then waits for the workers to end."""
    found = footprint.through_every_bot()
    print(f"  peaks: { {kind: round(mb) for kind, mb in found['peaks'].items()} }", file=sys.stderr)
    print(
        f"Memory: {found['empty']:.0f} MB when empty; {max(found['peaks'].values()):.0f} MB at the peak, while the "
        f"strong bots compile and play; {found['after']:.0f} MB after that; {found['idle']:.0f} MB when idle again",
        flush=True,
    )


def club(rounds):
    """One round of ten minutes."""
    found = footprint.club_evening(10)
    print(
        f"Forty people at ten tables, on one core: {found['peak']:.0f} MB at the peak and {found['last']:.0f} MB at "
        f"the end; {found['moves']:,} moves, answered in {found['p50']:.0f} ms (p99 {found['p99']:.0f} ms); "
        f"{found['said']:,} messages; {found['strong_moves']:.0f} strong bots' moves; "
        f"{found['faults']} warnings or errors in the log",
        flush=True,
    )


def killed(rounds):
    with inside.server() as server:
        results = [footprint.restart_seconds(server) for _ in range(rounds)]
    each = ", ".join(f"{name} {median(result[name] for result in results):.2f} s" for name in results[0])
    print(f"From killing a service until it answers again: {each}", flush=True)


def growth(rounds):
    [ours] = in_turn(rounds, {"peer": "facedown", "mode": "growth", "kind": "endless_war", "games": 30})
    for field, name in (("cpu_us", "CPU in us"), ("sent", "bytes sent"), ("stored", "bytes stored")):
        late, early = (ours(lambda result, when=when, field=field: result[when][field]) for when in ("late", "early"))
        compare(f"Move 1,000 against move 10, {name}", late, early)


def crowd(rounds):
    runs = ({"peer": "facedown", "games": games, "rate": 500, "seconds": 20} for games in (5000, 500))
    many, few = in_turn(rounds, *runs)
    compare("CPU a move at 500 a second, 5,000 games against 500", many("cpu_us"), few("cpu_us"), " us")


def watchers(rounds):
    [ours] = in_turn(rounds, {"peer": "facedown", "mode": "watchers", "games": 1000})
    print(
        f"1,000 watchers: {ours('subscriptions'):.0f} more subscription on the edge; the last is served after "
        f"{ours('median_ms'):.0f} ms, and after {ours('worst_ms'):.0f} ms at worst"
    )


def games(rounds):
    kinds = ("splendor", "phantom_go")
    for kind, ours in zip(kinds, in_turn(rounds, *({"peer": "facedown", "kind": each} for each in kinds)), strict=True):
        print(f"{kind}: {ours('cpu_us'):,.0f} us and {ours('bytes_per_client'):,.0f} bytes to each seat a move")


def engines(rounds):
    [ours] = in_turn(rounds, {"peer": "facedown", "engines": 2, "games": 200})
    busier = ours(
        lambda result: max(us for name, us in result["parts_us"] if name == "engine") / part("engine")(result)
    )
    print(f"Two engines, 200 games: the busier does {busier:.0%} of the work; {ours('cpu_us'):,.0f} us a move")


def takeover(rounds):
    compare("Loading a game, 2,000 moves against 200", *inside.loading_ms(2000, 200), " ms")


def restart(rounds):
    def once(games, share):
        with inside.server() as server:
            return reconnect.after_restart(server, games, share)

    for games, share in ((1000, 1), (500, 0.1), (1000, 0.1)):
        results, pages = [once(games, share) for _ in range(rounds)], 2 * games
        ours = {field: median(result[field] for result in results) for field in results[0]}
        print(
            f"A restarted edge, {pages:,} pages with two sockets each, running {share:.0%} of the time: "
            f"{ours['seconds']:.1f} s, and {1000 * ours['cpu_seconds'] / pages:.1f} ms of CPU a page, of which "
            f"{1000 * ours['idle_cpu_seconds'] / pages:.1f} ms is what they cost when idle; "
            f"{ours['setbacks']:,.0f} attempts failed, "
            f"{ours['missing']:,.0f} sockets never came back, "
            f"{ours['forfeited']:,.0f} of {games:,} games were forfeited",
            flush=True,
        )


def replay(rounds):
    for kind, found in replay_costs.opening(rounds).items():
        first, again = found["first"], found["again"]
        print(
            f"A replay of {first['steps']:,.0f} steps of {kind} opens in {first['seconds']:.2f} s, and again in "
            f"{again['seconds']:.2f} s; a seek takes {first['seek_ms']:.0f} ms of the browser's CPU",
            flush=True,
        )


def slow(rounds):
    """One round, since it takes a quarter of an hour."""
    found = slow_games.measure(20_000)
    empty, late = found["memory"].pop("empty"), found["late"]
    for when, memory in found["memory"].items():
        print(f"  {when}: {memory['each']} against {empty['each']}", file=sys.stderr)
        for which in ("python", "nats"):
            compare(
                f"Memory of {which} with 20,000 slow games, {when}, against empty", memory[which], empty[which], " MB"
            )
    compare("Ready with 20,000 slow games, against empty", *found["ready"], " s")
    print(
        f"{len(late):,} deadlines ended {late[0]:.1f} s to {late[-1]:.1f} s late (median {median(late):.1f} s), "
        f"counted from the deadline plus the time that the server was away; {found['missed']} did not end"
    )


def paging(rounds):
    compare(
        "CPU to page through a history, 10,000 moves against 1,000", *inside.paging_cpu_ms(rounds, 10_000, 1000), " ms"
    )


def listing(rounds):
    for database, times in inside.listing_ms(10_000, 100_000).items():
        compare(f"A page of the list on {database}, 100,000 games against 10,000", *reversed(times), " ms")


def standings(rounds):
    for database, requests in standings_costs.measure(10_000, 100_000).items():
        for request, times in requests.items():
            compare(f"On {database}, 100,000 games against 10,000, {request}", *reversed(times), " ms")


def script(rounds):
    print("Compressed script for the lobby and one game:", inside.script_kb())


def start(rounds):
    print(f"From `facedown up` to ready: {median(inside.start_seconds() for _ in range(rounds)):.1f} s")


def env(rounds):
    contenders = environments.contenders()
    rates = [{name: environments.rate(play) for name, play in contenders.items()} for _ in range(rounds)]
    for what, ours, theirs in (
        ("Env on one hand of Hold'em, against RLCard", "holdem", "rlcard"),
        ("The PettingZoo adapter, a seed a game, against PettingZoo's own", "adapter seeded", "pettingzoo seeded"),
        ("The same without seeds", "adapter", "pettingzoo"),
        ("Env on Zing, against Position", "zing", "zing position"),
        ("Env on Hearts, against Position", "hearts", "hearts position"),
        ("OpenSpiel's Hearts, against Env", "openspiel", "hearts"),
        ("Clones of Hearts, against its steps", "clone", "hearts"),
    ):
        compare(what, *(median(each[name] for each in rates) for name in (ours, theirs)), " a second")


def cfr(rounds):
    for whose, (states, value, gap, seconds) in zip(("Our", "OpenSpiel's"), environments.leduc(200), strict=True):
        print(
            f"{whose} Leduc after 200 iterations of CFR+: {states} information states, value {value:.6f}, "
            f"exploitable by {gap:.6f}; {seconds:.0f} s",
            flush=True,
        )


def oracles(rounds):
    compare_with_oracles()


ALL = [
    load,
    secrets,
    latency,
    memory,
    bots,
    club,
    killed,
    growth,
    crowd,
    watchers,
    games,
    engines,
    takeover,
    restart,
    replay,
    slow,
    paging,
    listing,
    standings,
    script,
    start,
    env,
    cfr,
    oracles,
]

if __name__ == "__main__":
    by_name = {each.__name__: each for each in ALL}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("which", nargs="*", help=f"by default all of: {', '.join(by_name)}")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    if unknown := set(arguments.which) - set(by_name):
        parser.error(f"there is no measurement {unknown.pop()!r}")
    for name in arguments.which or by_name:
        by_name[name](arguments.rounds)
