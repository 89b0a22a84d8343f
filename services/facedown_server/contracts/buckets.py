"""The lobby's key-value buckets. Its NATS rights follow from this table, and so does what a backup saves."""

_DAY = 86400

BUCKETS = {
    "logins": None,
    "users": None,
    "seals": None,
    "challenges": 600,
    "openings": 7 * _DAY,
    "lonely": 7 * _DAY,
    "club": None,
    "renames": None,
    "webhook": 3 * _DAY,
}
"""For each bucket, the seconds after which a key expires. The log service reads `renames` too."""
