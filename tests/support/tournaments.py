"""Playing a tournament through the public protocol."""

from tests.support.players import ok, persistently
from tests.support.stack import until


class Night:
    """A tournament that the first of the players has set up, and all of them have joined."""

    def __init__(self, players, kind="war", **fields):
        self.organiser, self.players = players[0], {player.id: player for player in players}
        body = {"name": "Game night", "kind": kind, "break_seconds": 0} | fields
        self.id = ok(self.organiser.post("/tournaments", **body))["id"]
        self.path = f"/tournaments/{self.id}"
        for player in players[1:]:
            self.join(player)

    def join(self, player):
        self.players[player.id] = player
        return ok(player.post(f"{self.path}/join"))

    def start(self):
        ok(self.organiser.post(f"{self.path}/start"))
        return self

    def view(self):
        return persistently(lambda: self.organiser.get(self.path))

    def wait_for(self, condition):
        return until(lambda: condition(view := self.view()) and view)

    def tables(self, number):
        """Waits until that round's tables are open. Returns each that has a game, as its id and its players."""

        def is_open(view):
            rounds = view["pairings"]
            return len(rounds) >= number and all(
                t["game_id"] or t["status"] != "waiting" for t in rounds[number - 1]["tables"]
            )

        tables = self.wait_for(is_open)["pairings"][number - 1]["tables"]
        return [
            (t["game_id"], [self.players[seat["user"]["id"]] for seat in t["seats"]]) for t in tables if t["game_id"]
        ]

    def points(self):
        return {self.players[each["user"]["id"]]: each["points"] for each in self.view()["standings"]}

    def presence(self, player):
        return ok(player.get(self.path))["you"]


def sit_down(game, players):
    for player in players:
        persistently(lambda player=player: player.post(f"/games/{game}/join"))


def play_out(game, players, order):
    """Of two players, the one who comes first in `order` wins."""
    sit_down(game, players)
    ok(max(players, key=order.index).act(game, "resign"))
