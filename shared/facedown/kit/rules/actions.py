"""What a seat may do, and the phases in which it is on offer."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache
from typing import ClassVar, Self, cast

from pydantic import BaseModel, ConfigDict, GetPydanticSchema, ValidationError
from pydantic_core import core_schema, to_json

from facedown.kit.core.declarations import RulesError
from facedown.kit.rules.forms import Form
from facedown.kit.table.table import Table
from facedown.kit.table.view import View
from facedown.protocol.errors import Refused, explain
from facedown.protocol.views import ActionJson

TABLE_ACTIONS = ("resign", "pace", "claim")
"""The actions that every game has, and that the table handles itself."""


class Action(BaseModel):
    """Something a seat may do. `PlayTurn` is sent as `{"type": "play_turn"}` plus its fields."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False)

    listed: ClassVar[bool] = True
    """If False, any seat may send the action at any time in its phase. It is then not in `legal`, and ends no turn."""

    @classmethod
    def offer(cls, view: View) -> Iterable[Self | Form]:
        """Returns every action of this type that the seat may take now, or a `Form` for many. No other is accepted."""
        return [cast(Self, _shared_instance(cls)) if _has_no_fields(cls) else cls()]

    def check(self, view: View) -> None:
        """May raise `Refused`, to tell the player why this action is not on offer."""

    def listed_as(self, view: View) -> "Action":
        """Returns the offered action of which this is a variant, such as the same tokens in another order."""
        return self

    def resolve(self, table: Table, seat: int) -> None:
        raise RulesError(f"{type(self).__name__} does nothing. Give it a method resolve(self, table, seat).")


def otherwise(message: str) -> GetPydanticSchema:
    """Sets the message for a value that does not fit a field: `Annotated[PositiveInt, otherwise("Bid 1 or more.")]`."""
    return GetPydanticSchema(
        lambda source, schema_of: core_schema.custom_error_schema(
            schema_of(source), "value_error", custom_error_context={"error": ValueError(message)}
        )
    )


@cache
def action_type(action: type[Action]) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", action.__name__).lower()


@cache
def sent_names(model: type[Action]) -> dict[str, str]:
    """Returns each field's name in JSON, which differs for one such as `from_`."""
    by_alias = model.model_config.get("serialize_by_alias")
    return {name: field.alias if field.alias and by_alias else name for name, field in model.model_fields.items()}


def dump_action(action: Action) -> ActionJson:
    model = type(action)
    name, count = _plain_type(model)
    # A `cached_property` keeps its value beside the fields.
    if name and len(values := vars(action)) == count:
        return {"type": name, **values}
    if not isinstance(action, Action):
        raise RulesError(f"{action!r} is not an action. An offer lists, and a bot returns, such as Play(card=...).")
    fields = action.model_dump(mode="json", exclude_none=True)
    # None is left out only where it goes without saying.
    for name in _required_fields(model):
        if getattr(action, name) is None:
            fields[sent_names(model)[name]] = None
    return {"type": action_type(model), **fields}


def parse_action(model: type[Action], sent: ActionJson) -> Action:
    try:
        fields = {key: value for key, value in sent.items() if key != "type"} if "type" in sent else sent
        return (
            _shared_instance(model)
            if not fields and _has_no_fields(model)
            else model.model_validate_json(to_json(fields))
        )
    except ValidationError as error:
        raise Refused(explain(error)) from None


@dataclass(frozen=True)
class Phase:
    """A stage of the game, and the actions that are on offer in it."""

    name: str
    actions: Sequence[type[Action]] = ()
    _: KW_ONLY
    referee: type[Action] | None = None
    """The action with which the referee answers `Table.ask_referee`. Its first offer is the fallback."""
    in_lobby: bool = False
    """Whether the list of games names this phase."""
    waits: bool = True
    """In a game with `away="wait"`: whether the game pauses in this phase for a missing player."""
    timed: bool = True
    """At a table with clocks: whether the clocks run in this phase."""
    lasts: float | Callable[[View], float] | None = None
    """The seconds that the phase takes, however soon its seats act. No clock runs, and it waits for nobody."""
    then: Callable[[Table], None] | None = None
    """What happens when that time is over. It enters a phase, or ends the game."""
    sealed: bool = False
    """Whether each seat's choice here is its own secret until the rules reveal it. The battery checks that."""


@cache
def _has_no_fields(model: type[Action]) -> bool:
    return not (model.model_fields or model.model_computed_fields or model.__private_attributes__)


@cache
def _plain_type(model: type) -> tuple[str | None, int]:
    """For an action whose fields are their own JSON, as most are, returns its type and its number of fields."""
    if not issubclass(model, Action) or model.model_computed_fields or model.model_config.get("extra") == "allow":
        return None, 0
    decorators = model.__pydantic_decorators__
    is_plain = not (decorators.field_serializers or decorators.model_serializers) and all(
        field.annotation in (str, int, bool)
        and field.is_required()
        and not (field.metadata or field.serialization_alias or field.exclude or field.exclude_if)
        for field in model.model_fields.values()
    )
    return action_type(model) if is_plain else None, len(model.model_fields)


@cache
def _required_fields(model: type[Action]) -> tuple[str, ...]:
    return tuple(name for name, field in model.model_fields.items() if field.is_required())


@cache
def _shared_instance(model: type[Action]) -> Action:
    """Returns the one instance of an action that has no fields, such as a pass."""
    return model()
