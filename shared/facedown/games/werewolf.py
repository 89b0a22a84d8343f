"""Some of the village are wolves, and only they know who. Find them before they equal the rest of you in number.

Everyone is dealt a secret role. There is one wolf among five or six players, two among seven to eleven, and three among
twelve. One player is the seer and, with six or more, one is the doctor. The others are plain villagers.

The game begins at night, and a night always runs its full time. Each wolf picks a victim, in sight of the other wolves.
The seer looks at one player's role. The doctor protects one player, perhaps themselves, but nobody two nights running.
At dawn the victim with the most picks dies, unless protected; a tie is settled by lot. If you are late, you do nothing.

By day the living vote openly, each for another player or for nobody. A vote is final, and a late one is for nobody. A
player dies who has more votes than any other, and more than "nobody" has. The role of anyone who dies is shown to all.

The village wins when the last wolf is dead. The wolves win when they are at least half of the living. You win with your
side even if you have died. If neither has won when day 30 ends, it is a draw.

To choose a player, pick their name at the table and then press the button that appears. Use Talk to accuse, defend or
lie. Wolves can also talk in private by night, and the dead at any time. Bots talk too, and a wolf bot may claim to be
the seer. Strong bots wait a little for you, and understand short statements such as "I am the seer", "Bo is a wolf",
"Ada is not a wolf", "I checked Cy: villager" and "vote Bo". They ignore the rest, and easy bots read nothing."""

from collections import Counter
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import ClassVar, Self

from pydantic import Field

from facedown.kit import (
    BOX,
    Action,
    Channel,
    Deck,
    Disclosure,
    Game,
    Group,
    Look,
    Options,
    Phase,
    Refused,
    Stack,
    Table,
    Variable,
    View,
)

LAST_DAY = 30
ENDINGS = {
    "village": "The village wins: no wolf is left alive.",
    "wolves": "The wolves win: the village no longer outnumbers them.",
    None: f"Neither side has won after {LAST_DAY} days.",
}


class WerewolfOptions(Options):
    night_seconds: float = Field(30, ge=1, le=300, title="Seconds of night")
    day_seconds: float = Field(180, ge=1, le=1800, title="Seconds to vote", description="No limit if you play alone")


def roles_for(seats: int) -> list[str]:
    special = ["wolf"] * (1 if seats <= 6 else 2 if seats <= 11 else 3) + ["seer"] + ["doctor"] * (seats >= 6)
    return special + ["villager"] * (seats - len(special))


def role(view: View, seat: int) -> str | None:
    return next(iter(view.faces(f"role.{seat}")), None)


def sides(table: Table) -> list[str]:
    return ["wolves" if role(table, seat) == "wolf" else "village" for seat in table.seats]


def most_chosen(choices: Iterable[int | None]) -> list[int | None]:
    tally = Counter(choices)
    return [choice for choice, count in tally.items() if count == max(tally.values())]


def night_targets(view: View, seat: int) -> list[int]:
    own, visits, last_night = role(view, seat), view[f"visits.{seat}"], str(view["day"] - 1)
    barred = {"wolf": view.members("wolves"), "seer": [seat, *visits.values()], "doctor": [visits.get(last_night)]}
    return [each for each in view.still_in if each not in barred[own]] if own in barred else []


def require_living(view: View, seat: int | None) -> None:
    if seat is not None and seat not in view.still_in:
        raise Refused("That player is dead." if seat in view.seats else "There is no such seat at this table.")


def is_awake(view: View, phase: str) -> bool:
    return view.phase == phase and view.seat in view.still_in


def setup(table: Table) -> None:
    table.move(BOX, "die").to("lot")
    table.move(BOX, roles_for(len(table.seats))).to("undealt")
    table.shuffle("undealt")
    for seat in table.seats:
        table.move("undealt").to(f"role.{seat}")
    for wolf in table.members("wolves"):
        table.show(f"role.{wolf}", to="wolves")
    nightfall(table)


def nightfall(table: Table) -> None:
    for seat in table.seats:
        table.set(f"vote.{seat}", None)
        if table[f"protected.{seat}"] is not None:
            table.set(f"protected.{seat}", None)
    table.set("day", table["day"] + 1)
    table.announce("night", "Night {day} falls.", day=table["day"])
    table.enter("night")
    for seat in table.still_in:
        if night_targets(table, seat):
            table.ask(seat, secretly="wolves" if role(table, seat) == "wolf" else True)


class NightAction(Action):
    seat: int
    taken_by: ClassVar[str]
    bad_target: ClassVar[str]

    @classmethod
    def offer(cls, view: View) -> list[Self]:
        return [cls(seat=s) for s in night_targets(view, view.seat)] if role(view, view.seat) == cls.taken_by else []

    def check(self, view: View) -> None:
        if role(view, view.seat) != self.taken_by:
            raise Refused(f"Only a {self.taken_by} can do that.")
        require_living(view, self.seat)
        if self.seat not in night_targets(view, view.seat):
            raise Refused(self.bad_target)


