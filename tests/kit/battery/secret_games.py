"""Small games with secrets of each shape. Each keeps the laws, and takes a function with which a test breaks it."""

from dataclasses import replace
from random import Random

from facedown.kit import (
    BOX,
    Action,
    Board,
    Deck,
    Disclosure,
    Form,
    Game,
    Group,
    Phase,
    Seat,
    Stack,
    Variable,
)
from tests.kit.battery.battery_games import CARDS

TURNS = 6


def nothing(*_):
    return None


def deal(table, each):
    table.move(BOX, CARDS).to("stock")
    table.shuffle("stock")
    for seat in table.seats:
        table.move("stock", each).to(f"hand.{seat}")


def aiming(effect, hands="count", each=1, **changes):
    """Three seats take turns to name another seat and a card, and `effect(table, seat, target, card)` follows."""

    class Aim(Action):
        target: int
        card: str

        @classmethod
        def offer(cls, view):
            others = [seat for seat in view.seats if seat != view.seat]
            return [Form(target=Seat(others), card=card) for card in CARDS.faces[:3]]

        def resolve(self, table, seat):
            table.announce("aim", "{seat} picks {target}.", seat=seat, target=self.target)
            effect(table, seat, self.target, self.card)
            table.set("turns", table["turns"] + 1)
            return table.ask(table.after(seat)) if table["turns"] < TURNS else table.end()

    def setup(table):
        deal(table, each)
        table.enter("play")
        table.ask(0)

    game = Game(
        kind="aiming",
        title="Aiming",
        seats=[3],
        decks=[CARDS],
        stacks=[
            Stack("stock", everyone="count"),
            Stack("hand", per_seat=True, owner="faces", everyone=hands),
            Stack("between", everyone="count"),
        ],
        variables=[Variable("turns", 0, seen_by="everyone")],
        disclosures=[
            Disclosure("look", to="actor", tells=str),
            Disclosure("guess", to="everyone"),
            Disclosure("hint", to="everyone", tells=list[int]),
        ],
        setup=setup,
        phases=[Phase("play", [Aim])],
        max_steps=TURNS,
    )
    return replace(game, **changes)


def look(table, seat, target, card):
    table.show(f"hand.{target}", to=[seat])
    table.announce("seen", to=[seat], cards=table.faces(f"hand.{target}"))


def look_by_disclosure(table, seat, target, card):
    return table.reveal("look", table.top(f"hand.{target}"))


def guess(table, seat, target, card):
    if table.reveal("guess", card == table.top(f"hand.{target}")):
        table.announce("hit", card=table.top(f"hand.{target}"))


def hint(table, seat, target, card):
    hand = f"hand.{target}"
    for at in table.reveal("hint", [at for at, face in enumerate(table.faces(hand)) if face[-1] == card[-1]]):
        table.mark(hand, at, "suit", table.faces(hand)[at][-1])


def swap(table, seat, target, card):
    table.move_all(f"hand.{seat}").to("between")
    table.move_all(f"hand.{target}").to(f"hand.{seat}")
    table.move_all("between").to(f"hand.{target}")


def wolves(table):
    return [seat for seat in table.seats if "wolf" in table.faces(f"role.{seat}")]


def ask_wolves_secretly(table):
    table.ask(*table.members("wolves"), secretly="wolves")


