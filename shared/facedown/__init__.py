"""The library for game authors and bot writers."""
