"""Addresses as people type or paste them, and as requests need them."""

import re
from urllib.parse import quote

import httpx

_PAGE = re.compile(r"/(lobby|games|people|standings|tournaments|admin|(game|tournament|user)/[^/]+)$")


def server_address(text: str) -> str:
    """With a scheme, and with no query, fragment, slash or API prefix at its end."""
    text = text.strip()
    address = _up_to_its_path(text if "://" in text else f"http://{text}").removesuffix("/api/v1")
    try:
        url = httpx.URL(address)
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise ValueError(f"{text!r} is not a server's address, such as http://127.0.0.1:8000.")
    return str(url)


def without_page(address: str) -> str:
    """The server's address, if this is that of a page of the web app.

    It is only a guess, fit for a message, since a server may also be served under a path such as /games.
    """
    return _PAGE.sub("", address)


def id_in(text: str) -> str:
    """A game's or a tournament's id, given that or the address of its page."""
    if not isinstance(text, str):
        raise TypeError(f'Give an id or an address, such as table["id"], and not a {type(text).__name__}.')
    return _up_to_its_path(text.strip()).rpartition("/")[2]


def game_path(game_id: str, rest: str = "") -> str:
    return f"/games/{quote(id_in(game_id), safe='')}{rest}"


def tournament_path(tournament_id: str, rest: str = "") -> str:
    return f"/tournaments/{quote(id_in(tournament_id), safe='')}{rest}"


def _up_to_its_path(address: str) -> str:
    return address.partition("#")[0].partition("?")[0].rstrip("/")
