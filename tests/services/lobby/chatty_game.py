"""Goofspiel with bots that talk."""

from dataclasses import replace

from facedown.games import goofspiel
from facedown.kit import Remark

chatty = replace(goofspiel.goofspiel, kind="chatty", bots_say=lambda view: Remark("Here goes."))
