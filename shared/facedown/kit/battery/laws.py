"""The laws that every game must keep."""

from enum import Enum


class Law(Enum):
    components = "Every component is in exactly one stack."
    turns = "A seat, the referee or a timer can always act."
    listed = "A listed action is accepted."
    unlisted = "Any other action is refused, and changes nothing."
    views = "A viewer's updates add up to that viewer's view of the true state."
    observations = "An observation array holds only what its seat's view does."
    replay = "The same seed and commands give the same events, and stored events load to the same state."
    length = "The game ends within its declared length."
    result = "The result is well formed."
    sampling = "A state can be sampled to fit any view, and the rules run on it."
    leaks = "Nothing that a viewer is sent depends on what is hidden from them."
    sealed = "Two choices that are hidden from a viewer look the same to them."
    secret_turns = "Nobody else can tell that a seat has acted in a secret turn."
    disclosures = "A disclosure tells no more than the type of value that it declares."
    order = "Cards that were put down in secret do not show by their order who played which."
    ids = "An id cannot be followed through a shuffle or a hidden stack."
    bots = "Bots and the referee choose legal actions."
    talk = "Who may talk, and what a bot says, can be worked out from each seat's own view."
    look = "The look's functions work, and its templates name only what exists."
    size = "What one command stores, and sends to one viewer, fits in a megabyte."
    forfeits = "Nobody wins by being away."
    clocks = "No clock stands still for its owner's absence."
    waiting = "A game waits when all its people are away."


class Broken(Exception):
    def __init__(self, law: Law, detail: str) -> None:
        super().__init__(detail)
        self.law = law
        self.detail = detail
