from dataclasses import replace

import pytest

from facedown.games.goofspiel import goofspiel
from facedown.kit.transcript import transcript
from tests.golden.record import FOLDER, GAMES, play


@pytest.mark.parametrize("kind", sorted({*GAMES, *(path.stem for path in FOLDER.glob("*.txt"))}))
def test_a_game_plays_as_it_was_recorded(kind):
    recorded = (FOLDER / f"{kind}.txt").read_text("utf-8")
    assert play(kind).splitlines() == recorded.splitlines(), "If the change is meant, run `make golden`."


def test_a_change_in_who_sees_what_shows():
    careless = replace(
        goofspiel, stacks=[replace(s, public="faces") if s.name == "bid" else s for s in goofspiel.stacks]
    )
    assert "[seat.1 public] bid.0 = +1" in transcript(goofspiel)
    assert "[seat.1] bid.0 = +1" in transcript(careless)
