"""Addresses as people type or paste them, and as requests need them."""

from urllib.parse import quote

import httpx


def server_address(text: str) -> str:
    """With a scheme, and with no slash or API prefix at its end."""
    text = text.strip()
    address = (text if "://" in text else f"http://{text}").rstrip("/").removesuffix("/api/v1")
    try:
        url = httpx.URL(address)
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise ValueError(f"{text!r} is not a server's address, such as http://127.0.0.1:8000.")
    return str(url)


def id_in(text: str) -> str:
    """A game's or a tournament's id, given that or the address of its page."""
    return text.strip().partition("#")[0].partition("?")[0].rstrip("/").rpartition("/")[2]


def game_path(game_id: str, rest: str = "") -> str:
    return f"/games/{quote(id_in(game_id), safe='')}{rest}"


def tournament_path(tournament_id: str, rest: str = "") -> str:
    return f"/tournaments/{quote(id_in(tournament_id), safe='')}{rest}"
