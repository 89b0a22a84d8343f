"""A seat's view in, an action out."""
