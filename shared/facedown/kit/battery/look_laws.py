"""The law about a game's look: its functions work, and its templates name only what the browser will find."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from facedown.kit.battery.laws import Broken, Law
from facedown.kit.core.declarations import RulesError
from facedown.kit.look.templates import Template, check_names, templates
from facedown.kit.play.match import Decision
from facedown.protocol.rules import Rules


class LookChecker:
    """`tally` gets `styled/NAME` for each announcement and mark in the look, and `made/NAME` once it is made."""

    def __init__(self, rules: Rules, tally: Counter[str]) -> None:
        self._rules, self._tally = rules, tally
        self._lines = rules.get("look", {}).get("lines", {})

    def check_start(self) -> None:
        look = self._rules.get("look", {})
        recap = look["recap"]["lines"] if "recap" in look else []
        self._tally.update(
            f"styled/{name}" for name in (*self._lines, *look.get("captures", ()), *recap, *look.get("marks", ()))
        )
        with _as_broken_law():
            for template in templates(self._rules):
                if template.at_hand is not None:
                    check_names(template, self._rules)

    def check_step(self, decision: Decision) -> None:
        if error := decision.look_error:
            cause = str(error) if isinstance(error, RulesError) else f"It raised {error!r}."
            raise Broken(Law.look, f"A function of the look failed after the last command. {cause}") from error
        for event in decision.record["events"]:
            if event["type"] == "announce" or event["type"] == "mark":
                self._tally[f"made/{event['name']}"] += 1
            if event["type"] == "announce" and (line := self._lines.get(event["name"])):
                with _as_broken_law():
                    check_names(Template(f"look['lines'][{event['name']!r}]", line, event["data"]), self._rules)


@contextmanager
def _as_broken_law() -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        raise Broken(Law.look, str(error)) from None
