"""The lobby's key-value buckets. Its NATS rights follow from this table, and so does what a backup saves."""

_WEEK = 7 * 86400

BUCKETS = {"logins": None, "users": None, "seals": None, "challenges": 600, "openings": _WEEK, "lonely": _WEEK}
"""For each bucket, the seconds after which a key expires."""
