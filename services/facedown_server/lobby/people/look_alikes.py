"""Telling whether two names could be taken for each other, by Unicode's table of confusable characters."""

import re
import unicodedata
from functools import lru_cache

_UNSEEN = re.compile(
    "[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f"  # Accents, but no script's vowels.
    "\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef\u115f\u1160\u3164\uffa0\u2800]"
)


@lru_cache(maxsize=100_000)
def shapes_of(name: str) -> frozenset[str]:
    """Names look alike if they have a shape in common. There are two, as "Ian" is like both "lan" and "ian"."""
    return frozenset({_skeleton(_plain(name).casefold()), _skeleton(_skeleton(_plain(name)).casefold())})


def _plain(text: str) -> str:
    apart = _UNSEEN.sub("", unicodedata.normalize("NFKD", text))
    return " ".join("".join(each for each in apart if unicodedata.category(each) != "Cf").split())


def _skeleton(text: str) -> str:
    return _plain("".join(map(_prototype, text)))


@lru_cache(maxsize=10_000)
def _prototype(character: str) -> str:
    """The table has groups, each of one prototype and its likenesses. A likeness lists only its prototype."""
    likes = _likes(character)
    if len(likes) != 1:
        return character
    [like] = likes
    is_only_pair = len(like) == 1 and _likes(like) == [character]
    return min(character, like) if is_only_pair else like


def _likes(character: str) -> list[str]:
    """The table wraps right-to-left letters in marks of direction."""
    # The table takes 7 MB, and only a members-only site needs it.
    from confusable_homoglyphs import confusables

    found = confusables.is_confusable(character) or confusables.is_confusable(f"\u200e{character}\u200e")
    return [each["c"].strip("\u200e") for each in found[0]["homoglyphs"]] if found else []
