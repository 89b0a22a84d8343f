"""Everyone rolls five dice under a cup, and sees only their own.

A bid claims that, under all the cups together, at least so many dice show one face. On your turn, raise it, to more
dice or to as many of a higher face, or call it a lie. No face is wild.

On a call the cups are lifted. If the bid was true the caller loses a die, and otherwise the bidder does. Everyone rolls
again, and the loser bids first. The last player with dice wins.
"""

from math import comb

from facedown.kit import BOX, Action, Deck, Form, Game, Number, Phase, Refused, Stack, Table, Turn, Variable, View


def dice_held(view: View) -> list[int]:
    return [view.count(f"cup.{seat}") for seat in view.seats]


def still_in(view: View) -> list[int]:
    """Goes by the dice, since `view.still_in` has every seat in a game that began before seats could be out."""
    return [seat for seat in view.seats if view.count(f"cup.{seat}")]


def to_beat(view: View) -> tuple[int, int]:
    return (bid["quantity"], bid["face"]) if (bid := view["bid"]) else (0, 0)


def setup(table: Table) -> None:
    for seat in table.seats:
        table.move(BOX, 5).to(f"cup.{seat}")
    table.enter("bidding")
    start_round(table, 0)


def start_round(table: Table, first: int) -> None:
    for seat in still_in(table):
        table.roll(f"cup.{seat}")
    table.set("bid", None)
    table.ask(first)


class Bid(Action):
    quantity: int
    face: int

    @classmethod
    def offer(cls, view: View) -> list[Form]:
        quantity, face = to_beat(view)
        least, most = quantity + 1 if face in (0, 6) else quantity, sum(dice_held(view))
        # Every quantity is suggested, so that `legal` holds every bid. `check` takes out those that are too low.
        return [Form(quantity=Number(least, most, suggest=range(least, most)), face=Number(1, 6))]

    def check(self, view: View) -> None:
        if to_beat(view) == (sum(dice_held(view)), 6):
            raise Refused("No bid is higher than the last one, so call it.")
        if (self.quantity, self.face) <= to_beat(view):
            raise Refused("Bid more dice, or as many of a higher face.")

    def resolve(self, table: Table, seat: int) -> None:
        table.set("bid", {"seat": seat, "quantity": self.quantity, "face": self.face})
        table.announce("bid", "{seat} bids {quantity} × {face}.", **table["bid"])
        table.ask(table.after(seat, among=still_in(table)))


class Call(Action):
    @classmethod
    def offer(cls, view: View) -> list["Call"]:
        return [cls()] if view["bid"] else []

    def check(self, view: View) -> None:
        if not view["bid"]:
            raise Refused("There is no bid to call yet.")

    def resolve(self, table: Table, seat: int) -> None:
        bid = table["bid"]
        for each in table.seats:
            table.turn_all(f"cup.{each}", "up")
            table.set(f"last_roll.{each}", table.rolled(f"cup.{each}"))
        found = sum(table.rolled(f"cup.{each}").count(bid["face"]) for each in table.seats)
        loser = seat if found >= bid["quantity"] else bid["seat"]
        table.announce("call", "{seat} calls, and finds {found} × {face}.", seat=seat, found=found, face=bid["face"])
        table.announce("lost", "{seat} loses a die.", seat=loser)
        table.move(f"cup.{loser}").to("lost")
        if not table.count(f"cup.{loser}"):
            table.knock_out(loser)
        if len(left := still_in(table)) == 1:
            return table.end()
        for each in left:
            table.turn_all(f"cup.{each}", None)
        return start_round(table, loser if loser in left else table.after(loser, among=left))


def easy(turn: Turn) -> Action:
    """Calls a bid that is less likely than not, and otherwise raises by the least."""
    if bid := turn.view["bid"]:
        mine = turn.view.rolled(f"cup.{turn.view.seat}")
        unseen, needed = sum(dice_held(turn.view)) - len(mine), bid["quantity"] - mine.count(bid["face"])
        ways = sum(comb(unseen, n) * 5 ** (unseen - n) for n in range(max(needed, 0), unseen + 1))
        if ways / 6**unseen < 0.5:
            return Call()
    return turn.legal[0]


def prompt(view: View) -> str:
    dice = sum(dice_held(view))
    choices = ["bid"] * (to_beat(view) < (dice, 6)) + ["call it a lie"] * bool(view["bid"])
    return f"Your turn: {' or '.join(choices)}. There are {dice} dice."


TILE = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 160 100">
  <g transform="rotate(-16 56 50)"><path d="M35 14h42l9 64H26z" fill="#8e2530"/>
    <path d="M33 26h46M23 78h66" stroke="#f0c866" stroke-width="6" stroke-linecap="round"/></g>
  <g fill="#fffdf8"><rect x="88" y="60" width="28" height="28" rx="6"/>
    <rect x="114" y="28" width="28" height="28" rx="6"/></g>
  <path d="M95 67h0m14 0h0m-7 7h0m-7 7h0m14 0h0M121 49h0m7-7h0m7-7h0"
    stroke="#20212b" stroke-width="5" stroke-linecap="round"/>
</svg>"""

liars_dice = Game(
    kind="liars_dice",
    title="Liar’s Dice",
    text=__doc__,
    seats=[2, 3, 4, 5],
    decks=[Deck("dice", ["die"] * 25)],
    stacks=[Stack("cup", per_seat=True, owner="faces", everyone="count"), Stack("lost", everyone="faces")],
    variables=[Variable("bid", seen_by="everyone"), Variable("last_roll", per_seat=True, seen_by="everyone", label="")],
    look={
        "pictures": {"tile": TILE},
        "decks": {"dice": {"shape": "die"}},
        "stacks": {
            "cup": {"place": "held", "line": "", "help": "Your dice, which only you see."},
            "lost": {"place": "side", "spent": True, "help": "Dice that are out of the game."},
        },
        "variables": {
            "bid": {"draw": "headline", "text": "{bid.quantity} × {bid.face:die}", "help": "The bid to beat, or call."}
        },
        "actions": {
            "bid": {"label": "Bid {quantity} × {face:die}", "fields": {"quantity": {"label": "How many"}}},
            "call": {"label": "Call it a lie", "tone": "danger"},
        },
        "phases": {"bidding": {"prompt": prompt}},
        "lines": {
            "bid": "{seat} bids {quantity} × {face:die}.",
            "call": "{seat} calls {bid.seat}’s bid of {bid.quantity} × {face:die}. The cups hold {found}.",
        },
        "recap": {"title": "Last round", "lines": ["call", "lost"], "seats": "last_roll"},
        "chart": {"title": "Dice", "sum": ["cup"]},
    },
    setup=setup,
    phases=[Phase("bidding", [Bid, Call])],
    scores=dice_held,
    max_steps=24 * (25 * 6 + 1),  # Each round costs a die, and is at most every bid and a call.
    bots={"easy": easy},
    search_beats_easy=True,  # It won 199 of 200 games in `facedown arena`.
)
