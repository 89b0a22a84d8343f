"""Zing: its rules, and its bots."""

from dataclasses import replace

from facedown.games.zing import bots, rules

zing = replace(rules.zing, bots={"easy": bots.easy, "strong": bots.strong}, warm_up=bots.warm_up)

__all__ = ["zing"]
