"""A history as it stood at one record, so that a long game loads without folding all of its log.

Checkpoints are a cache. If one is missing or out of date, `restore` returns None and the log is read instead.
"""

from collections.abc import Sequence
from dataclasses import fields
from functools import cache
from itertools import islice

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from facedown.kit.core.history import History
from facedown.kit.core.state import State

_KEPT = ("length", "versions", "asked", "asides", "opened_by", "host", "barred", "joined", "updated_at")
_SHAPE = [*_KEPT, *(field.name for field in fields(State))]
"""The names of all that is saved. A checkpoint with other names, from another version of Facedown, is ignored."""


def save(history: History, ids_saved: int) -> bytes:
    """Returns a checkpoint as two lines of JSON.

    The first line has the command ids after the first `ids_saved`, and adds to earlier checkpoints. The second has
    everything else, and replaces them.
    """
    ids = list(islice(reversed(history.command_ids), len(history.command_ids) - ids_saved))[::-1]
    state = {field.name: getattr(history.state, field.name) for field in fields(State)}
    state["timers"] = list(history.state.timers.values())
    latest = {"shape": _SHAPE, "state": state, "history": {name: getattr(history, name) for name in _KEPT}}
    added = {"from": ids_saved, "ids": ids, "opening": None if ids_saved else history.opening}
    return to_json(added) + b"\n" + to_json(latest)


def restore(checkpoints: Sequence[bytes]) -> History | None:
    history, latest = None, b""
    for checkpoint in checkpoints:
        line, _, latest = checkpoint.partition(b"\n")
        added = from_json(line)
        if added["opening"]:
            history = History(added["opening"])
        if history is None or added["from"] > len(history.command_ids):
            return None
        history.command_ids.update(dict.fromkeys(added["ids"]))
    if history is None or (saved := from_json(latest))["shape"] != _SHAPE:
        return None
    vars(history).update(saved["history"])
    history.asked = {int(seat): version for seat, version in history.asked.items()}
    history.asides = {int(seat): count for seat, count in history.asides.items()}
    timers = {(timer["kind"], timer["seat"]): timer for timer in saved["state"]["timers"]}
    history.state = _states().validate_python({**saved["state"], "timers": timers})
    return history


@cache
def _states() -> TypeAdapter[State]:
    return TypeAdapter(State)
