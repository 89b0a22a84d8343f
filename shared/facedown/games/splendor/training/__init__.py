"""Making the weights of Splendor's network by self-play: `python -m facedown.games.splendor.training`.

Nothing here is needed to play. The compiled gradient is not kept on disk, since Numba's cache would miss a change to
the network in the folder above.
"""
