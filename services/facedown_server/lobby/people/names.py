"""Names as they are compared in a search."""

import unicodedata

_SPELLINGS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "’": "'", "‘": "'"}
)
"""The letters that Unicode does not take apart into a plain letter and a mark, and the apostrophes that phones type."""


def folded(name: str) -> str:
    """The name without case, accents, invisible characters or extra spaces: "  Zoë  Ørn" is "zoe orn"."""
    apart = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    plain = "".join(each for each in apart if unicodedata.category(each) not in ("Mn", "Cf"))
    return " ".join(plain.translate(_SPELLINGS).split())
