"""Positions of Ambush. Seat 0's pieces are named in lower case and seat 1's in upper case: "scout a1, MINE a5"."""

from facedown.games.ambush import ambush
from facedown.kit.testing import Position


def square(name):
    return "abcdefgh".index(name[0]), int(name[1]) - 1


def field(pieces, active=0, **variables):
    """A game under way with just these pieces on the board. All the others are lost."""

    def arrange(table):
        for face, name in map(str.split, pieces.split(",")):
            table.move(f"reserve.{int(face.isupper())}", face.lower()).to("board", at=square(name))
        for seat in table.seats:
            table.move_all(f"reserve.{seat}").to(f"lost.{seat}")

    return Position(ambush, arrange=arrange, variables=variables, phase="marching", active=active)


def march(position, *moves):
    """Makes moves such as "a1a2"."""
    for move in moves:
        position.act({"type": "march", "from": list(square(move[:2])), "to": list(square(move[2:]))})


def deployed(red, blue):
    position = Position(ambush)
    for seat, pieces in enumerate((red, blue)):
        position.act({"type": "deploy", "pieces": pieces}, seat)
    return position


def board(position, viewer):
    """Returns the board as a seat, or for None the public, is sent it. A back is "red" or "BLUE"."""
    seen = {}
    for card in position.snapshot(viewer)["table"]["stacks"]["board"]["cards"]:
        y, x = divmod(card["at"], 8)
        text = card["face"] or card["deck"]
        seen[f"{'abcdefgh'[x]}{y + 1}"] = text.upper() if card["deck"] == "blue" else text
    return seen


def reach(position, start):
    """Returns the squares to which the piece on `start` may go."""
    legal = position.snapshot(position.table.active[0])["legal"]
    ends = [action["to"] for action in legal if tuple(action["from"]) == square(start)]
    return " ".join(sorted(f"{'abcdefgh'[x]}{y + 1}" for x, y in ends))
