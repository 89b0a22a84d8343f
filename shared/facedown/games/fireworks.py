"""Build five fireworks together, each from 1 to 5. You see everybody's cards but your own. These are the rules of
Hanabi, by Antoine Bauza.

A firework is a pile of one colour. Each colour (red, yellow, green, white and blue) has three 1s, two each of 2, 3 and
4, and one 5. Two or three players hold five cards each, and more players hold four. The team has eight hints, and three
fuses, which are its lives. On your turn, do one thing:

Play a card: pick one of yours, and press Play. If it is the next of its colour, it joins that firework, and a 5 wins
back a spent hint. Any other card is discarded, and burns a fuse.

Discard a card, to win back a hint: pick it, and press Discard. You cannot while the team has all eight.

Give a hint, which spends one: pick a partner’s card, and choose its colour or its number. The hint points at all their
cards of that colour or number. Each card then shows what its holder knows of it, with what it is not struck out.

After playing or discarding you draw a card. In every hand the oldest card is on the left, and the newest on the right.
Once the last card is drawn, everybody has one more turn, ending with the player who drew it. The team scores a point
for each card in the fireworks, and wins with all 25. Burning the third fuse ends the game at once, with no points.

The bots keep to five habits, and expect the same of you:

1. A hint means: play the newest of the cards that it points at for the first time, unless that card cannot fit now.

2. But if a number points at your oldest unhinted card, and that may be a 5 or the last of its kind, just keep it.

3. Only cards that are still needed get hints, so play a hinted card when every needed card that it could be fits now.

4. Discard a card that you know is useless, or else your oldest card without a hint.

5. On the last fuse, play only what is certain.
"""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Self

from facedown.kit import BOX, Action, Deck, Disclosure, Game, Look, Phase, Refused, Stack, Table, Variable, View

COLOURS = {"R": "red", "Y": "yellow", "G": "green", "W": "white", "B": "blue"}
NUMBERS = ("1", "2", "3", "4", "5")
CARDS = Deck(
    "fireworks",
    [colour + number for colour in COLOURS for number in "1112233445"],
    {colour + number: {"colour": COLOURS[colour], "number": int(number)} for colour in COLOURS for number in NUMBERS},
)
MAX_HINTS = 8
PERFECT = 25


def hand_size(view: View) -> int:
    return 5 if len(view.seats) <= 3 else 4


def score(view: View) -> int:
    return sum(view.count(f"firework.{colour}") for colour in COLOURS) if view["fuses"] else 0


def in_words(card: str) -> str:
    return f"{COLOURS[card[0]]} {card[1]}"


def setup(table: Table) -> None:
    table.move_all(BOX).to("deck")
    table.shuffle("deck")
    for seat in table.seats:
        table.move("deck", hand_size(table)).to(f"hand.{seat}")
    table.enter("play")
    table.ask(0)


def require_card(view: View, at: int) -> None:
    if at not in range(count := view.count(f"hand.{view.seat}")):
        raise Refused(f"You have no card there. “at” goes from 0, your oldest card, to {count - 1}.")


class Play(Action):
    at: int

    @classmethod
    def offer(cls, view: View) -> list[Self]:
        return [cls(at=at) for at in range(view.count(f"hand.{view.seat}"))]

    def check(self, view: View) -> None:
        require_card(view, self.at)

    def resolve(self, table: Table, seat: int) -> None:
        card = table.faces(f"hand.{seat}")[self.at]
        firework = f"firework.{card[0]}"
        if int(card[1]) == table.count(firework) + 1:
            if "pointed_at" in table.marks(f"hand.{seat}", self.at):
                table.mark(f"hand.{seat}", self.at, "pointed_at", None)
            table.move(f"hand.{seat}", at=self.at).to(firework)
            table.announce("played", f"{{seat}} plays the {in_words(card)}.", seat=seat, at=self.at, card=card)
            if card[1] == "5" and table["hints"] < MAX_HINTS:
                table.set("hints", table["hints"] + 1)
        else:
            table.move(f"hand.{seat}", at=self.at).to("discards")
            text = f"{{seat}} tries a {in_words(card)}, and burns a fuse."
            table.announce("misfired", text, seat=seat, at=self.at, card=card)
            table.set("fuses", table["fuses"] - 1)
        end_turn(table, seat)


