"""Finding claims and accusations in plain English. Whatever fits no pattern is ignored."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

Kind = Literal["seer", "doctor", "villager", "wolf", "innocent", "suspect", "trusted"]


class Statement(NamedTuple):
    """The speaker claims a role, or says of the `target` that it is a wolf or innocent, or only seems so."""

    kind: Kind
    target: int | None = None


_FIRST_MARK = 0xE000
"""Each name is replaced by one character for its seat, from Unicode's private area, which is first cleared."""
_MARKS = "\ue000-\ue0ff"
_TWINS = "\ue100"

_SELF = "(?:i am|im|iam|am)(?: actually| really| just| only)?"
_ARTICLE = "(?:(?:the|a|an|one of the|your) )?(?:(?:real|true|actual|other|last|plain|normal|simple) )?"
_SURELY = "(?:(?:definitely|def|also|clearly|obviously|really|actually|totally|both|all|100) )?"
_PERHAPS = "(?:probably|prob|maybe|likely|kinda|very|so|pretty)"
_IS = "(?:is|are|s|r)"
_NOT = f"(?:{_IS} {_SURELY}(?:not|no)|isnt|arent|aint|cant be|cannot be|not|no)"
_WOLF = f"{_ARTICLE}(?:wolf|wolves|werewolf|werewolves|ww|evil|bad|guilty)"
_GOOD = f"{_ARTICLE}(?:villagers?|village|vill|town|doctor|doc|good|innocent|inno|safe|clear|cleared|clean|human)"
_SHADY = "(?:sus|suspicious|lying|a liar|fake|faking)"
_THINK = "(?:(?:i|im) (?:think|bet|guess|reckon|believe|feel|sure|pretty sure)|maybe|probably)(?: that)?"
_CHECKED = "(?:(?:i|ive|i have) )?(?:just )?(?:checked|inspected|scanned|peeked at|peeked|looked at|investigated)"
_THEY = "(?: last night)?(?: ,)?(?: and)?(?: (?:he|she|they|it|who))?"
_WAS = "(?:is|are|s|was|were|hes|shes|theyre|its)"

_PATTERNS: list[tuple[str, tuple[Kind, ...]]] = [
    (f"{_SELF} not {_ARTICLE}(?:seer|doctor|doc)", ("villager",)),
    (f"{_SELF} {_ARTICLE}seer|seer here|as the seer", ("seer",)),
    (
        f"{_SELF} {_ARTICLE}(?:doctor|doc)|(?:doctor|doc) here|i (?:protected|saved|healed) (?:<name>|myself)",
        ("doctor",),
    ),
    (f"{_SELF} {_ARTICLE}villager", ("villager",)),
    (f"{_CHECKED} <seat>{_THEY}(?: {_WAS})? (?:(?:not|no|isnt|wasnt|arent) {_WOLF}|{_GOOD})", ("seer", "innocent")),
    (f"{_CHECKED} <seat>{_THEY}(?: {_WAS})? {_WOLF}", ("seer", "wolf")),
    (f"{_THINK} <seats> (?:{_NOT} {_WOLF}|{_IS} {_GOOD})", ("trusted",)),
    (f"{_THINK} (?:<seats> {_IS} (?:{_WOLF}|{_SHADY})|its <seats>)", ("suspect",)),
    (
        f"i dont think <seats> {_IS} {_WOLF}|i (?:trust|believe) <seats>|(?:dont|do not) vote(?: for)? <seats>",
        ("trusted",),
    ),
    (f"<seats> (?:{_NOT} {_WOLF}|{_IS} {_SURELY}{_GOOD})|<seat>(?: ,)? {_GOOD}", ("innocent",)),
    (f"<seats> {_IS} {_SURELY}{_WOLF}|<seat>(?: ,)? {_WOLF}|the (?:wolf|wolves) {_IS} <seats>", ("wolf",)),
    (f"<seats> (?:{_IS} |seems |looks )?(?:{_PERHAPS} )?(?:{_SHADY}|{_WOLF})|<seat> {_NOT} the seer", ("suspect",)),
    ("(?:i suspect|i dont trust|its|it is|(?:lets )?(?:vote(?: for| out)?|kill|lynch|bite|eat)) <seats>", ("suspect",)),
]
"""The first that fits counts. `<seats>` is one name or a list, and `<name>` a name of which nothing is stated."""

_FILLER = re.compile(
    "(?:(?:,|and|but|so|because|cos|also|then|ok|okay|well|yes|yeah|no|hey|hi|guys|everyone|listen|btw|lol|pls|please"
    "|too|now|today|tonight|last night|trust me|i swear|for sure|i know|honestly) )*"
)
_NEXT_CLAUSE = re.compile("(?<![^ ])(?:,|but|because) ")
_UNSURE = re.compile(r"\b(?:if|unless|whether|or|suppose|imagine|jk|kidding)\b")
_HEARSAY = re.compile(r"\b(?:says?|said|saying|claims?|claimed|thinks|told|according)\b")
_VOCABULARY = frozenset(re.findall("[a-z]+", " ".join([*(each for each, _ in _PATTERNS), _FILLER.pattern])))


