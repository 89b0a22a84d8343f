"""Games that a club might add: one with secret turns that can be played over days, and a War of its own."""

from dataclasses import replace

from facedown.games import war, werewolf

slow_wolves = replace(werewolf.werewolf, kind="slow_wolves", title="Slow Wolves", live_only=False)
own_war = replace(war.war, kind="own_war")
