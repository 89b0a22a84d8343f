"""What may be chosen when a table is opened."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import to_json

from facedown.protocol.errors import Refused, explain

_Model = TypeVar("_Model", bound=BaseModel)


class Options(BaseModel):
    """A game's own. Every field needs a default."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False)

    def _check_for_new_table(self) -> None:
        """May raise `Refused` for values that earlier editions took, and that stored games may therefore hold."""


def parse_options(model: type[_Model], sent: Mapping[str, Any]) -> _Model:
    try:
        return model.model_validate_json(to_json(sent))
    except ValidationError as error:
        raise Refused(f"In the options: {explain(error)}", "INVALID_REQUEST") from None