class Bite(NightAction):
    taken_by = "wolf"
    bad_target = "You cannot bite a wolf."

    def resolve(self, table: Table, seat: int) -> None:
        table.set(f"bites.{seat}", self.seat)
        table.announce("bite", "{seat} wants to bite {target}.", to="wolves", seat=seat, target=self.seat)


class Inspect(NightAction):
    taken_by = "seer"
    bad_target = "You know that role already."

    def resolve(self, table: Table, seat: int) -> None:
        table.set((f"visits.{seat}", str(table["day"])), self.seat)
        table.show(f"role.{self.seat}", to=[seat])
        found = role(table, self.seat)
        table.announce("inspect", "The seer finds that {target} is a {role}.", to=[seat], target=self.seat, role=found)


class Protect(NightAction):
    taken_by = "doctor"
    bad_target = "You cannot protect the same player two nights running."

    def resolve(self, table: Table, seat: int) -> None:
        table.set((f"visits.{seat}", str(table["day"])), self.seat)
        table.set(f"protected.{seat}", self.seat)
        table.announce("protect", "The doctor watches over {target}.", to=[seat], target=self.seat)


def dawn(table: Table) -> None:
    bites = [table[f"bites.{wolf}"] for wolf in table.members("wolves")]
    victim, *tied = most_chosen(seat for seat in bites if seat is not None) or [None]
    if tied:
        table.roll("lot", [victim, *tied])
        [victim] = table.rolled("lot")
    for seat in table.still_in:
        if role(table, seat) == "wolf":
            table.set(f"bites.{seat}", None)
        if role(table, seat) == "doctor" and table[f"visits.{seat}"].get(str(table["day"])) == victim:
            victim = None
    table.reveal("dawn", victim, "Day breaks, and nobody has died." if victim is None else "Day breaks.")
    if victim is not None:
        kill(table, victim, "bitten", "{seat}, a {role}, was killed in the night.")
    if winning_side(table):
        return finish(table)
    table.set(("votes", table["day"] - 1), {})
    table.enter("day")
    return table.ask(*table.still_in, within=table.options.day_seconds)


class Vote(Action):
    seat: int | None

    @classmethod
    def offer(cls, view: View) -> list["Vote"]:
        # Nobody comes first, because a seat that is late plays the first offer.
        return [cls(seat=seat) for seat in (None, *view.still_in) if seat != view.seat]

    def check(self, view: View) -> None:
        require_living(view, self.seat)
        if self.seat == view.seat:
            raise Refused("You cannot vote for yourself.")

    def resolve(self, table: Table, seat: int) -> None:
        table.set(("votes", table["day"] - 1, str(seat)), self.seat)
        table.set(f"vote.{seat}", "Nobody" if self.seat is None else self.seat)
        text = "{seat} votes for nobody." if self.seat is None else "{seat} votes for {target}."
        table.announce("vote", text, seat=seat, target=self.seat)
        if not table.active:
            dusk(table)


def dusk(table: Table) -> None:
    accused, *tied = most_chosen(table["votes"][-1].values())
    if accused is None or tied:
        table.announce("acquitted", "The village does not agree on anyone, so nobody dies.")
    else:
        kill(table, accused, "condemned", "The village condemns {seat}, who was a {role}.")
    return finish(table) if winning_side(table) or table["day"] == LAST_DAY else nightfall(table)


def kill(table: Table, seat: int, how: str, text: str) -> None:
    table.turn(f"role.{seat}", "up")
    table.announce(how, text, seat=seat, role=role(table, seat))
    table.set(f"alive.{seat}", False)
    table.knock_out(seat)


def winning_side(table: Table) -> str | None:
    wolves = sum(role(table, seat) == "wolf" for seat in table.still_in)
    return "village" if not wolves else "wolves" if wolves >= len(table.still_in) - wolves else None


def finish(table: Table) -> None:
    for seat in table.still_in:
        table.turn(f"role.{seat}", "up")
    side = winning_side(table)
    table.announce("ended", ENDINGS[side], side=side)
    winners = [seat for seat, own in enumerate(sides(table)) if side in (own, None)]
    table.end("played" if side else "move_limit", winners=winners, text=ENDINGS[side])


def day_prompt(view: View) -> str:
    dead = [role(view, seat) for seat in view.seats if seat not in view.still_in]
    wolves = roles_for(len(view.seats)).count("wolf") - dead.count("wolf")
    return f"Talk, then vote for a suspect. {'1 wolf is' if wolves == 1 else f'{wolves} wolves are'} alive"


