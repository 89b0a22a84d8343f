"""What a seat may do, and the phases in which it is on offer."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Self, cast

from pydantic import BaseModel, ConfigDict, ValidationError, WrapValidator
from pydantic_core import to_json

from facedown.kit.core.declarations import RulesError
from facedown.kit.rules.view import View
from facedown.protocol.errors import Refused, explain
from facedown.protocol.views import ActionJson

if TYPE_CHECKING:
    from facedown.kit.rules.table import Table

TABLE_ACTIONS = ("resign", "pace", "claim")
"""The table handles these itself, in every game."""


class Action(BaseModel):
    """Something a seat may do. `PlayTurn` is sent as `{"type": "play_turn"}` plus its fields."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False)

    listed: ClassVar[bool] = True
    """False: any seat may send it at any time in its phase, it is not in `legal`, and it does not end a turn."""

    @classmethod
    def offer(cls, view: View) -> Iterable[Self]:
        """Every action of this type that the seat may take now. Nothing else is accepted."""
        return [cast(Self, _the_one(cls)) if _is_bare(cls) else cls()]

    def check(self, view: View) -> None:
        """May raise `Refused`, to tell the player why this is not on offer."""

    def listed_as(self, view: View) -> "Action":
        """The offered action that this is a variant of, such as the same tokens in another order."""
        return self

    def resolve(self, table: "Table", seat: int) -> None:
        raise RulesError(f"{type(self).__name__} does nothing. Give it a method resolve(self, table, seat).")


def otherwise(message: str) -> WrapValidator:
    """What to tell a player whose value does not fit a field: `Annotated[PositiveInt, otherwise("Bid 1 or more.")]`."""

    def validate(value: Any, read: Callable[[Any], Any]) -> Any:
        try:
            return read(value)
        except ValidationError:
            raise ValueError(message) from None

    return WrapValidator(validate)


@cache
def action_type(action: type[Action]) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", action.__name__).lower()


def dump_action(action: Action) -> ActionJson:
    if not isinstance(action, Action):
        raise RulesError(f"{action!r} is not an action. An offer lists, and a bot returns, such as Play(card=...).")
    fields = {} if _is_bare(type(action)) else action.model_dump(mode="json", exclude_none=True)
    return {"type": action_type(type(action)), **fields}


def parse_action(model: type[Action], sent: ActionJson) -> Action:
    try:
        if sent.keys() == {"type"} and _is_bare(model):
            return _the_one(model)
        return model.model_validate_json(to_json({key: value for key, value in sent.items() if key != "type"}))
    except ValidationError as error:
        raise Refused(explain(error)) from None


@dataclass(frozen=True)
class Phase:
    """`referee`: the action with which the referee answers `Table.ask_referee` here; its first offer is the fallback.

    `in_lobby`: the list of games names this phase. `waits`: with `away="wait"`, whether the game pauses here.
    `timed`: whether the seats' clocks run here, at a table that has them.
    """

    name: str
    actions: Sequence[type[Action]] = ()
    _: KW_ONLY
    referee: type[Action] | None = None
    in_lobby: bool = False
    waits: bool = True
    timed: bool = True


@cache
def _is_bare(model: type[Action]) -> bool:
    return not (model.model_fields or model.model_computed_fields or model.__private_attributes__)


@cache
def _the_one(model: type[Action]) -> Action:
    """An action that holds nothing, such as a pass, is made once."""
    return model()