def village(on_bite=nothing, at_dawn=nothing, wake=ask_wolves_secretly, lasts=30, by_day=nothing):
    """Two of five seats are wolves. For two nights they pick a seat, and at dawn all learn whether they agreed."""

    class Bite(Action):
        seat: int

        @classmethod
        def offer(cls, view):
            return [cls(seat=seat) for seat in view.seats if seat not in view.members("wolves")]

        def resolve(self, table, seat):
            table.set(f"bite.{seat}", self.seat)
            on_bite(table, seat, self.seat)

    class Sleep(Action):
        def resolve(self, table, seat):
            by_day(table, seat)
            if not table.active:
                night(table)

    def setup(table):
        table.move(BOX, ["wolf"] * 2 + ["sheep"] * 3).to("roles")
        table.shuffle("roles")
        for seat in table.seats:
            table.move("roles").to(f"role.{seat}")
        night(table)

    def night(table):
        table.set("nights", table["nights"] + 1)
        table.enter("night")
        wake(table)

    def dawn(table):
        table.reveal("agreed", len({table[f"bite.{wolf}"] for wolf in table.members("wolves")}) == 1)
        at_dawn(table)
        if table["nights"] == 2:
            return table.end(winners=wolves(table)[:1])
        table.enter("day")
        return table.ask(*table.seats)

    return Game(
        kind="village",
        title="Village",
        seats=[5],
        decks=[Deck("roles", ["wolf"] * 4 + ["sheep"] * 4)],
        stacks=[Stack("roles"), Stack("role", per_seat=True, owner="faces", everyone="order")],
        variables=[
            Variable("bite", per_seat=True, seen_by="wolves"),
            Variable("nights", 0, seen_by="everyone"),
            Variable("howls", 0, seen_by="everyone"),
        ],
        groups=[Group("wolves", wolves, seen_by="wolves")],
        sides=lambda table: [table.top(f"role.{seat}") for seat in table.seats],
        disclosures=[Disclosure("agreed", to="everyone")],
        setup=setup,
        phases=[Phase("night", [Bite], lasts=lasts, then=dawn), Phase("day", [Sleep])],
        max_steps=20,
    )


def voting(on_vote=nothing, sealed=False, store=lambda yes: yes):
    """Three seats vote in secret, twice. Each time, all learn only how many said yes."""

    class Vote(Action):
        yes: bool

        @classmethod
        def offer(cls, view):
            return [cls(yes=True), cls(yes=False)]

        def resolve(self, table, seat):
            table.set(f"vote.{seat}", store(self.yes))
            on_vote(table, seat, self.yes)
            if table.active:
                return None
            ayes = table.reveal("ayes", sum(table[f"vote.{each}"] == store(True) for each in table.seats))
            table.set("counts", [*table["counts"], ayes])
            return table.ask(*table.seats) if len(table["counts"]) < 2 else table.end()

    def setup(table):
        table.enter("voting")
        table.ask(*table.seats)

    return Game(
        kind="voting",
        title="Voting",
        seats=[3],
        variables=[
            Variable("vote", per_seat=True, seen_by="owner"),
            Variable("shown", per_seat=True, seen_by="everyone"),
            Variable("counts", [], seen_by="everyone"),
        ],
        disclosures=[Disclosure("ayes", to="everyone", tells=int)],
        setup=setup,
        phases=[Phase("voting", [Vote], sealed=sealed)],
        max_steps=6,
    )


def shuffle_and_show(table):
    table.shuffle("pile")
    table.move_all("pile").to("shown")


def mission(show=shuffle_and_show, pile="count"):
    """Each of three seats puts a card into a common pile, which is then shown."""

    class Play(Action):
        card: str

        @classmethod
        def offer(cls, view):
            return [cls(card=card) for card in view.faces(f"hand.{view.seat}")]

        def resolve(self, table, seat):
            table.move(f"hand.{seat}", self.card).to("pile")
            if seat < 2:
                return table.ask(seat + 1)
            show(table)
            table.move_all("pile").to("shown")
            return table.ask(0) if table.count("hand.0") else table.end()

    def setup(table):
        deal(table, 2)
        table.enter("play")
        table.ask(0)

    return Game(
        kind="mission",
        title="Mission",
        seats=[3],
        decks=[CARDS],
        stacks=[
            Stack("stock", everyone="count"),
            Stack("hand", per_seat=True, owner="faces", everyone="count"),
            Stack("pile", everyone=pile),
            Stack("shown", everyone="faces"),
        ],
        variables=[Variable("best", seen_by="everyone")],
        disclosures=[Disclosure("played", to="everyone", tells=list[str])],
        setup=setup,
        phases=[Phase("play", [Play])],
        max_steps=6,
    )


