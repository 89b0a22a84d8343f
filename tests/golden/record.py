"""One game of each kind, as text. `make golden` runs this, to record them again."""

from pathlib import Path

from facedown.games.catalog import load_catalog
from facedown.kit.transcript import transcript

FOLDER = Path(__file__).parent
GAMES = load_catalog(FOLDER.parents[1].glob("examples/*/*.py")).games

# Chosen for short games that still hold a war, a capture, and so on.
CHOICES = {
    "ambush": {"seed": 121},
    "fireworks": {"seats": 3},
    "goofspiel": {"seats": 3},
    "holdem": {"seats": 3, "options": {"hands": 2}, "seed": 1},
    "hearts": {"options": {"target": 0}},
    "liars_dice": {"seats": 3},
    "phantom_go": {"options": {"size": 5, "observers": True}, "seed": 12},
    "splendor": {"seed": 2},
    "war": {"seed": 22},
    "zing": {"options": {"target": 0}},
}


def play(kind):
    return transcript(GAMES[kind], **CHOICES.get(kind, {}))


if __name__ == "__main__":
    for kind in GAMES:
        (FOLDER / f"{kind}.txt").write_text(play(kind), "utf-8")
