"""Background work over all of an engine's games: loading, unloading and auditing them; following edges and time."""