class Discard(Action):
    at: int

    @classmethod
    def offer(cls, view: View) -> list[Self]:
        return [cls(at=at) for at in range(view.count(f"hand.{view.seat}"))] if view["hints"] < MAX_HINTS else []

    def check(self, view: View) -> None:
        require_card(view, self.at)
        if view["hints"] == MAX_HINTS:
            raise Refused("You cannot discard while the team has all eight hints.")

    def resolve(self, table: Table, seat: int) -> None:
        table.move(f"hand.{seat}", at=self.at).to("discards")
        card = table.top("discards")
        table.announce("discarded", f"{{seat}} discards a {in_words(card)}.", seat=seat, at=self.at, card=card)
        table.set("hints", table["hints"] + 1)
        end_turn(table, seat)


class Hint(Action):
    seat: int
    about: str

    @classmethod
    def offer(cls, view: View) -> list[Self]:
        held = {seat: "".join(view.faces(f"hand.{seat}")) for seat in view.seats if seat != view.seat and view["hints"]}
        return [cls(seat=seat, about=about) for seat in held for about in (*COLOURS, *NUMBERS) if about in held[seat]]

    def check(self, view: View) -> None:
        if self.seat not in view.seats:
            raise Refused("There is no such seat at this table.")
        if self.seat == view.seat:
            raise Refused("You cannot give yourself a hint.")
        if self.about not in (*COLOURS, *NUMBERS):
            raise Refused("A hint is about a colour (R, Y, G, W or B) or a number (1 to 5).")
        if not view["hints"]:
            raise Refused("There are no hints left. A discard wins one back.")
        if not any(self.about in card for card in view.faces(f"hand.{self.seat}")):
            raise Refused("A hint must fit at least one of that player's cards.")

    def fitting(self, view: View) -> list[int]:
        return [at for at, card in enumerate(view.faces(f"hand.{self.seat}")) if self.about in card]

    def resolve(self, table: Table, seat: int) -> None:
        hand, about = f"hand.{self.seat}", self.about
        text = f"{{seat}} shows {{target}} which cards are {COLOURS.get(about, about + 's')}."
        touched = table.reveal("hint", self.fitting(table), text, seat=seat, target=self.seat, about=about)
        for at in range(table.count(hand)):
            mark = "is" if at in touched else "not"
            table.mark(hand, at, mark, sorted({*table.marks(hand, at).get(mark, []), about}))
            if (at in touched) != ("pointed_at" in table.marks(hand, at)):
                table.mark(hand, at, "pointed_at", True if at in touched else None)
        table.set("hints", table["hints"] - 1)
        end_turn(table, seat)


def end_turn(table: Table, seat: int) -> None:
    if not table["fuses"]:
        return table.end(winners=[], text="The third fuse has burnt, so the team scores 0.")
    if score(table) == PERFECT:
        return table.end(winners=table.seats, text="All five fireworks are complete: a perfect 25.")
    if table["turns_left"] is not None:
        table.set("turns_left", table["turns_left"] - 1)
    elif table.count(f"hand.{seat}") < hand_size(table):
        table.move("deck").to(f"hand.{seat}")
        if not table.count("deck"):
            table.set("turns_left", len(table.seats))
            table.announce("last_round", "{seat} draws the last card. Everybody has one more turn.", seat=seat)
    if table["turns_left"] == 0:
        return table.end(winners=[], text=f"The cards have run out, and the team scores {score(table)} of 25.")
    return table.ask(table.after(seat))


def agrees(card: str, marks: dict[str, list[str]]) -> bool:
    return set(card).issuperset(marks.get("is", ())) and set(card).isdisjoint(marks.get("not", ()))


def fits(guess: Table, view: View) -> Iterator[bool]:
    """Each card that the viewer cannot see is what its marks say."""
    for hand in (f"hand.{seat}" for seat in view.seats):
        if not view.faces(hand):
            yield from (agrees(card, view.marks(hand, at)) for at, card in enumerate(guess.faces(hand)))


