"""What the scripted players have seen and been promised, for the checker to hold against what is stored."""

from collections import defaultdict
from dataclasses import dataclass, field


@dataclass
class Notes:
    seen: dict = field(default_factory=lambda: defaultdict(list))
    """By game: (seat, message) for every update and snapshot."""
    accepted: dict = field(default_factory=lambda: defaultdict(int))
    """By game and user: how many actions were acknowledged."""
    talk: dict = field(default_factory=lambda: defaultdict(dict))
    """By game and id: each message that was acknowledged to its writer, or shown to a reader."""
    invited: list = field(default_factory=list)
    """(game, the guest's browser) for each invitation that was acknowledged."""
    left_to_time_out: set = field(default_factory=set)
    """The slow games that their players have walked away from, and that nobody asks for again."""
    stalls: list = field(default_factory=list)
    stuck: list = field(default_factory=list)

    def hear(self, game_id, message):
        self.talk[game_id][message["id"]] = message
