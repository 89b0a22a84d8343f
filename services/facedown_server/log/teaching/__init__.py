"""Hints and reviews. This service cuts out what one seat knew at one moment, and the AI service thinks about it."""
