"""The bots and the referee of Phantom Go, and the guesses and random games that they think with."""