def ballots(supply="hand", spare="count", shuffled=True):
    """Three seats at once put a yes or a no card into an urn. The action names no card."""

    class Vote(Action):
        yes: bool

        @classmethod
        def offer(cls, view):
            return [cls(yes=True), cls(yes=False)]

        def resolve(self, table, seat):
            table.move(BOX if supply == BOX else f"hand.{seat}", "yes" if self.yes else "no").to("urn")
            table.move_all(f"hand.{seat}").to("spare")
            if not table.active:
                if shuffled:
                    table.shuffle("urn")
                table.turn_all("urn", "up")
                table.end()

    def setup(table):
        for seat in table.seats if supply != BOX else ():
            table.move(BOX, ["yes", "no"]).to(f"hand.{seat}")
        table.enter("voting")
        table.ask(*table.seats)

    return Game(
        kind="ballots",
        title="Ballots",
        seats=[3],
        decks=[Deck("ballots", ["yes", "no"] * 3)],
        stacks=[
            Stack("hand", per_seat=True, owner="faces", everyone="count"),
            Stack("urn", everyone="count"),
            Stack("spare", everyone=spare),
        ],
        setup=setup,
        phases=[Phase("voting", [Vote], sealed=True)],
        max_steps=3,
    )


_BOARD = Board(3, 2, blocked=[(1, 0)])
_STACKS = [
    Stack("heap", everyone="count"),
    Stack("backs", everyone="order"),
    Stack("open", everyone="faces"),
    Stack("club", everyone="count", groups={"odd": "faces"}),
    Stack("den", groups={"odd": "order", "first": "faces"}),
    Stack("board", everyone="order", board=_BOARD),
    Stack("hand", per_seat=True, owner="faces", everyone="count"),
    Stack("fan", per_seat=True, owner="order", everyone="count", groups={"first": "order"}),
]
_NAMES = [stack.name + suffix for stack in _STACKS for suffix in ([".0", ".1"] if stack.per_seat else [""])]


class Meddle(Action):
    """The number picks one of the things that a table can do to a card, or to who sees it."""

    number: int

    @classmethod
    def offer(cls, view):
        return [cls(number=number) for number in range(6)]

    def resolve(self, table, seat):
        dice = Random(f"{table['trail']}/{self.number}")
        table.set("trail", dice.randrange(10**9))
        for _ in range(3):
            self.meddle(table, dice)
        table.set("turns", table["turns"] + 1)
        return table.ask(table.after(seat)) if table["turns"] < 30 else table.end()

    def meddle(self, table, dice):
        source, target = dice.choice([name for name in _NAMES if table.count(name)]), dice.choice(_NAMES)
        at = dice.choice([at for at, card in enumerate(table.cards(source)) if card])
        some = dice.sample(table.seats, dice.randint(1, 2))
        verb = dice.choice(["move"] * 6 + ["show"] * 5 + ["mark"] * 3 + ["turn", "shuffle", "roll", "regroup"])
        if verb == "show" and source != "den":
            table.show(source, at=dice.choice([at, None]), to=dice.choice([some, "odd"]))
        elif verb == "mark":
            value, to = dice.choice([1, "x", None]), dice.choice([None, some])
            table.mark(source, at, dice.choice("mn"), value, to=to)
        elif verb == "turn":
            table.turn(source, dice.choice(["up", "down", "peek", None]), at=at)
        elif verb == "shuffle":
            table.shuffle(source)
        elif verb == "roll":
            table.roll(source, at=at)
        elif verb == "regroup":
            table.set("shift", table["shift"] + 1)
            table.set("plan", dice.choice("abcdef"))
        elif verb == "move":
            many = dice.randint(1, min(2, table.count(source)))
            if target != "board" or table.count(target) + many <= len(_BOARD.squares):
                move = table.move(source, at=at) if dice.random() < 0.5 else table.move(source, many)
                move = dice.choice([lambda: move] * 4 + [move.face_up, move.face_down])()
                move.to(target) if target == "board" or dice.random() < 0.7 else move.under(target)


def set_out(table):
    table.shuffle(BOX)
    table.move(BOX, 12).to("heap")
    table.enter("play")
    table.ask(0)


meddling = Game(
    kind="meddling",
    title="Meddling",
    seats=[3],
    decks=[CARDS],
    stacks=_STACKS,
    variables=[
        *(Variable(name, 0, seen_by="everyone") for name in ("turns", "trail", "shift")),
        Variable("plan", 0, seen_by="odd"),
    ],
    groups=[
        Group("odd", lambda table: [seat for seat in table.seats if (seat + table["shift"]) % 2], seen_by="odd"),
        Group("first", lambda table: [table["shift"] % 3]),
    ],
    setup=set_out,
    phases=[Phase("play", [Meddle])],
    max_steps=31,
)
