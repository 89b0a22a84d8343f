"""The rules of Phantom Go: the board, the play and the count."""
