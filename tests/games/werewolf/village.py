"""Games of Werewolf with chosen roles. A cast has a letter for each seat: wolf, seer, doctor or villager."""

from dataclasses import replace

from facedown.games.werewolf import werewolf
from facedown.kit import BOX
from facedown.kit.testing import Position

ROLES = {"w": "wolf", "s": "seer", "d": "doctor", "v": "villager"}
FIVE, EIGHT, TWELVE = "wsvvv", "wwsdvvvv", "wwwsdvvvvvvv"


class _Stacked:
    """A table whose shuffle gives a chosen order, so that the game's own setup deals the cast."""

    def __init__(self, table, cast):
        self._table, self._cast = table, cast

    def __getattr__(self, name):
        return getattr(self._table, name)

    def __getitem__(self, variable):
        return self._table[variable]

    def shuffle(self, stack):
        self._table.move_all(stack).to(BOX)
        self._table.move(BOX, [ROLES[letter] for letter in reversed(self._cast)]).to(stack)


def with_cast(cast, then=lambda table: None):
    """Werewolf with a setup that deals the cast, and goes on with `then`."""

    def setup(table):
        werewolf.setup(_Stacked(table, cast))
        then(table)

    return replace(werewolf, setup=setup)


class Village(Position):
    def __init__(self, cast=EIGHT, seed=0, **options):
        super().__init__(with_cast(cast), seats=len(cast), options=options, seed=seed)

    def do(self, seat, kind, target):
        self.act({"type": kind, "seat": target}, seat)

    def night(self, *actions):
        """Takes actions, each as (seat, type, target), and waits for the dawn."""
        for action in actions:
            self.do(*action)
        self.time_up()

    def day(self, votes=None):
        """Casts these votes, by voter. All the others vote for nobody."""
        for seat in self.match.state.active:
            self.do(seat, "vote", (votes or {}).get(seat))

    def condemn(self, accused):
        self.day({seat: accused for seat in self.living if seat != accused})

    @property
    def living(self):
        public = self.snapshot(None)["table"]["vars"]
        return [seat for seat in self.table.seats if public[f"alive.{seat}"]]

    def roles_seen(self, viewer):
        """Returns a cast as a seat, or for None the public, is sent it, with ? for each back."""
        stacks = self.snapshot(viewer)["table"]["stacks"]
        return "".join(
            (card["face"] or "?")[0] for seat in self.table.seats for card in stacks[f"role.{seat}"]["cards"]
        )

    def targets(self, seat):
        return [action["seat"] for action in self.snapshot(seat)["legal"]]

    def told(self, viewer):
        return {event["name"]: event["data"] for event in self.events(viewer) if event["type"] == "announce"}


class WatchedVillage(Village):
    def __init__(self, *args, **options):
        self.sent = {}
        """For each viewer: every update, and every snapshot that differed from the one before it."""
        super().__init__(*args, **options)

    def send(self, kind, user, **fields):
        super().send(kind, user, **fields)
        for viewer in self.match.history.viewers():
            stream = self.sent.setdefault(viewer, [None])
            now = self.match.snapshot(viewer), self.match.summary()
            if viewer in self.updates or now != stream[-1]:
                stream += [self.updates.get(viewer), now]