ROLES = {
    "wolf": "By night, pick a victim. By day, pass for a villager.",
    "seer": "Each night, learn one player’s role.",
    "doctor": "Each night, protect one player from the wolves.",
    "villager": "Sleep by night. By day, talk and vote out the wolves.",
}
NIGHT_PROMPTS = {"wolf": "a player to bite", "seer": "whose role to learn", "doctor": "a player to protect"}

LOOK: Look = {
    "pictures": Path(__file__).with_name("pictures") / "werewolf",
    "decks": {"roles": {"noun": "role", "faces": {name: {"text": text} for name, text in ROLES.items()}}},
    "stacks": {
        **{name: {"place": "nowhere", "line": ""} for name in ("undealt", "lot")},
        "role": {
            "place": "emblem",
            "line": "",
            "help": "Your secret role. Another player’s role shows by their name once you know it.",
        },
    },
    "variables": {
        "day": {"draw": "headline", "text": "{phase} {value}", "help": "Whether it is day or night, and which one."},
        "vote": {"draw": "pointer", "colour": "gold", "help": "Whom a player votes for. The number counts the votes."},
        "bites": {"draw": "pointer", "colour": "red", "help": "Whom a wolf wants to bite. Only wolves see this."},
        "protected": {"draw": "seat_badge", "colour": "green", "help": "The doctor’s choice. Nobody else sees it."},
    },
    "actions": {
        **{name: {"label": name.title() + " {seat}", "confirm": True} for name in ("bite", "inspect", "protect")},
        "vote": {"label": "Vote for {seat}", "confirm": True, "fields": {"seat": {"none": "Vote for nobody"}}},
    },
    "phases": {
        "night": {
            "mood": "night",
            "prompt": lambda view: f"Your turn, in secret: choose {NIGHT_PROMPTS[str(role(view, view.seat))]}",
            "waiting": "It is night. Wait for the dawn",
        },
        "day": {"mood": "day", "prompt": day_prompt, "waiting": "Still to vote: {active}"},
    },
    "lines": {
        "bitten": "The wolves killed {seat}, who was a {role}.",
        "condemned": "The village votes out {seat}, who was a {role}.",
        "inspect": "In secret, the seer finds that {target} is a {role}.",
        "protect": "In secret, the doctor protects {target}.",
    },
    "recap": {"lines": ["dawn", "bitten", "condemned", "acquitted"]},
    "chart": {"title": "Alive", "sum": ["alive"], "group": "wolves", "names": ("Wolves", "Village")},
    "captures": ["bitten", "condemned"],
    "out": "dead",
    "talk": {"leads": True, "phrases": ["I am a villager", "I am the seer", "Not me!", "I agree", "Who, then?"]},
}

werewolf = Game(
    kind="werewolf",
    title="Werewolf",
    text=__doc__,
    seats=range(5, 13),
    sides=sides,
    options=WerewolfOptions,
    decks=[Deck("roles", roles_for(12)), Deck("dice", ["die"])],
    stacks=[Stack("role", per_seat=True, owner="faces", everyone="order"), Stack("undealt"), Stack("lot")],
    groups=[Group("wolves", lambda t: [seat for seat in t.seats if role(t, seat) == "wolf"], seen_by="wolves")],
    channels=[
        Channel("table", writers=lambda v: is_awake(v, "day"), reason="Only the living talk here, and only by day."),
        Channel(
            "wolves",
            readers="wolves",
            writers=lambda view: is_awake(view, "night"),
            reason="Only living wolves talk here, and only by night.",
        ),
        Channel("graveyard", readers=lambda view: view.seat not in view.still_in),
    ],
    variables=[
        Variable("day", 0, seen_by="everyone"),
        Variable("alive", True, per_seat=True, seen_by="everyone", label=""),
        Variable("votes", [], seen_by="everyone", label=""),
        Variable("vote", per_seat=True, seen_by="everyone", label="Votes"),
        Variable("bites", per_seat=True, seen_by="wolves"),
        Variable("protected", per_seat=True, seen_by="owner"),
        # Whom the seer inspected, or the doctor protected, by night.
        Variable("visits", {}, per_seat=True, seen_by="owner", label=""),
    ],
    disclosures=[Disclosure("dawn", to="everyone", tells=int | None)],
    look=LOOK,
    setup=setup,
    live_only=True,
    phases=[
        Phase("night", [Bite, Inspect, Protect], lasts=lambda view: view.options.night_seconds, then=dawn),
        Phase("day", [Vote]),
    ],
    max_steps=13 * LAST_DAY,
    bots={
        "easy": lambda turn: import_module("facedown.games.werewolf_bot").easy(turn),
        "strong": lambda turn: import_module("facedown.games.werewolf_strong").strong(turn),
    },
    bots_say=lambda view: import_module("facedown.games.werewolf_bot").remark(view),
)
