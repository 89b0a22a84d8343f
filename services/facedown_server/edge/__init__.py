"""The edge service: HTTP, websockets and the web app's files. It knows no game, and asks the other services."""
