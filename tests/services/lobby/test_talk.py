"""Talk at any table, through the public protocol."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from facedown.protocol.chat import MAX_HISTORY
from facedown_server.stores import chat as store
from facedown_server.stores.journal import Journal
from tests.support.players import Player, ok, refusal, started
from tests.support.stack import in_background
from tests.support.talk import channels, chat, heard_until, listen, say, texts


def test_a_message_is_answered_shown_and_kept_alike(server):
    game, ada, bo = started(server)
    public = Player(server)
    with listen(bo, game) as bos, listen(public, game) as publics:
        message = ok(ada.post(f"/games/{game}/chat", text="<b>Good</b> luck {seat}"))
        assert bos.wait_for(type="chat") == publics.wait_for(type="chat") == {"type": "chat", **message}
    assert message.keys() == {"id", "at", "user", "seat", "channel", "text"}
    assert (message["user"]["name"], message["seat"], message["channel"]) == ("Ada", 0, "table")
    assert message["text"] == "<b>Good</b> luck {seat}"
    assert chat(bo, game)["messages"] == chat(public, game)["messages"] == [message]
    assert ok(public.get("/kinds"))["chat"] is True


def test_a_socket_that_did_not_ask_is_sent_no_talk(server):
    game, ada, bo = started(server)
    with bo.socket(game) as plain, listen(bo, game) as asked:
        plain.receive()
        ok(say(ada, game, "Hello"))
        heard_until(asked, "Hello")
        ok(ada.act(game, "resign"))
        plain.wait_for(status="finished")
    assert not any("Hello" in frame for frame in plain.frames)


def test_a_repeat_is_stored_and_shown_once_even_if_both_come_at_once(server):
    game, ada, bo = started(server)
    with listen(bo, game) as socket, ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda _: ok(say(ada, game, "Twice", id="1")), range(6)))
        assert answers == [answers[0]] * 6
        assert ok(say(ada, game, "Other words", "watchers", id="1")) == answers[0]
        ok(say(bo, game, "The same id, from another", id="1"))
        assert heard_until(socket, "The same id, from another") == texts(bo, game)
    assert texts(bo, game) == ["Twice", "The same id, from another"]


def test_text_is_cleaned_and_what_cannot_be_is_refused_by_its_cause(server):
    game, ada, _ = started(server)
    for typed, stored in {
        "  well\tplayed \r\n\r\n\r\n\r\nagain?\n": "well played\n\nagain?",
        "a\x00b\x1b\u202ec": "abc",
        "שלום 👨\u200d👩\u200d👧": "שלום 👨\u200d👩\u200d👧",
        " " + "🂡" * 500 + "\n": "🂡" * 500,
    }.items():
        assert ok(say(ada, game, typed))["text"] == stored
    for typed, cause in {"": "visible", " \n\u200b\x07": "visible", "x" * 501: "at most 500", 7: "text"}.items():
        response = say(ada, game, typed)
        assert refusal(response) == (400, "INVALID_REQUEST") and cause in response.json()["message"]
    assert refusal(say(Player(server), game, "Hello")) == (401, "UNAUTHENTICATED")
    assert refusal(say(ada, "nosuchgame", "Hello")) == refusal(ada.get("/games/nosuchgame/chat"))
    assert refusal(say(ada, "nosuchgame", "Hello")) == (404, "GAME_NOT_FOUND")
    assert len(texts(ada, game)) == 4


def test_watchers_and_observers_have_channels_that_the_players_read_only_after_the_end(server):
    game, ada, bo = started(server, "phantom_go", options={"observers": True})
    watcher, observer, public = Player(server, "Wes"), Player(server, "Oz"), Player(server)
    ok(observer.post(f"/games/{game}/join", role="observer"))
    assert channels(ada, game) == {"table": True}
    assert channels(watcher, game) == {"table": False, "watchers": True}
    assert channels(observer, game) == {"table": False, "watchers": False, "observers": True}
    assert channels(public, game) == {"table": False}
    for who, channel in ((watcher, "table"), (observer, "table"), (observer, "watchers"), (watcher, "observers")):
        assert refusal(say(who, game, "No", channel)) == (403, "FORBIDDEN")
    assert len({say(ada, game, "No", name).text for name in ("watchers", "observers", "nothing", "*", "a.b")}) == 1

    with listen(ada, game) as adas, listen(watcher, game) as wess, listen(observer, game) as ozs:
        assert ok(say(watcher, game, "watching", "watchers"))["seat"] is None
        ok(say(observer, game, "observing", "observers"))
        ok(say(bo, game, "playing"))
        assert heard_until(adas, "playing") == texts(ada, game) == texts(public, game) == ["playing"]
        assert heard_until(wess, "playing") == texts(watcher, game) == ["watching", "playing"]
        assert heard_until(ozs, "playing") == texts(observer, game) == ["watching", "observing", "playing"]

        assert observer.post(f"/games/{game}/leave").is_success
        assert channels(observer, game) == {"table": False, "watchers": False}

        ok(bo.act(game, "resign"))
        ok(say(watcher, game, "well played", "watchers"))
        assert heard_until(adas, "well played") == ["well played"]
    assert texts(ada, game) == ["watching", "observing", "playing", "well played"]
    assert channels(ada, game) == {"table": True, "watchers": False, "observers": False}


def test_the_public_of_a_closed_table_reads_its_talk_only_after_the_end(server):
    game, ada, bo = started(server, "phantom_go", options={"observers": False})
    watcher = Player(server, "Wes")
    with listen(watcher, game) as socket:
        ok(say(ada, game, "You took my corner"))
        ok(say(watcher, game, "Anybody here?", "watchers"))
        assert heard_until(socket, "Anybody here?") == texts(watcher, game) == ["Anybody here?"]
    assert chat(Player(server), game) == {"messages": [], "channels": []}
    ok(bo.act(game, "resign"))
    assert texts(Player(server), game) == ["You took my corner"]


def test_in_the_waiting_room_talk_follows_the_seats(server):
    ada, bo = Player(server, "Ada"), Player(server, "Bo")
    game = ada.open("zing", seats=4, options={"unlisted": True})
    with listen(bo, game) as socket:
        ok(say(bo, game, "May I?", "watchers"))
        ok(bo.post(f"/games/{game}/join", seat=2))
        ok(say(Player(server, "Wes"), game, "Behind his back", "watchers"))
        assert ok(say(bo, game, "Hello"))["seat"] == 2
        assert heard_until(socket, "Hello") == ["May I?", "Hello"]
    assert texts(bo, game) == ["Hello"]
    assert bo.post(f"/games/{game}/leave").is_success
    assert channels(bo, game) == {"table": False, "watchers": True}
    assert ada.post(f"/games/{game}/leave").is_success
    assert refusal(ada.get(f"/games/{game}/chat")) == (404, "GAME_NOT_FOUND")


def test_a_file_format_that_is_called_chat_keeps_its_address_unless_the_route_is_asked_for(server):
    game, ada, _ = started(server, "dressed")
    ok(say(ada, game, "I give up"))
    ok(ada.act(game, "resign"))
    assert [ada.get(f"/games/{game}/chat", view=view).text for view in ("all", "")] == ["finished"] * 2
    assert texts(ada, game) == ["I give up"]
    assert [server.http.get(f"/games/{game}/{name}").text for name in ("chat", "hint", "review")] == ["finished"] * 3
    assert ok(server.http.get(f"/games/{ada.open('zing')}/chat"))["messages"] == []


def test_a_player_cannot_take_another_name_to_speak_under(server):
    game, ada, _ = started(server)
    ok(server.http.patch("/sessions/current", json={"name": "Bo"}, headers=ada.headers))
    assert ok(say(ada, game, "I give up"))["user"] == ada.view(game)["seats"][0]["user"]


def test_talk_goes_on_in_the_archive_and_is_in_no_record_log_or_public_subject(server):
    game, ada, bo = started(server)

    async def play():
        async with server.bus() as bus:
            public = []
            for subject in ("facedown.game.>", "facedown.lobby.*", "facedown.log.*"):
                await bus.listen(subject, public.append)
            await bus.nats.flush()
            await asyncio.to_thread(lambda: (ok(say(ada, game, "xyzzy before")), ok(ada.act(game, "resign"))))
            async with asyncio.timeout(60):
                while await Journal(bus).last(game):
                    await asyncio.sleep(0.05)
            return b"".join(message.data for message in public)

    published = in_background(play())
    assert b"resigned" in published and b"xyzzy" not in published
    with listen(ada, game) as socket:
        ok(say(bo, game, "xyzzy after"))
        assert heard_until(socket, "xyzzy after") == ["xyzzy after"]
    assert texts(ada, game) == ["xyzzy before", "xyzzy after"]
    assert "xyzzy" not in ada.get(f"/games/{game}/record").text + ada.get(f"/games/{game}/updates").text + server.output


def test_a_busy_channel_keeps_its_newest_messages_and_crowds_out_no_other(server):
    game, ada, _ = started(server)
    wes = Player(server, "Wes")
    first = ok(say(ada, game, "At the table"))

    async def flood():
        async with server.bus() as bus:
            for n in range(3 * MAX_HISTORY):
                await store.ChatStore(bus).append(game, {**first, "channel": "watchers", "text": str(n)}, str(n))
            subjects = f"facedown.chat.{game}.watchers.>"
            async with asyncio.timeout(60):
                while len((await bus.js.stream_info(store.STREAM, subjects)).state.subjects) > 2 * MAX_HISTORY:
                    await asyncio.sleep(0.05)

    in_background(flood())
    assert texts(wes, game) == ["At the table", *map(str, range(2 * MAX_HISTORY, 3 * MAX_HISTORY))]


async def test_the_stream_is_bounded_and_one_purge_removes_all_that_a_user_said(server):
    game, ada, bo = started(server)
    user = ok(say(ada, game, "Ada's"))["user"]["id"]
    ok(say(bo, game, "Bo's"))
    async with server.bus() as bus:
        config = (await bus.js.stream_info(store.STREAM)).config
        await bus.js.purge_stream(store.STREAM, subject=f"facedown.chat.*.*.{user}.*")
    assert (config.max_age, config.max_msgs) == (30 * 86400, store.MOST_MESSAGES)
    assert texts(bo, game) == ["Bo's"]
