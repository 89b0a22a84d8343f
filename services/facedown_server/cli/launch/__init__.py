"""Starting a server: `facedown up`, and the set-up of its NATS."""
