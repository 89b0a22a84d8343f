"""Talk among the bots of a simulation, under the same rules as at a table."""

from collections.abc import Sequence
from typing import NoReturn

from facedown.kit.play.simulation import Simulation
from facedown.kit.play.talk import channels_in_play, channels_read_by, sendable, words_if_allowed
from facedown.kit.rules.bot_turn import Heard
from facedown.kit.rules.channels import Remark


class Conversation:
    """What the bots of one game have said."""

    def __init__(self) -> None:
        self._lines: list[Heard] = []
        self._moves = 0

    def heard_by(self, now: Simulation, seat: int) -> list[Heard]:
        channels = channels_read_by(now.setting.game, now.view(seat)) if self._lines else []
        return [line for line in self._lines if line.channel in channels]

    def before_move(self, now: Simulation, seat: int, chosen: Sequence[Remark | None]) -> None:
        """Lets the seat speak. `chosen` is what its bot gave to `Turn.say`; if nothing, `bots_say` is asked."""
        game, state = now.setting.game, now.state
        if game.bots_say and (remark := sendable(game, state, chosen[-1] if chosen else game.bots_say(now.view(seat)))):
            words = words_if_allowed(state, seat, remark, channels_in_play(game, state, now.view, _reraise))
            if words:
                self._lines.append(Heard(seat, words.text, words.channel.name, self._moves))
        self._moves += seat not in state.asked_secretly


def _reraise(error: Exception) -> NoReturn:
    raise error
