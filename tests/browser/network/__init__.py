"""What lies between a page and a game: lost connections, restarts, proxies and the limits of the server."""