SYMBOLS = dict(zip(COLOURS, "●★▲◆■", strict=True))
WHICH_CARD = "Choose a card. In each hand, the oldest is on the left and the newest on the right"
LOOK: Look = {
    "pictures": Path(__file__).with_name("pictures") / "fireworks",
    "decks": {
        "fireworks": {
            "colour": "black",
            "faces": {
                card: {
                    "title": in_words(card),
                    "corner": card[1],
                    "symbol": SYMBOLS[key],
                    "colour": name,
                    "picture": name,
                }
                for key, name in COLOURS.items()
                for card in (key + number for number in NUMBERS)
            },
        }
    },
    "values": {
        **{key: {"title": name, "colour": name, "symbol": SYMBOLS[key]} for key, name in COLOURS.items()},
        **{number: {"title": f"{number}s", "corner": number} for number in NUMBERS},
    },
    "stacks": {
        **{f"firework.{key}": {"empty": {"colour": name, "symbol": SYMBOLS[key]}} for key, name in COLOURS.items()},
        "firework.G": {
            "empty": {"colour": "green", "symbol": "▲"},
            "help": "The five fireworks, each built from 1 to 5.",
        },
        "deck": {"place": "count", "help": "The cards that are left to draw."},
        "discards": {
            "place": "side",
            "sort": list(dict.fromkeys(CARDS.faces)),
            "help": "Cards that are gone for good.",
        },
        "hand": {
            "place": "held",
            "line": "",
            "help": "Your own cards, which you cannot see. The newest is on the right.",
        },
    },
    "variables": {
        "hints": {
            "draw": "tokens",
            "most": MAX_HINTS,
            "symbol": "?",
            "colour": "blue",
            "help": "The hints left to give.",
        },
        "fuses": {"draw": "tokens", "most": 3, "symbol": "!", "colour": "red", "help": "A wrong card burns a fuse."},
        "turns_left": {"draw": "badge", "text": "Turns left: {value}"},
    },
    "marks": {
        "is": {"draw": "known", "label": "known to be", "help": "What hints have told a player that this card is."},
        "not": {"draw": "ruled_out", "label": "not", "help": "Struck out: what hints have shown that it is not."},
        "pointed_at": {
            "symbol": "↙",
            "label": "in the last hint",
            "help": "A player’s last hint pointed at this card.",
        },
    },
    "actions": {
        "play": {
            "tone": "main",
            "fields": {"at": {"picks": "position", "stack": "hand", "label": WHICH_CARD}},
            "confirm": True,
        },
        "discard": {
            "fields": {"at": {"picks": "position", "stack": "hand", "label": WHICH_CARD}},
            "barred": lambda _: "You cannot discard while the team has all eight hints.",
        },
        "hint": {
            "label": "Hint: {about:value}",
            "fields": {"about": {"picks": "option", "label": WHICH_CARD}},
            "touches": lambda view, hint: [(f"hand.{hint.seat}", at) for at in hint.fitting(view)],
            "barred": lambda _: "There are no hints left. A discard wins one back.",
        },
    },
    "phases": {
        "play": {
            "prompt": lambda view: (
                "Your turn: pick a card of yours"
                + (", or a partner’s to give a hint" if view["hints"] else " to play or discard")
            )
        }
    },
    "lines": {"last_round": "The last card is drawn. Everybody has one more turn."},
    "chart": {"title": "Cards in the fireworks", "sum": [f"firework.{key}" for key in COLOURS], "together": True},
    "captures": ["played"],
    "score_unit": "point",
    "ends_in_replay": True,
    "talk": {"phrases": ["Nice one", "Sorry!", "Thinking…", "Good game"]},
}

fireworks = Game(
    kind="fireworks",
    title="Fireworks",
    text=__doc__,
    seats=[2, 3, 4, 5],
    cooperative=True,
    decks=[CARDS],
    stacks=[
        Stack("deck", everyone="count"),
        *(Stack(f"firework.{colour}", everyone="faces", label=name, layout="pile") for colour, name in COLOURS.items()),
        Stack("discards", everyone="faces", layout="fan"),
        Stack("hand", per_seat=True, others="faces", everyone="order", layout="row"),
    ],
    variables=[
        Variable("hints", MAX_HINTS, seen_by="everyone"),
        Variable("fuses", 3, seen_by="everyone"),
        Variable("turns_left", seen_by="everyone"),
    ],
    disclosures=[Disclosure("hint", to="everyone", tells=list[int])],
    look=LOOK,
    setup=setup,
    phases=[Phase("play", [Hint, Discard, Play])],
    scores=lambda table: [score(table) for _ in table.seats],
    # Fewer than 50 cards leave the hands, and each pays for at most one hint beyond the first eight.
    max_steps=2 * len(CARDS.faces) + MAX_HINTS,
    fits=fits,
    bots={
        "easy": lambda turn: import_module("facedown.games.fireworks_bot").easy(turn),
        "strong": lambda turn: import_module("facedown.games.fireworks_strong.decision").strong(turn),
    },
)
