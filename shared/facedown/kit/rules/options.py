"""What may be chosen when a table is opened."""

from collections.abc import Mapping, Sequence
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
        label = _label(model, error.errors()[0]["loc"])
        raise Refused(f"In the options: {explain(error, label)}", "INVALID_REQUEST") from None


def _label(model: type[BaseModel], path: Sequence[int | str]) -> str | None:
    """What the lobby's form calls a field, such as "Seconds to bid". None if the key will do, or there is no field."""
    root = model.model_json_schema()
    schema, titles = root, []
    for name in path:
        if "properties" not in schema:
            # The rest of the path leads into the field's value.
            break
        if name not in schema["properties"]:
            return None
        schema = _resolved(schema["properties"][name], root)
        titles.append(schema.get("title", name))
    if [title.lower() for title in titles] == list(path[: len(titles)]):
        # The key is the label, as in "target", and programs and the command line go by the key.
        return None
    return ": ".join([*titles[:1], *map(str.lower, titles[1:])])


def _resolved(schema: dict[str, Any], root: dict[str, Any]) -> dict[str, Any]:
    """A schema together with what it refers to, or with the first of its alternatives."""
    if "$ref" in schema:
        return _resolved(root["$defs"][schema["$ref"].removeprefix("#/$defs/")], root) | schema
    if "anyOf" in schema:
        return _resolved(schema["anyOf"][0], root) | schema
    return schema
