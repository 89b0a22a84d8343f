"""Groups: sets of seats that share a secret."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import KW_ONLY, dataclass

from facedown.kit.core.declarations import Variable
from facedown.kit.table.table import Table


@dataclass(frozen=True)
class Group:
    """The seats that `members(table)` returns. Each seat knows whether it belongs; `seen_by` see who else does.

    Belonging follows from the rest of the table, so that it is also right in a table that the sampler has made up.
    """

    name: str
    members: Callable[[Table], Iterable[int]]
    _: KW_ONLY
    seen_by: str | Collection[str] = ()

    def variable(self) -> Variable:
        """Returns the variable in which the kit keeps, for each seat, whether it belongs."""
        audiences = [self.seen_by] if isinstance(self.seen_by, str) else self.seen_by
        return Variable(self.name, False, per_seat=True, seen_by=["owner", *audiences], label="")
