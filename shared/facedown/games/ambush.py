"""Take the enemy flag. You see where the enemy’s pieces stand, but not what they are until they fight.

Each player secretly arranges 16 pieces on their own two rows. You start with a random arrangement: pick two pieces to
swap them, and press Ready when you like it. Red then moves first.

Take turns to move one piece: pick it, and then one of the marked squares. A piece goes one square along a row or a
column, but not into a lake or onto a piece of your own.

Moving onto an enemy piece is an attack, and both pieces are shown for good. The one with the lower number is lost, or
both if they are equal. An attacker that wins takes the square.

The plain fighters are a general (7, a star), a colonel (6, a crown), two captains (5, bars) and three sergeants (4,
stripes). The others are special:

Two sappers (3, a pickaxe) remove a mine by attacking it.

Three scouts (2, binoculars) go any distance in a straight line over free squares, and may attack where they stop.

The spy (1, a hat) beats the general, but only if the spy attacks.

Two mines (a spiked ball) never move. Any piece but a sapper that attacks one is lost, and the mine stays.

The flag never moves, and any piece can take it. Hide it well.

You win by taking the flag, or when the other player has no move on their turn. Otherwise the game is a draw after 100
moves in a row without a fight, 50 by each player."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from pathlib import Path
from typing import Annotated

from pydantic import ConfigDict, Field

from facedown.kit import (
    BOX,
    Action,
    Arrangement,
    Board,
    Card,
    Deck,
    Disclosure,
    Form,
    Game,
    Look,
    Phase,
    Refused,
    Stack,
    Table,
    Variable,
    View,
    otherwise,
)

Square = tuple[int, int]
SentSquare = Annotated[Square, otherwise("A square is two whole numbers, [x, y].")]

BOARD = Board(8, 8, blocked=[(2, 3), (2, 4), (5, 3), (5, 4)], rotation={1: 180})
STRENGTH = {"general": 7, "colonel": 6, "captain": 5, "sergeant": 4, "sapper": 3, "scout": 2, "spy": 1}
PIECES = [
    *("general", "colonel", "captain", "captain", "sergeant", "sergeant", "sergeant", "sapper"),
    *("sapper", "scout", "scout", "scout", "spy", "mine", "mine", "flag"),
]
IMMOBILE = sum(piece not in STRENGTH for piece in PIECES)
COLOURS = ["red", "blue"]
ARMIES = [Deck(colour, PIECES, {piece: {"strength": n} for piece, n in STRENGTH.items()}) for colour in COLOURS]
LINES = {square: list(BOARD.lines(square)) for square in BOARD.squares}
QUIET_MOVES = 100


def marches(pieces: Mapping[Square, Card], seat: int) -> Iterator[tuple[Square, Square]]:
    for start, piece in pieces.items():
        if piece.deck == COLOURS[seat] and piece.face in STRENGTH:
            for line in LINES[start]:
                for end in line if piece.face == "scout" else line[:1]:
                    if end not in pieces or pieces[end].deck != piece.deck:
                        yield start, end
                    if end in pieces:
                        break


def survivor(attacker: str, defender: str) -> str | None:
    """Returns "attacker", "defender", or None if both are lost."""
    if defender == "flag" or (attacker, defender) in (("spy", "general"), ("sapper", "mine")):
        return "attacker"
    if defender == "mine" or STRENGTH[defender] > STRENGTH[attacker]:
        return "defender"
    return None if attacker == defender else "attacker"


def setup(table: Table) -> None:
    for seat in table.seats:
        table.move(BOX, ARMIES[seat]).to(f"reserve.{seat}")
        # What a seat was shown stays shown to it on the board.
        table.show(f"reserve.{seat}", to=[seat])
    table.enter("deploying")
    table.ask(*table.seats)


class Deploy(Action):
    pieces: list[str] = Field(description="Red fills a1–h1, and then a2–h2. Blue fills a7–h7, and then a8–h8.")

    @classmethod
    def offer(cls, view: View) -> list[Form]:
        return [Form(pieces=Arrangement(PIECES))]

    def resolve(self, table: Table, seat: int) -> None:
        table.move(f"reserve.{seat}", self.pieces).to("board", at=(0, 6 * seat))
        table.announce("deployed", "{seat} has set up.", seat=seat)
        if not table.active:
            table.enter("marching")
            table.ask(0)


class March(Action):
    model_config = ConfigDict(serialize_by_alias=True, validate_by_name=True)

    from_: SentSquare = Field(alias="from")
    to: SentSquare

    @classmethod
    def offer(cls, view: View) -> list["March"]:
        return [cls(from_=start, to=end) for start, end in marches(view.pieces("board"), view.seat)]

    def check(self, view: View) -> None:
        pieces = view.pieces("board")
        piece, own = pieces.get(self.from_), COLOURS[view.seat]
        if not all(0 <= number < 8 for number in (*self.from_, *self.to)):
            raise Refused("That square is not on the board: x and y run from 0 to 7.")
        if piece is None or piece.deck != own:
            raise Refused("You have no piece on that square.")
        if piece.face not in STRENGTH:
            raise Refused(f"A {piece.face} never moves.")
        if self.to not in BOARD:
            raise Refused("No piece can enter a lake.")
        if self.to in pieces and pieces[self.to].deck == own:
            raise Refused("One of your own pieces stands there.")
        if (self.from_, self.to) not in marches(pieces, view.seat):
            reach = "in a straight line over free squares" if piece.face == "scout" else "one square"
            raise Refused(f"A {piece.face} moves {reach}, along a row or a column.")

    def resolve(self, table: Table, seat: int) -> None:
        start, end, enemy = self.from_, self.to, 1 - seat
        is_far = abs(start[0] - end[0]) + abs(start[1] - end[1]) > 1
        for mark in ["moved", "went_far"] if is_far else ["moved"]:
            if mark not in table.marks("board", start):
                table.mark("board", start, mark)
        table.set("last_move", {"seat": seat, "from": start, "to": end})
        if end in table.pieces("board"):
            table.set("quiet_moves", 0)
            fight(table, seat, start, end)
        else:
            table.set("quiet_moves", table["quiet_moves"] + 1)
            table.move("board", at=start).to("board", at=end)
            table.announce(
                "marched", "{seat} moves from {start} to {end}.", seat=seat, start=name(start), end=name(end)
            )
        if "flag" in table.faces(f"lost.{enemy}"):
            table.end(winners=[seat], text="The flag was taken.")
        elif is_stuck(table, enemy):
            table.end(winners=[seat], text="One army had no move left.")
        elif table["quiet_moves"] >= QUIET_MOVES:
            table.end("move_limit", winners=table.seats, text=f"There were {QUIET_MOVES} moves without a fight.")
        else:
            table.ask(enemy)


def name(square: Square) -> str:
    return f"{'abcdefgh'[square[0]]}{square[1] + 1}"


def fight(table: Table, seat: int, start: Square, end: Square) -> None:
    pieces = table.pieces("board")
    for square in (start, end):
        table.turn("board", "up", at=square)
    attacker, defender = str(pieces[start].face), str(pieces[end].face)
    left = survivor(attacker, defender)
    outcome = {"attacker": "and wins", "defender": "and loses", None: "and both are lost"}[left]
    text = f"{{seat}} attacks the {{defender}} on {{square}} with a {{attacker}}, {outcome}."
    table.announce("fought", text, seat=seat, square=name(end), attacker=attacker, defender=defender, survivor=left)
    if left != "defender":
        table.move("board", at=end).to(f"lost.{1 - seat}")
    if left == "attacker":
        table.move("board", at=start).to("board", at=end)
    else:
        table.move("board", at=start).to(f"lost.{seat}")


def is_stuck(table: Table, seat: int) -> bool:
    """Whether the seat has no move. That tells of a secret, unless it is plain to all that some piece can move."""
    pieces = table.pieces("board")
    own = {square for square, piece in pieces.items() if piece.deck == COLOURS[seat]}
    with_room = [square for square in own if any(line[0] not in own for line in LINES[square])]
    if len(with_room) > IMMOBILE or any(table.marks("board", square) for square in with_room):
        return False
    stuck = not any(pieces[square].face in STRENGTH for square in with_room)
    return table.reveal("stuck", stuck, "{seat} cannot move." if stuck else "{seat} can still move.", seat=seat)


def fits(guess: Table, view: View) -> Iterator[bool]:
    for square, piece in guess.pieces("board").items():
        if marks := view.marks("board", square):
            yield piece.face == "scout" if "went_far" in marks else piece.face in STRENGTH


HOME_SQUARES = [[(x, y) for y in (row, row + 1) for x in range(8)] for row in (0, 6)]
POWERS = {
    "sapper": "Removes a mine by attacking it.",
    "scout": "Goes any distance in a straight line.",
    "spy": "Beats the general by attacking it.",
    "mine": "Never moves. Beats every attacker but a sapper.",
    "flag": "Never moves. If it is taken, you lose.",
}
LOOK: Look = {
    "pictures": Path(__file__).with_name("pictures") / "ambush",
    "decks": {
        colour: {
            "shape": "disc" if colour == "blue" else "tile",
            "colour": colour,
            "noun": "piece",
            "faces": {
                piece: {
                    # The board shows numbers and no names, so a name in the log needs its number too.
                    "title": f"{piece} ({STRENGTH[piece]})" if piece in STRENGTH else piece,
                    "corner": str(STRENGTH.get(piece, "")),
                    "text": POWERS.get(piece, "Beats every lower number."),
                }
                for piece in PIECES
            },
        }
        for colour in COLOURS
    },
    "seats": [{"colour": colour} for colour in COLOURS],
    "stacks": {
        "board": {"help": "In a fight the higher number wins. A piece with a white rim has fought, so both know it."},
        "reserve": {"place": "nowhere", "line": ""},
        "lost": {"place": "side", "sort": list(dict.fromkeys(PIECES)), "help": "The pieces that a player has lost."},
    },
    "variables": {
        "last_move": {"draw": "last_move", "help": "The last move."},
        "quiet_moves": {"draw": "note", "text": f"Moves without a fight: {{value}} of {QUIET_MOVES}"},
    },
    "marks": {
        "moved": {"symbol": "•", "label": "has moved", "help": "This piece has moved, so it is no mine or flag."},
        "went_far": {"symbol": "»", "label": "went far", "help": "This piece went far in one move, so it is a scout."},
    },
    "actions": {
        "deploy": {
            "label": "Ready",
            "fields": {"pieces": {"stack": "board", "squares": HOME_SQUARES, "label": "Guard your flag"}},
        },
        "march": {
            "label": "Move",
            "fields": {
                "from": {"label": "In a fight the higher number wins. Pick a piece to read what is special about it"},
                "to": {"label": "Choose a marked square"},
            },
        },
    },
    "phases": {
        "deploying": {"prompt": "Arrange your army. Pick two pieces to swap them", "waiting": "Setting up: {active}"},
        "marching": {"prompt": "Pick a piece, and then where it goes", "waiting": "Waiting for {active} to move"},
    },
    # If a player cannot move, the result says so.
    "lines": {"stuck": ""},
    "recap": {"lines": ["fought"]},
    "chart": {"title": "Pieces lost", "sum": ["lost"]},
    "captures": ["fought"],
    "ends_in_replay": True,
}

ambush = Game(
    kind="ambush",
    title="Ambush",
    text=__doc__,
    seats=[2],
    decks=ARMIES,
    stacks=[
        Stack("board", everyone="order", board=BOARD),
        Stack("reserve", per_seat=True, owner="faces", everyone="count", label="Army"),
        Stack("lost", per_seat=True, everyone="faces"),
    ],
    variables=[
        Variable("last_move", seen_by="everyone"),
        Variable("quiet_moves", 0, seen_by="everyone", label="Moves without a fight"),
    ],
    disclosures=[Disclosure("stuck", to="everyone")],
    fits=fits,
    look=LOOK,
    setup=setup,
    phases=[Phase("deploying", [Deploy], sealed=True), Phase("marching", [March])],
    max_steps=2 * len(PIECES) * QUIET_MOVES,
    bots={
        "easy": lambda turn: import_module("facedown.games.ambush_bot").easy(turn),
        "strong": lambda turn: import_module("facedown.games.ambush_strong").strong(turn),
    },
)
