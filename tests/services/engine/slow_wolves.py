"""A game with secret turns that can be played over days."""

from dataclasses import replace

from facedown.games import werewolf

slow_wolves = replace(werewolf.werewolf, kind="slow_wolves", title="Slow Wolves", live_only=False)
