"""The connection to NATS, and the sending and answering of requests over it."""
