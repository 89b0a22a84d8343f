"""What the battery found, in words."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import to_json

from facedown.kit.battery.laws import Law
from facedown.kit.battery.secrets.learning import Learnt
from facedown.kit.core.record import Command
from facedown.kit.rules.game import Game
from facedown.kit.table.announcements import Disclosure

_MOST_TEXTS = 8


@dataclass(frozen=True)
class Failure:
    kind: str
    law: Law
    detail: str
    seed: int
    seats: int
    options: Mapping[str, Any]
    commands: Sequence[Command]
    trace: str = ""
    """Where the game's own code raised, if it did."""
    target: str = ""
    """The argument that `facedown check` was given, if that was not the game's kind."""

    def __str__(self) -> str:
        lines = [
            f"Seed {self.seed}, {self.seats} seats, options {to_json(self.options).decode()}:",
            *(f"{n:5}  {_describe(command)}" for n, command in enumerate(self.commands)),
            "",
            *([self.trace] if self.trace else []),
            f"{self.kind} breaks the law “{self.law.name}” with seed {self.seed}: {self.law.value}",
            self.detail,
            "",
            f"To see it again: facedown check {self.target or self.kind} --games 1 --seed {self.seed}",
        ]
        return "\n".join(lines)


@dataclass
class Report:
    """`tally` counts steps, comparisons and endings. The first failure ends a run."""

    tally: Counter[str] = field(default_factory=Counter)
    failure: Failure | None = None
    learnt: Learnt = field(default_factory=dict)

    def __str__(self) -> str:
        if self.failure:
            return str(self.failure)
        tally = self.tally
        endings = {key.removeprefix("ended/"): n for key, n in tally.most_common() if key.startswith("ended/")}
        texts = [(key.removeprefix("text/"), n) for key, n in tally.most_common() if key.startswith("text/")]
        return "\n".join(
            [
                *_who_learns_what(self.learnt),
                f"Every law holds in {sum(endings.values()):,} games and {tally['steps']:,} steps.",
                f"Endings: {', '.join(f'{n:,} {reason}' for reason, n in endings.items())}.",
                *(f"{n:9,}  {text}" for text, n in texts[:_MOST_TEXTS]),
                f"Second worlds: {tally['same']:,} looked the same throughout, {tally['excused']:,} up to a reveal or "
                f"disclosure, and in {tally['impossible']:,} another seat's action was not legal.",
                f"Also: {tally['sealed']:,} pairs of sealed choices, {tally['refused']:,} forged actions refused, "
                f"{tally['bots']:,} actions of bots and the referee.",
                *_warnings(tally),
            ]
        )


def who_sees_what(game: Game) -> str:
    """Returns the declarations as a table for the author to read, since no test can know that one of them is wrong."""
    rules = game.layout(game.options()).rules
    rows = [("", "owner", "other seats", "observers", "public", "groups" if game.groups else "")]
    for word, declared in (("faces", rules["stacks"]), ("value", rules["variables"])):
        for rule in declared:
            sights = (rule["owner"] if rule["per_seat"] else "-", rule["others"], rule["observers"], rule["public"])
            owner, others, observers, public = (word if sight == "faces" else sight for sight in sights)
            groups = ", ".join(
                f"{g}: {word if sight == 'faces' else sight}" for g, sight in rule.get("groups", {}).items()
            )
            rows.append((rule["name"] + ".<seat>" * rule["per_seat"], owner, others, observers, public, groups))
    width = max(len(row[0]) for row in rows)
    lines = [f"{name:{width}}  {''.join(f'{cell:13}' for cell in cells)}".rstrip() for name, *cells in rows]
    if rules["closed"]:
        lines.append("With the default options, the public is told only of seats, status and phase.")
    return "\n".join([*lines, f"Disclosures: {', '.join(map(_disclosure, game.disclosures)) or 'none'}."])


def _warnings(tally: Counter[str]) -> Iterator[str]:
    def named(prefix: str) -> list[str]:
        return [key.removeprefix(prefix) for key in tally if key.startswith(prefix)]

    if unshuffled := named("unshuffled/"):
        yield f"Set up alike in every game, and so no secret at first: {', '.join(unshuffled)}. Is that meant?"
    if unvaried := [name for name in named("hidden/") if not tally[f"varied/{name}"]]:
        yield f"Not checked, since no second world had another value: {', '.join(unvaried)}. imagine= can give some."
    if unmade := [name for name in named("styled/") if not tally[f"made/{name}"]]:
        cure = "Check the spelling, or play more games."
        yield f"In the look, but never announced or marked in these games: {', '.join(unmade)}. {cure}"


def _disclosure(declared: str | Disclosure) -> str:
    if isinstance(declared, str):
        return f"{declared} (unchecked)"
    return f"{declared.name} ({declared.type_name}, to {' and '.join(declared.audiences)})"


def _who_learns_what(learnt: Learnt) -> list[str]:
    if not learnt:
        return []
    rows = [("on", "who", "learns", "line", "for example")]
    for lesson, (when, example) in sorted(learnt.items(), key=lambda each: (len(each[0].line), each[0])):
        rows.append((", ".join(sorted(when)), lesson.who, lesson.what, lesson.line, example))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["Who learns what, and when:", "", *("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows), ""]


def _describe(command: Command) -> str:
    seat = command.get("seat")
    if command["type"] == "act":
        return f"{'referee' if seat is None else f'seat {seat}'}: {to_json(command['action']).decode()}"
    user = command["user"]
    parts = (command["type"], command.get("timer"), user and user["name"], seat is not None and f"seat {seat}")
    return f"({', '.join(part for part in parts if part)})"
