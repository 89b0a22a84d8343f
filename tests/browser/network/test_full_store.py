from pathlib import Path

from playwright.sync_api import expect

from facedown_server.stores.journal import STREAM
from tests.browser.visitors import Visitors
from tests.browser.war_table import ROUT, expect_decks, play_button
from tests.support.stack import Server, in_background


def limit_the_log(server: Server, *, full: bool) -> None:
    async def update() -> None:
        async with server.bus() as bus:
            info = await bus.js.stream_info(STREAM)
            most, discard = (info.state.bytes + 1, "new") if full else (-1, "old")
            await bus.js.update_stream(info.config, max_bytes=most, discard=discard)

    in_background(update())


def test_a_player_is_told_of_a_full_store_and_the_move_is_made_once_there_is_room(
    tmp_path: Path, visitors: Visitors
) -> None:
    # A server of its own, where no other game's archiving makes room.
    with Server(tmp_path) as server:
        game, tokens = server.rigged_war(*ROUT)
        page = visitors.at_table(server, game, tokens[0])
        limit_the_log(server, full=True)
        play_button(page).click()
        expect(page.get_by_text("storage is full")).to_be_visible()
        limit_the_log(server, full=False)
        expect_decks(page, 27, 25)
