"""What an author declares: the `Game` with its actions, phases, options and bots, and the checks of all that."""
