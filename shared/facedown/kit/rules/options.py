"""What may be chosen when a table is opened."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import to_json

from facedown.protocol.errors import Refused, explain

_Model = TypeVar("_Model", bound=BaseModel)


# Clients are sent this docstring, in the schema of each game that has no options of its own.
class Options(BaseModel):
    """A game's own. Every field needs a default."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False)


class OptionsWithNewLimits(Options):
    """Options of which some values were once accepted. Stored games may hold them, so only a new table is refused."""

    @abstractmethod
    def check_for_new_table(self) -> None:
        """Raises `Refused` for a value that is no longer accepted."""


def parse_options(model: type[_Model], sent: Mapping[str, Any]) -> _Model:
    try:
        return model.model_validate_json(to_json(sent))
    except ValidationError as error:
        label = _label(model, error.errors()[0]["loc"])
        raise Refused(f"In the options: {explain(error, label)}", "INVALID_REQUEST") from None


def _label(model: type[BaseModel], path: Sequence[int | str]) -> str | None:
    """Returns a field's label in the lobby's form, such as "Seconds to bid", or None if its key should be used."""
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
    """Returns a schema merged with the schema that it refers to, or with the first of its alternatives."""
    if "$ref" in schema:
        return _resolved(root["$defs"][schema["$ref"].removeprefix("#/$defs/")], root) | schema
    if "anyOf" in schema:
        return _resolved(schema["anyOf"][0], root) | schema
    return schema
