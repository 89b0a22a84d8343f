"""What routes and sockets both check: who is calling, from which site, how often, and whether the input is valid."""
