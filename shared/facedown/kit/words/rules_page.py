"""The rules in words: the game's own page, and what its look says of the things on the table."""

from facedown.kit.words.quoting import one_line
from facedown.protocol.rules import Rules


def rules_lines(rules: Rules) -> list[str]:
    look = rules.get("look", {})
    lines = [one_line(paragraph) for paragraph in rules["text"].split("\n\n") if paragraph.strip()]
    if any("10S" in deck["faces"] for deck in rules["decks"]):
        lines.append("A playing card is its rank and then its suit (C, D, H or S): QS is the queen of spades.")
    titles: dict[str, dict[str, None]] = {}
    for deck in look.get("decks", {}).values():
        for face, printed in deck.get("faces", {}).items():
            if "text" in printed:
                titles.setdefault(printed["text"], {})[printed.get("title", face)] = None
    lines += [f"- {', '.join(names)}: {one_line(text)}" for text, names in titles.items()]
    labels = {rule["name"]: rule.get("label") for rule in rules["variables"]}
    helps = [(name, each.get("help")) for name, each in look.get("stacks", {}).items()]
    helps += [(labels.get(name) or name, each.get("help")) for name, each in look.get("variables", {}).items()]
    helps += [(each.get("label", name), each.get("help")) for name, each in look.get("marks", {}).items()]
    return lines + [f"- {name}: {one_line(text)}" for name, text in helps if text]
