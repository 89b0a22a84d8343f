"""A night here lasts five minutes, so that no click can come too late. `end_night` cuts it short."""

import json
import re
import time

from playwright.sync_api import expect

from facedown.games.werewolf import werewolf
from facedown.kit.play.match import Match
from facedown.protocol.moments import moment
from facedown_server.engine.timing.timers import running_after
from facedown_server.runtime.settings import Settings
from facedown_server.stores.journal import Conflict, Journal
from facedown_server.stores.log_reader import LogReader
from tests.browser.games.card_table import (
    assert_fits,
    button,
    expect_result,
    last_move,
    look_back,
    plate,
    replay_first_step,
    status,
    tab_to,
    touch,
)
from tests.browser.visitors import PHONE, flaws
from tests.games.werewolf.village import FIVE, TWELVE, with_cast
from tests.support.players import Player, ok, refusal
from tests.support.stack import in_background, until
from tests.support.talk import say

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu")
UNHURRIED = {"night_seconds": 300, "day_seconds": 1800}
ON_A_PHONE = {"viewport": PHONE, "has_touch": True}
ASLEEP = "It is night. Wait for the dawn"
VILLAGE_WINS = "The village wins: no wolf is left alive."
# Chromium forgets the bodies of answers on a reload, so the page hands each one over before it uses it.
KEEP_ANSWERS = """{
    const plain = window.fetch
    window.fetch = async (...request) => {
        const answer = await plain(...request)
        await keepAnswer(answer.url, await answer.clone().text())
        return answer
    }
}"""


class Village:
    """A game on the server, with a person in every seat."""

    def __init__(self, server, cast):
        self.server = server
        self.id, self.tokens = server.rigged(with_cast(cast), NAMES[: len(cast)], UNHURRIED)
        self.players = [Player(server, token=token) for token in self.tokens]

    def do(self, seat, kind, target):
        ok(self.players[seat].act(self.id, {"type": kind, "seat": target}))

    def others_vote(self, accused, but):
        for seat in set(Player(self.server).view(self.id)["active"]) - set(but):
            self.do(seat, "vote", None if seat == accused else accused)

    def end_night(self):
        """Writes the night's end into the log, as another engine would have. A refusal makes ours read the log."""

        async def write():
            async with self.server.bus() as bus:
                journal = Journal(bus)
                reader, last = LogReader(journal, self.id), await journal.last(self.id)
                match = Match(werewolf, reader.fold(await reader.records(0, last.sequence)))
                decision = match.decide({"type": "time_up", "at": moment(time.time()), "user": None, "timer": "round"})
                decision.record["timers"] = running_after(decision, last.record["timers"], Settings())
                try:
                    return await journal.append(self.id, decision.record, last.sequence)
                except Conflict:
                    return None

        until(lambda: in_background(write()))
        assert refusal(self.players[0].act(self.id, {"type": "vote", "seat": 0}))


class Window:
    """A page at the table, and all that it has been sent about the game."""

    def __init__(self, visitors, village, token, **device):
        self.page = page = visitors.page(village.server, token, **device)
        self.frames, self.answers, self.pictures = [], [], set()
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: self.frames.append(frame)))
        page.on("request", lambda request: self.pictures.update(re.findall(r"/pictures/\w+/(\w+)", request.url)))
        page.expose_function("keepAnswer", self._keep)
        page.add_init_script(KEEP_ANSWERS)
        page.goto(f"/game/{village.id}")

    def _keep(self, url, text):
        # The rules name every role and every action, and are the same for all.
        if not re.search(r"/(kinds|rules)\b", url):
            self.answers.append(text)

    def sent(self):
        return "\n".join(self.frames + self.answers)

    def values(self, key):
        """Every value under this key, however deep, in all that was sent."""
        found = []
        for message in filter(None, self.frames + self.answers):
            json.loads(message, object_hook=lambda each: found.append(each[key]) if key in each else None)
        return found

    def roles_sent(self):
        return set(re.findall(r'"(wolf|seer|doctor|villager)"', self.sent()))

    def roles_on_page(self):
        """In its text, labels and addresses. One of the phrases that everybody is offered names a role."""
        html = self.page.get_by_role("main").inner_html().lower()
        return set(re.findall(r"\b(wolf|seer|doctor|villager)\b", re.sub("i am (a villager|the seer)", "", html)))


