"""Any game as an environment for programs that learn or search. docs/training.md describes it."""

from facedown.env.environment import Env
from facedown.kit.training.action_numbers import NotExpressible

__all__ = ["Env", "NotExpressible"]
