"""A refusal names an option as the lobby's form does."""

from typing import Any

import pytest
from pydantic import Field

from facedown.games.goofspiel import GoofspielOptions
from facedown.kit import Options, Refused
from facedown.kit.rules.options import parse_options


class Stakes(Options):
    small_blind: int = Field(1, ge=1)


class Poker(Options):
    max_rounds: int = 10
    stakes: Stakes | None = Field(None, title="Betting")
    wild: list[str] = Field([], title="Wild cards")


@pytest.mark.parametrize(
    ("model", "sent", "start"),
    [
        (GoofspielOptions, {"bid_seconds": 0}, "“Seconds to bid” is not valid: it should be greater than 0."),
        (Poker, {"max_rounds": "ten"}, "“Max Rounds” is not valid"),
        (Poker, {"stakes": {"small_blind": 0}}, "“Betting: small blind” is not valid"),
        (Poker, {"wild": ["2S", 3]}, "“Wild cards” is not valid"),
        (Poker, {"stakes": {"ante": 1}}, "“stakes.ante” is not something you can set here."),
    ],
)
def test_an_option_is_named_by_its_label(model: type[Options], sent: dict[str, Any], start: str) -> None:
    with pytest.raises(Refused) as refusal:
        parse_options(model, sent)
    assert refusal.value.message.startswith(f"In the options: {start}")
