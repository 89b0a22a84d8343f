"""Keeping out of a backup the old names that NATS still holds, since it cannot change what a stream has stored."""

from pydantic_core import from_json

from facedown_server.cli.operate.backup_file import Item
from facedown_server.stores import chat
from facedown_server.stores.renames import Renames, renamed, renamed_json, renamed_log


def with_new_names(item: Item, renames: Renames) -> Item:
    """Finished games are included, as the log service may not have come to them yet."""
    if not renames:
        return item
    match item:
        case {"type": "live"}:
            return _with_renamed_log(item, renames, from_json(item["records"][0])["opening"]["created_at"])
        case {"type": "finished", "summary": {"created_at": opened_at} as summary}:
            return _with_renamed_log(item, renames, opened_at) | {"summary": renamed(summary, renames, opened_at)}
        case {"type": "chat"}:
            return item | {"message": chat.with_new_names(item["message"], renames)}
        case {"type": "key", "bucket": "openings" | "webhook"}:
            return item | {"value": renamed_json(item["value"].encode(), renames, "").decode()}
    return item


def _with_renamed_log(item: Item, renames: Renames, opened_at: str) -> Item:
    records = renamed_log([record.encode() for record in item["records"]], renames, opened_at)
    return item | {"records": [record.decode() for record in records]}
