"""What learning programs need of any game: information states, numbered actions, observations and chance nodes."""
