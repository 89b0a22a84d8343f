"""What `offer` can return in place of an action that has too many variants to list."""

from typing import Any

from facedown.kit.rules.form_fields import OneOf, OpenField


class Form:
    """An open move: `Form(to=Number(40, 1000))`. A field that is given a plain value must have just that value."""

    def __init__(self, **fields: Any) -> None:
        self.fields = {name: each if isinstance(each, OpenField) else OneOf([each]) for name, each in fields.items()}
