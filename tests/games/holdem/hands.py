"""Setting up a hand of Hold'em with chosen chips and cards."""

from facedown.games.holdem import holdem, play_on, start_hand
from facedown.kit.testing import Position

CHECK, FOLD, CALL = {"type": "check"}, {"type": "fold"}, {"type": "call"}


def raise_to(amount):
    return {"type": "raise", "to": amount}


def deal(chips, holes=(), board="", *, button=0, number=2, **options):
    """Starts hand `number` with these chips, before the blinds. A seat with none is out, and gets no cards."""

    def arrange(table):
        for seat, amount in enumerate(chips):
            for name, value in ("chips", amount), ("bet", 0), ("paid", 0):
                table.set(f"{name}.{seat}", value)
        table.knock_out(*(seat for seat, amount in enumerate(chips) if not amount))
        table.set("hand_number", number - 1)
        table.set("button", (button - 1) % len(chips))
        big_blind = start_hand(table)
        if holes:
            stack_the_deck(table, holes, board)
        play_on(table, big_blind)

    return Position(holdem, seats=len(chips), options=options, arrange=arrange)


def stack_the_deck(table, holes, board):
    for seat in table.seats:
        table.move_all(f"hole.{seat}").to("deck")
    for seat, cards in enumerate(holes):
        table.move("deck", cards.split()).to(f"hole.{seat}")
    cards = board.split()
    for card in [*cards[:2:-1], *cards[:3]]:
        table.move("deck", card).to("deck")


def play(position, *actions):
    """Takes the actions, of which a number is a raise to that amount. Returns the seats that took them."""
    asked = []
    for action in actions:
        asked += position.table.active
        position.act(raise_to(action) if isinstance(action, int) else action)
    return asked


def legal(position):
    """Returns the active seat's `legal`, with each raise as its amount."""
    [seat] = position.table.active
    return [action.get("to", action) for action in position.snapshot(seat)["legal"]]


def raise_range(position):
    [seat] = position.table.active
    for form in position.snapshot(seat).get("forms", []):
        return form["fields"]["to"]["min"], form["fields"]["to"]["max"]
    return None


def by_seat(position, name):
    table = position.table
    return [table[f"{name}.{seat}"] for seat in table.seats]
