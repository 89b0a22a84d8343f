"""Go in which you see only your own stones. The server is the referee, and Black starts.

On your turn, try a point or pass. If the point is occupied, is suicide or would repeat an earlier position, the referee
says only "illegal", and you try again.

The referee tells both players when a stone is played, which stones are captured and how many are put in atari, but
never where a stone was played or tried. Mark your guesses on your own board: your opponent never sees them.

Two passes in a row end the play for good. The clocks stop, the true board is shown, and the referee marks the stones
that it thinks are dead. You both see the marks and can change them. Confirm to offer them to your opponent, who accepts
or makes a counter-offer. After three counter-offers each, or two minutes with no answer, the referee's proposal decides
the chains in dispute.

Your score is your living stones plus the points that they surround, and White adds komi.
"""

from typing import Annotated

from pydantic import Field

from facedown.games.phantom_go.rules import counting, play, settlement
from facedown.kit import Game, Phase, Refused, Variable, View, otherwise
from facedown.kit.rules.options import OptionsWithNewLimits

SMALLEST_KOMI = 0.0001
"""SGF has no exponents, and sgfmill, for one, saves a komi that is nearer to zero as 0."""


class GoOptions(OptionsWithNewLimits):
    size: Annotated[
        int, Field(ge=5, le=19, title="Board size"), otherwise("The board size is a whole number from 5 to 19.")
    ] = 13
    komi: Annotated[
        float,
        Field(ge=-361, le=361, description="Points added to White's score."),
        otherwise("The komi is a number from -361 to 361, such as 7.5."),
    ] = 7.5
    observers: Annotated[
        bool,
        Field(
            title="Allow observers",
            description="Observers see every stone, so a player could cheat by watching from another browser.",
        ),
    ] = False

    def check_for_new_table(self) -> None:
        if 0 < abs(self.komi) < SMALLEST_KOMI:
            message = f"The komi is too small for a Go record. Use 0, or at least {SMALLEST_KOMI}, such as 0.5."
            raise Refused(message, "INVALID_REQUEST")


def _most_steps(view: View) -> int:
    """Every turn may try every point and then pass; the count follows."""
    size: int = view.options.size
    return play.turn_limit(view) * (size * size + 1) + counting.MOST_STEPS


phantom_go = Game(
    kind="phantom_go",
    title="Phantom Go",
    text=__doc__,
    seats=[2],
    options=GoOptions,
    variables=[
        Variable("positions", []),
        Variable("true_board", seen_by="observers"),
        Variable("board", per_seat=True, seen_by=("owner", "observers")),
        Variable("hints", per_seat=True, seen_by="owner"),
        Variable("refused", [], per_seat=True, seen_by=("owner", "observers")),
        Variable("last_move", per_seat=True, seen_by=("owner", "observers")),
        Variable("unaccounted", 0, per_seat=True, seen_by=("owner", "observers")),
        Variable("confirmed", per_seat=True, seen_by=("owner", "others", "observers")),
        Variable("said", seen_by="everyone"),
        Variable("atari", [0, 0], per_seat=True, seen_by="everyone"),
        Variable("captured", [], per_seat=True, seen_by="everyone"),
        Variable("stones", [0, 0], seen_by="everyone"),
        Variable("prisoners", [0, 0], seen_by="everyone"),
        Variable("passes", 0, seen_by="everyone"),
        Variable("turns", 0, seen_by="everyone"),
        Variable("final_board", seen_by=("others", "observers")),
        Variable("proposal", seen_by=("others", "observers")),
        Variable("marks", seen_by=("others", "observers")),
        Variable("counter_offers_left", seen_by=("others", "observers")),
        Variable("settlement", seen_by=("others", "observers")),
    ],
    look={
        "variables": {
            "board": {"help": "Your own stones, X for Black or O for White, and a ? wherever you have marked a guess."},
            "hints": {"help": "A ! is a point where the referee's words suggest an enemy stone."},
            "unaccounted": {"help": "The enemy's stones on the board, less your guesses."},
        }
    },
    setup=play.setup,
    phases=[
        Phase("play", [play.Place, play.Pass, play.Mark]),
        Phase(
            "counting",
            [counting.Confirm, counting.MarkChains],
            referee=counting.Propose,
            in_lobby=True,
            waits=False,
            timed=False,
        ),
    ],
    scores=settlement.scores,
    max_steps=_most_steps,
    away="wait",
    disclosures=["illegal", "capture", "atari", "true_board", "dead_stones"],
    closed=lambda options: not options.observers,
)
