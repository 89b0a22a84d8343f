"""The HTTP routes. Each route turns a request into a call to another service."""
