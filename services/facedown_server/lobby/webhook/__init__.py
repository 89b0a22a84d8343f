"""Telling the club's chat room of open tables and results."""
