"""Measures `strong` and OpenSpiel's ISMCTS bot at Hearts: `python -m tests.bench.games.hearts_peers`.

Each plays the same seat of the same deals against three `easy` bots, with the same processor time a move. The peer is
`pyspiel.ISMCTSBot` with random playouts, on OpenSpiel's own `hearts` and with that game's own resampler.
"""

from functools import partial
from random import Random
from time import process_time

import pyspiel

from facedown.games.hearts import Pass, Play, hearts
from facedown.kit.bots.simulated import turn_of
from tests.bench.games.hearts_deals import EASY, Timed, compare, dealt, parser_for, points_taken
from tests.games.hearts.against_openspiel import DIRECTIONS, THEIR_CARDS, THEIR_GAME

UCT_CONSTANT = 0.7 * 26
"""The usual constant for returns from 0 to 1, scaled to the peer's returns, which are from 0 to 26."""
FEWEST_SIMULATIONS = 30


class Peer:
    """Plays our deal in step with one of OpenSpiel's, in which it is always player 0.

    There the players pass in turn, and resampling crashes for a player whose giver has already passed.
    """

    def __init__(self, seconds, uct_constant):
        self.seconds, self.uct_constant, self.times = seconds, uct_constant, []
        self._cost = {}
        """The seconds that a simulation last took, by the phase and the number of cards in hand."""

    def points_taken(self, number):
        (now, measured), random = dealt(number), Random(number)
        seats = [(measured + step) % 4 for step in range(4)]
        theirs = THEIR_GAME.new_initial_state()
        theirs.apply_action(theirs.string_to_action(DIRECTIONS[number % 4]))
        for cards in zip(*(now.view(seat).faces(f"hand.{seat}") for seat in seats), strict=True):
            for card in cards:
                theirs.apply_action_with_legality_check(THEIR_CARDS.index(card))
        while not theirs.is_terminal():
            seat, is_pass = seats[theirs.current_player()], now.state.phase == "pass"
            assert seat in now.state.active
            if seat == measured:
                stage = (is_pass, now.view(seat).count(f"hand.{seat}"))
                cards = self._move(theirs, 3 if is_pass else 1, stage, random)
                action = Pass(cards=cards) if is_pass else Play(card=cards[0])
            else:
                action = EASY(turn_of(now, seat, random))
                for card in action.cards if is_pass else [action.card]:
                    theirs.apply_action_with_legality_check(THEIR_CARDS.index(card))
            now = now.after(action, seat)
        points = now.state.vars[f"points.{measured}"]
        assert points == 26 - theirs.returns()[0]
        return points

    def _move(self, theirs, count, stage, random):
        """Chooses and plays `count` cards, which share the time of one move."""
        cards, start, has_choice = [], process_time(), len(theirs.legal_actions()) > 1
        for _ in range(count):
            choice = self._search(theirs, self.seconds / count, stage, random) if has_choice else None
            theirs.apply_action(action := theirs.legal_actions()[0] if choice is None else choice)
            cards.append(THEIR_CARDS[action])
        if has_choice:
            self.times.append(process_time() - start)
        return cards

    def _search(self, theirs, seconds, stage, random):
        # The bot's own limit is by the wall clock, which would weaken it on a busy machine.
        simulations = max(FEWEST_SIMULATIONS, int(seconds / self._cost.get(stage, 30e-6)))
        evaluator = pyspiel.RandomRolloutEvaluator(1, random.getrandbits(30))
        most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
        bot = pyspiel.ISMCTSBot(random.getrandbits(30), evaluator, self.uct_constant, simulations, -1, most_visited)
        start = process_time()
        action = bot.step(theirs)
        self._cost[stage] = (process_time() - start) / simulations
        return action


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--uct", type=float, default=UCT_CONSTANT, help="the peer's exploration constant")
    arguments = parser.parse_args()
    strong, peer = Timed(hearts.bots["strong"]), Peer(arguments.think, arguments.uct)
    players = {
        "easy": partial(points_taken, EASY, seconds=arguments.think),
        "ISMCTS": peer.points_taken,
        "strong": partial(points_taken, strong, seconds=arguments.think),
    }
    compare(players, {"ISMCTS": peer.times, "strong": strong.times}, parser, arguments)
