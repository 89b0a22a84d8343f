"""A game's picture is an author's file, served from the app's own origin."""

from tests.support import dressed_game
from tests.support.players import Player, ok
from tests.support.stack import Server


def test_a_picture_that_is_opened_by_itself_runs_no_script_and_loads_nothing(browser, tmp_path):
    with Server(tmp_path, args=["--game", dressed_game.__file__]) as server, browser.new_context() as context:
        path = ok(Player(server).get("/kinds/dressed/sample"))["rules"]["look"]["pictures"]["one"]
        page, answered = context.new_page(), []
        page.on("response", lambda response: answered.append(response.url))
        page.goto(url := f"{server.url}/api/v1{path}")
        assert page.evaluate("[document.documentElement.localName, document.documentElement.id]") == ["svg", ""]
        assert page.evaluate("origin") == "null"
        assert answered == [url]
