"""Phones, touch, forced colours, translators and blocked site data."""
