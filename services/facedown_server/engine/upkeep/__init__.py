"""Background work over all the games of an engine: loading them, auditing them, and following edges and time."""