def choose(page, verb, name, label):
    touch(page.get_by_role("button", name=f"{verb}: {name}", exact=True))
    touch(button(page, label))


def vote(page, name):
    choose(page, "Vote", name, f"Vote for {name}")
    expect(button(page, f"Vote for {name}")).to_have_count(0)


def choose_by_keyboard(page, verb, name, label):
    tab_to(page.get_by_role("button", name=f"{verb}: {name}", exact=True))
    page.keyboard.press("Enter")
    expect(button(page, label)).to_be_focused()
    page.keyboard.press("Enter")


def talk(page):
    return page.get_by_role("region", name="Talk", exact=True)


def write(page, channel, text):
    talk(page).get_by_role("radio", name=channel).click()
    talk(page).get_by_role("textbox").fill(text)
    page.keyboard.press("Enter")
    expect(talk(page).get_by_role("listitem").last).to_contain_text(text)


def test_twelve_play_to_the_end_and_a_wolf_a_villager_and_a_watcher_learn_no_secret(server, visitors):
    """Ada, Bo and Cy are the wolves, Di is the seer and Ed the doctor. Flo is the villager with a browser."""
    village = Village(server, TWELVE)
    windows = [
        Window(visitors, village, village.tokens[0]),
        Window(visitors, village, village.tokens[5], **ON_A_PHONE),
        Window(visitors, village, None),
    ]
    wolf, villager, watcher = pages = [window.page for window in windows]
    expect(status(wolf)).to_have_text("Your turn, in secret: choose a player to bite")
    expect(plate(wolf, 1)).to_contain_text("Wolf")
    expect(wolf.get_by_role("button", name=re.compile("^Bite: "))).to_have_count(9)
    for page in pages[1:]:
        expect(status(page)).to_have_text(ASLEEP)
    expect(villager.get_by_text("Role: Villager")).to_be_in_viewport()

    for seat, kind, target in ((1, "bite", 11), (3, "inspect", 1), (4, "protect", 4)):
        village.do(seat, kind, target)
    expect(plate(wolf, 1)).to_contain_text("→ Lu")
    write(wolf, "Wolves", "Lu looks tasty")
    choose_by_keyboard(wolf, "Bite", "Lu", "Bite Lu")
    expect(last_move(wolf)).to_contain_text("Ada wants to bite Lu.")
    for page in pages:
        expect(status(page)).to_have_text(ASLEEP)
        expect(page.get_by_role("timer")).to_be_visible()
        assert_fits(page)
    for window in windows[1:]:
        expect(window.page.get_by_role("region", name="Table", exact=True)).not_to_contain_text(re.compile("to play|→"))
        assert not any(window.values("active") + window.values("legal"))
        assert not {"acted", "chat"} & set(window.values("type"))
    assert set().union(*windows[0].values("active")) == {0, 1, 2}
    assert [window.roles_sent() for window in windows] == [{"wolf"}, {"villager"}, set()]
    assert [window.pictures for window in windows] == [{"wolf"}, {"villager"}, set()]
    # A wolf's own card tells it to pass for a villager.
    assert [window.roles_on_page() for window in windows] == [{"wolf", "villager"}, {"villager"}, set()]

    village.end_night()
    ok(say(village.players[11], village.id, "Avenge me", "graveyard"))
    write(wolf, "Table", "Poor Lu")
    expect(villager.get_by_role("region", name="Last messages")).to_contain_text("Ada: Poor Lu")
    for page in pages:
        expect(last_move(page)).to_contain_text("The wolves killed Lu, who was a villager.")
        expect(plate(page, 11)).to_contain_text("Dead")
    vote(villager, "Bo")
    expect(plate(watcher, 1).get_by_role("img", name="Votes against: 1")).to_be_visible()
    village.others_vote(1, but=[0])
    expect(status(watcher)).to_have_text("Still to vote: Ada")
    for window in windows:
        window.page.reload()
        expect(last_move(window.page)).to_contain_text("votes for Bo.")
        expect(window.page.get_by_role("main")).to_contain_text("Poor Lu")
        assert_fits(window.page)
    assert [window.roles_sent() for window in windows[1:]] == [{"villager"}] * 2
    assert all("Poor Lu" in "".join(window.answers) for window in windows)
    assert flaws(wolf) == []
    touch(button(wolf, "Vote for nobody"))

    for accused in (2, 0):
        expect(status(villager)).to_have_text(ASLEEP)
        village.end_night()
        village.others_vote(accused, but=[0, 5])
        vote(wolf, "Flo")
        for window in windows:
            expect(plate(window.page, 0)).to_contain_text("→ Flo")
            assert window.roles_sent() == window.roles_on_page() == window.pictures == {"wolf", "villager"}
            assert not re.search(r'Avenge me|graveyard|"(inspect|protect)"|\.[34]":', without_public(window.sent()))
        for window in windows[1:]:
            assert not re.search(r'tasty|"bite|wolves\.[^5]', window.sent())
            assert not re.search("tasty|to bite|Avenge me", window.page.content())
            expect(plate(window.page, 0)).not_to_contain_text("Wolf")
        vote(villager, NAMES[accused])

    for page in pages:
        result = expect_result(page, VILLAGE_WINS, "Alive") if page is not watcher else page.get_by_role("dialog")
        expect(result.get_by_role("listitem").filter(has_text="Di")).to_have_text(re.compile("Winner.*Seer"))
    expect(talk(wolf)).to_contain_text("Avenge me")
    replay_first_step(villager)
    expect(plate(villager, 4)).to_contain_text("Doctor")
    assert_fits(villager)


