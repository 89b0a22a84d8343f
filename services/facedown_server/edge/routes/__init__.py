"""The HTTP routes. Each turns a request into a call to another service."""
