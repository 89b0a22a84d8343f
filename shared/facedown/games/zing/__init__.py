"""Zing: its rules, and its bot."""

from dataclasses import replace

from facedown.games.zing import bots, rules

zing = replace(rules.zing, bots={"easy": bots.easy})

__all__ = ["zing"]
