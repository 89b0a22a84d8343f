"""What the club's chat room hears."""

import pytest

from facedown_server.lobby.webhook.wording import inert
from tests.support.players import Player, ok, started
from tests.support.stack import until


def test_it_hears_once_of_each_open_table_and_result_of_a_listed_game(club, chat_room):
    hidden, cy, _ = started(club, options={"unlisted": True})
    ok(cy.act(hidden, "resign"))
    ada, bo = Player(club, "@everyone"), Player(club, "Bo")
    full, invited = bo.open("splendor", seats=2, bots=["random"]), bo.open(invite=[ada.id])
    game = ada.open(id="twice", options={"rated": True, "move_seconds": 86400})
    assert ada.open(id="twice", options={"rated": True, "move_seconds": 86400}) == game
    ok(bo.post(f"/games/{game}/join"))
    ok(ada.act(game, "resign"))
    name, link = f"＠{ada.name[1:]}", f"{club.url}/game/{game}"
    assert chat_room.wait_for(game, 2) == [
        f"Open table: rated War with {name}, 1 day a move. 1 of 2 seats free. {link}",
        f"Result in rated War: {bo.name} won against {name}. {link}",
    ]
    assert chat_room.about(hidden) == chat_room.about(full) == chat_room.about(invited) == []
    body = next(each for each in chat_room.bodies if link in each["content"])
    assert body == {"content": body["text"], "text": body["text"], "allowed_mentions": {"parse": []}, "mrkdwn": False}


def test_play_goes_on_while_it_is_down_and_it_gets_everything_in_order_afterwards(club, chat_room):
    chat_room.status, refused = 503, chat_room.refused
    try:
        game, ada, _ = started(club)
        ok(ada.act(game, "resign"))
        until(lambda: chat_room.refused > refused and club.stored_entry(game) is None)
    finally:
        chat_room.status = 204
    assert [each.split()[0] for each in chat_room.wait_for(game, 2)] == ["Open", "Result"]
    assert "the webhook did not take a message" in club.output and "secret-path" not in club.output


@pytest.mark.parametrize(
    "name",
    [
        "@here",
        "<@123>",
        "<!channel>",
        "<#C1|x>",
        "**b**",
        "_i_",
        "~~s~~",
        "`c`",
        "||s||",
        "[a](b)",
        ":joy:",
        "a.com",
        "http://a",
        "&lt;",
    ],
)
def test_a_name_has_no_character_left_that_means_anything_there(name):
    assert not set(inert(name)) & set("@<>*_~`|[]:/&#.") and len(inert(name)) == len(name)


def test_an_ordinary_name_is_left_as_it_is():
    assert inert("Zoë O'Neil-李 Jr.") == "Zoë O'Neil-李 Jr."
