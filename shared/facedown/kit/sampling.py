"""The public name of the sampler, which the docs give as `facedown.kit.sampling.sample_state`."""

from facedown.kit.bots.sampling import sample_state

__all__ = ["sample_state"]
