"""A seat's view in plain words, for language models. It reads only what the seat was sent, and needs no game's code."""
