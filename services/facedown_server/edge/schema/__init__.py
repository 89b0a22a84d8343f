"""The documents that describe the API, and the page that shows them."""
