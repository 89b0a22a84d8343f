"""Setting up deals of Hearts in a line."""

from facedown.games.hearts import Play, hearts
from facedown.kit import BOX, PLAYING_CARDS
from facedown.kit.testing import Position

SEATS = range(4)


def suit_of(letter):
    return " ".join(card for card in PLAYING_CARDS.faces if card[-1] == letter)


def hands_of(hands):
    return {f"hand.{seat}": hand for seat, hand in enumerate(hands)}


def ending(*hands, taken=(), points=(), target=100):
    """Returns the last tricks of a deal, with seat 0 to lead and hearts unbroken."""
    variables = {f"taken.{seat}": each for seat, each in enumerate(taken)}
    variables |= {f"points.{seat}": each for seat, each in enumerate(points)}
    return Position(
        hearts,
        hands_of(hands),
        variables=variables,
        arrange=lambda table: table.move_all(BOX).to("won.0"),
        phase="play",
        active=0,
        options={"target": target},
    )


def play(position, cards):
    for card in cards.split():
        position.act(Play(card=card))
    return position
