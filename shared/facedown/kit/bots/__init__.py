"""Asking a bot for its action, and the search that gives any game a strong bot."""
