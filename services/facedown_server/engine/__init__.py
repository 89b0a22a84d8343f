"""The only writer of a game: seats, rules, timers and presence."""
