"""Marking text that a player may have typed, so that it can neither pass for the server's words nor start a line."""

import json
import unicodedata

_LIKE_QUOTES = frozenset("“”„‟″‶＂ʺ˝ˮ״〃〝〞〟❝❞«»")


def quoted(text: str) -> str:
    """Returns a JSON string. What is invisible, breaks a line or looks like a closing quote is escaped too."""
    written = json.dumps(text, ensure_ascii=False)
    return written if written.isascii() and written.isprintable() else "".join(map(_escaped, written))


def as_json(value: object) -> str:
    """Returns compact JSON, in which each string is escaped as by `quoted`."""
    return "".join(map(_escaped, json.dumps(value, ensure_ascii=False, separators=(",", ":"))))


def one_line(text: str) -> str:
    """Flattens an author's words, into which a careless game may have put a player's."""
    return "".join(each for each in " ".join(text.split()) if unicodedata.category(each)[0] != "C")


def _escaped(character: str) -> str:
    if character.isprintable() and character not in _LIKE_QUOTES:
        return character
    units = character.encode("utf-16-be", "surrogatepass").hex()
    return "".join(f"\\u{units[at : at + 4]}" for at in range(0, len(units), 4))
