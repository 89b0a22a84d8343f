"""HTTP, websockets and the web app."""
