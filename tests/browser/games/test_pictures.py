"""A game's picture is an author's file, served from the app's own origin."""

from tests.support.players import Player, ok


def test_a_picture_that_is_opened_by_itself_runs_no_script_and_loads_nothing(browser, shared_server):
    with browser.new_context() as context:
        path = ok(Player(shared_server).get("/kinds/dressed/sample"))["rules"]["look"]["pictures"]["one"]
        page, answered = context.new_page(), []
        page.on("response", lambda response: answered.append(response.url))
        page.goto(url := f"{shared_server.url}/api/v1{path}")
        assert page.evaluate("[document.documentElement.localName, document.documentElement.id]") == ["svg", ""]
        assert page.evaluate("origin") == "null"
        assert answered == [url]
