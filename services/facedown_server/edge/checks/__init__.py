"""What is checked before a route or a socket acts: the caller, the calling site, the cost and the input."""
