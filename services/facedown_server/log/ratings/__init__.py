"""Ratings and standings. All of it is worked out from the archive, and can be worked out again."""
