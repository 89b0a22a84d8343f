"""A game file with a look of every sort, and the same game with code that fails."""

from dataclasses import replace

from facedown.kit import BOX, Action, Deck, Export, Game, Group, Look, Phase, Stack, Variable

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}</svg>'
TILE = SVG.format('<circle r="4" style="fill: teal"/>')
SCRIPTED = SVG.format(
    "<script>document.documentElement.id = 'ran'</script><image href='/fetched.png' width='9' height='9'/>"
)


class Play(Action):
    card: str

    @classmethod
    def offer(cls, view):
        return [cls(card=face) for face in view.faces(f"hand.{view.seat}")]

    def resolve(self, table, seat):
        table.move(f"hand.{seat}", self.card).to("pile")
        table.set("played", table["played"] + 1)
        table.announce("played", "{seat} plays.", seat=seat, card=self.card)
        return table.end() if table["played"] == 6 else table.ask(table.after(seat))


class Knock(Action):
    @classmethod
    def offer(cls, view):
        return [cls()] if view["played"] else []

    def resolve(self, table, seat):
        table.end()


def setup(table):
    table.shuffle(BOX)
    for seat in table.seats:
        table.move(BOX, 3).to(f"hand.{seat}")
    table.enter("play")
    table.ask(0)


def touched(view, play):
    hand = f"hand.{view.seat}"
    return [(hand, view.faces(hand).index(play.card))]


LOOK: Look = {
    "decks": {"cards": {"colour": "teal", "faces": {"1": {"title": "One", "colour": "#aa0000", "picture": "one"}}}},
    "stacks": {"hand": {"place": "held", "deck": "cards", "sort": ["2", "1"]}, "pile": {"line": "{seat}: {cards}"}},
    "variables": {"played": {"draw": "tokens", "most": 6, "text": "{value} played"}},
    "actions": {
        "play": {"label": lambda view, play: f"Play the {play.card}", "touches": touched, "tone": "main"},
        "knock": {"label": "Knock after {played}", "barred": lambda view: "Somebody must play first."},
    },
    "phases": {"play": {"prompt": lambda view: f"Play card {view['played'] + 1}.", "waiting": "{active} must play."}},
    "lines": {"played": "{seat} puts the {card} on {pile}."},
    "pictures": {"tile": TILE, "one": SCRIPTED},
}

STATUS = Export("text/plain", {"all": None}, lambda snapshot, events, seat: snapshot["status"])

dressed = Game(
    kind="dressed",
    title="Dressed",
    seats=[2],
    decks=[Deck("cards", list("12345678"))],
    stacks=[Stack("hand", per_seat=True, owner="faces", everyone="count"), Stack("pile", everyone="faces")],
    variables=[Variable("played", 0, seen_by="everyone")],
    groups=[Group("first", lambda table: [0], seen_by="everyone")],
    setup=setup,
    phases=[Phase("play", [Play, Knock])],
    max_steps=9,
    exports=dict.fromkeys(
        ["chat", "hint", "review"],
        STATUS,
    ),
    look=LOOK,
)

torn = replace(
    dressed,
    kind="torn",
    bots={"easy": lambda turn: 1 / 0},
    look={"phases": {"play": {"prompt": lambda view: view["secret"]}}},
)