def without_public(sent):
    """Leaves out the names that every viewer is sent of every seat, and the wolves' own."""
    return re.sub(r'"(role|alive|vote|bites|wolves)\.\d+"', "", sent)


def test_the_seer_and_the_doctor_see_what_they_did_and_the_dead_stay_to_watch(server, visitors):
    village = Village(server, "wsdvvv")
    seer = visitors.at_table(server, village.id, village.tokens[1], **ON_A_PHONE)
    doctor = visitors.at_table(server, village.id, village.tokens[2])
    village.do(0, "bite", 1)
    choose(seer, "Inspect", "Ada", "Inspect Ada")
    expect(plate(seer, 0)).to_contain_text("Wolf")
    expect(status(doctor)).to_have_text("Your turn, in secret: choose a player to protect")
    choose_by_keyboard(doctor, "Protect", "Bo", "Protect Bo")
    expect(plate(doctor, 1)).to_contain_text("Protected")
    expect(talk(doctor).get_by_role("textbox")).to_have_accessible_description(re.compile("only by day"))
    assert flaws(doctor) == []

    village.end_night()
    expect(last_move(seer)).to_contain_text("Day breaks, and nobody has died.")
    expect(plate(seer, 1)).not_to_contain_text("Protected")
    vote(seer, "Ada")
    expect(plate(look_back(seer), 1)).not_to_contain_text("→ Ada")
    seer.keyboard.press("Escape")
    village.others_vote(2, but=[])
    expect(status(doctor)).to_have_text("You are dead, and can stay to watch")
    expect(doctor.get_by_role("button", name="Resign")).to_have_count(0)
    expect(plate(doctor, 0)).not_to_contain_text("Wolf")
    write(doctor, "Graveyard", "I was the doctor")

    expect(seer.get_by_role("button", name=re.compile("^Inspect: "))).to_have_count(3)
    village.end_night()
    village.others_vote(0, but=[1])
    vote(seer, "Ada")
    for page in (seer, doctor):
        expect_result(page, VILLAGE_WINS, "Alive")


def test_a_villager_plays_with_bots_through_nights_that_end_by_themselves(server, visitors):
    game, [token] = server.rigged(with_cast(FIVE[::-1]), ["Ada"], {"night_seconds": 1}, bots=["easy"] * 4)
    page = visitors.at_table(server, game, token)
    result = page.get_by_role("dialog")
    abstain = button(page, "Vote for nobody")
    while not result.is_visible():
        expect(result.or_(abstain).first).to_be_visible()
        if abstain.is_visible():
            day = page.get_by_text(re.compile(r"^Day \d+$")).inner_text()
            abstain.click()
            expect(result.or_(page.get_by_text(re.compile(rf"^(Night|Day) {int(day[4:]) + 1}$"))).first).to_be_visible()
    expect_result(page, re.compile("The (village wins|wolves win)"), "Alive")