class Reader:
    """Reads the talk of a table with these names."""

    def __init__(self, names: Sequence[str]) -> None:
        marks = _marks_by_alias(names)
        # Replacing a name such as "Wolf" everywhere would garble every sentence, so it counts only where a name is due.
        self._wordlike = {alias: mark for alias, mark in marks.items() if _is_wordlike(alias)}
        self._marks = {alias: mark for alias, mark in marks.items() if alias not in self._wordlike}
        self._aliases = re.compile(rf"(?<![^\W_])(?:{_longest_first(list(self._marks))})(?![^\W_])")
        name = f"(?:{_longest_first(list(self._wordlike))}|[{_MARKS}])" if self._wordlike else f"[{_MARKS}]"
        self._name = re.compile(f"(?<![^ ]){name}(?![^ ])")
        slots = {
            "<name>": name,
            "<seat>": f"({name})",
            "<seats>": f"({name}(?:(?: , {name}){{0,3}}(?: ,)? and {name})?)",
        }
        self._patterns = [
            (re.compile(f"(?:{re.sub('<[a-z]+>', lambda slot: slots[slot[0]], pattern)}) "), kinds)
            for pattern, kinds in _PATTERNS
        ]

    def read(self, text: str) -> list[Statement]:
        marked = self._aliases.sub(lambda found: f" {self._marks[found[0]]} ", _folded(text))
        found: list[Statement] = []
        for sentence, ending in re.findall(r"([^.!?;\n]+)([.!?;\n]*)", marked.replace("'", "")):
            words = re.findall(
                rf"[^\W_]+|[{_MARKS}{_TWINS},]", re.sub("[-:=>–—]+", ",", sentence.replace("&", " and "))
            )
            plain = "".join(f"{word} " for word in words)
            if "?" not in ending and not _UNSURE.search(plain):
                found += self._in_sentence(_HEARSAY.split(plain)[0] + "~ " * bool(_HEARSAY.search(plain)))
        return found

    def _in_sentence(self, words: str) -> Iterator[Statement]:
        """A statement counts only from the start of a clause and to its end, so "I doubt Bo is a wolf" has none."""
        at = 0
        while at < len(words):
            if matched := self._match(words, at):
                match, kinds = matched
                at = match.end()
                if _past_filler(words, at) > at or at == len(words) or self._match(words, at):
                    yield from self._statements(match, kinds)
                    continue
            if not (following := _NEXT_CLAUSE.search(words, _past_filler(words, at))):
                return
            at = following.end()

    def _match(self, words: str, at: int) -> tuple[re.Match[str], tuple[Kind, ...]] | None:
        for start in dict.fromkeys((_past_filler(words, at), at)):
            for pattern, kinds in self._patterns:
                if match := pattern.match(words, start):
                    return match, kinds
        return None

    def _statements(self, match: re.Match[str], kinds: Sequence[Kind]) -> Iterator[Statement]:
        named = self._name.findall(next(filter(None, match.groups()), ""))
        seats = [ord(mark) - _FIRST_MARK for each in named if (mark := self._wordlike.get(each, each)) != _TWINS]
        for kind in kinds:
            if kind in ("seer", "doctor", "villager"):
                yield Statement(kind)
            else:
                yield from (Statement(kind, seat) for seat in seats)


@lru_cache(maxsize=2048)
def statements_in(text: str, names: tuple[str, ...]) -> tuple[Statement, ...]:
    """Every bot of a table reads the same lines for each of its moves, so they are remembered."""
    return tuple(_reader(names).read(text))


_reader = lru_cache(maxsize=32)(Reader)


def _marks_by_alias(names: Sequence[str]) -> dict[str, str]:
    """A player can be called by their name, by its letters, by its first word, or as "seat 3", counted from 1."""
    exact, short = defaultdict(set), defaultdict(set)
    for seat, name in enumerate(map(_folded, names)):
        exact[name].add(seat)
        words = re.findall(r"[^\W_]+", name)
        for alias in (" ".join(words), "".join(words), *words[:1], name.removesuffix("bot")):
            if len(alias) > 1 and not _is_wordlike(alias):
                short[alias].add(seat)
    numbered = {
        alias: {seat}
        for seat, name in enumerate(names)
        for alias in (f"seat {seat + 1}", f"{_folded(name)} (seat {seat + 1})")
    }
    return {
        alias: chr(_FIRST_MARK + min(seats)) if len(seats) == 1 else _TWINS
        for alias, seats in {**short, **numbered, **exact}.items()
        if alias
    }


def _folded(text: str) -> str:
    """Drops what people leave out or vary when they type: capitals, accents, curly apostrophes and extra spaces."""
    letters = unicodedata.normalize("NFKD", re.sub("[‘’`´]", "'", text)).casefold()
    kept = "".join(each for each in letters if unicodedata.category(each) not in ("Mn", "Cf", "Co"))
    return re.sub(r"[^\S\n]+", " ", kept).strip()


def _is_wordlike(alias: str) -> bool:
    """A name such as "So, I am the seer" is not, or whoever said that name would seem to make the claim."""
    words = set(re.findall(r"[^\s.,!?;:']+", alias.replace("'", "")))
    return words <= _VOCABULARY and not _reader(()).read(f"I vote for {alias}, as others have.")


def _longest_first(aliases: list[str]) -> str:
    return "|".join(map(re.escape, sorted(aliases, key=len, reverse=True))) or "(?!)"


def _past_filler(words: str, at: int) -> int:
    filler = _FILLER.match(words, at)
    return filler.end() if filler else at
