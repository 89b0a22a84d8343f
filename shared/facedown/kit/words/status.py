"""Where the game stands: whom it waits for, how much time is left, or how it ended."""

from facedown.kit.core.state import State
from facedown.kit.words.quoting import quoted
from facedown.kit.words.templates import fill
from facedown.kit.words.wording import Wording, capitalised
from facedown.protocol.moments import seconds_between
from facedown.protocol.views import Result

_OUTCOMES = {"won": "You won.", "lost": "You lost.", "drawn": "You drew.", None: "It counts for nothing."}


def status_line(words: Wording, now: State) -> str:
    snapshot = words.snapshot
    if result := snapshot["result"]:
        return _result(words, result)
    if snapshot["status"] == "waiting":
        free = sum(seat["user"] is None for seat in snapshot["seats"])
        what = "has not started" if snapshot["phase"] is None else "is paused"
        return f"The game {what}. " + (f"Free seats: {free}." if free else "It waits for a player who is away.")
    phase = words.look.get("phases", {}).get(snapshot["phase"] or "", {})
    if snapshot["legal"]:
        prompt = snapshot.get("guide", {}).get("prompt")
        prompt = words.sentence(prompt) if prompt else fill(phase.get("prompt", ""), words, now, {})
        return prompt if "your turn" in prompt.lower() else f"Your turn. {prompt}".rstrip()
    if snapshot["active"]:
        return f"Not your turn. Waiting for {words.value(snapshot['active'], 'active')}."
    # Others may be acting in secret, so this must not say that anybody is, or that nobody is.
    return "Not your turn. Play goes on by itself."


def time_lines(words: Wording, time: str | None) -> list[str]:
    """`time` is the server's time of day. Without it, what runs is given as it stood at the last update."""
    snapshot = words.snapshot
    if snapshot["result"]:
        return []
    lines, clocks = [], list(snapshot["clocks"])
    for timer in snapshot["timers"]:
        left, seat = max(0, seconds_between(time or snapshot["updated_at"], timer["ends_at"])), timer["seat"]
        if timer["kind"] == "clock" and seat is not None and seat < len(clocks):
            clocks[seat] = left
        elif timer["kind"] == "grace" and seat is not None:
            lines.append(f"{capitalised(words.seat(seat))} has {left:.0f} s to come back.")
        elif timer["kind"] != "claim":
            lines.append(f"Time left{'' if seat is None else f' for {words.seat(seat)}'}: {left:.0f} s.")
    if clocks:
        lines.append(f"Clocks: {', '.join(f'{words.seat(seat)} {left:.0f} s' for seat, left in enumerate(clocks))}.")
    return lines


def _result(words: Wording, result: Result) -> str:
    parts = ["The game is over."]
    if words.you is not None and "outcomes" in result:
        parts.append(_OUTCOMES[result["outcomes"][words.you]])
    # A game may end with what a player typed, such as the right guess.
    parts.append(quoted(result["text"]) if "text" in result else f"Reason: {result['reason']}.")
    if result["winners"]:
        is_drawn = "drawn" in result.get("outcomes", ())
        parts.append(f"{'Drawn between' if is_drawn else 'Winners'}: {words.value(result['winners'], 'winners')}.")
    if result["scores"]:
        scores = ", ".join(f"{words.seat(seat)} has {score}" for seat, score in enumerate(result["scores"]))
        parts.append(f"Scores{' (lowest is best)' if words.rules.get('lowest_wins') else ''}: {scores}.")
    return " ".join(parts)
