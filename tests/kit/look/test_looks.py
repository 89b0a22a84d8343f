"""What comes of a look: data in the rules, a guide for the seat that is asked, and a sample table."""

from dataclasses import replace

import pytest

from facedown.games.catalog import installed_games
from facedown.kit import Board, RulesError, Stack
from facedown.kit.core.export import whole_record
from facedown.kit.play.verification import verify
from facedown.kit.testing import Position
from facedown.kit.testing.sample_table import sample_table
from tests.support.dressed_game import SVG, TILE, Play, dressed, torn

plain = replace(dressed, look={})


def sent(game):
    return game.layout(game.options()).rules


def test_the_rules_have_the_look_without_its_functions():
    actions = sent(dressed)["look"]["actions"]
    assert actions == {"play": {"tone": "main"}, "knock": {"label": "Knock after {played}"}}
    assert "look" not in sent(plain) and "picture" not in plain.description()


def test_a_guide_goes_with_legal_entry_by_entry():
    position = Position(dressed, {"hand.0": "3 1", "hand.1": "2"})
    assert position.snapshot(0)["guide"] == {
        "prompt": "Play card 1.",
        "labels": ["Play the 3", "Play the 1"],
        "touches": [[("hand.0", 0)], [("hand.0", 1)]],
        "barred": {"knock": "Somebody must play first."},
    }
    position.act(Play(card="3"))
    assert position.updates["seat.1"]["guide"] == position.snapshot(1)["guide"]
    assert position.snapshot(1)["guide"] == {
        "prompt": "Play card 2.",
        "labels": ["Play the 2", None],
        "touches": [[("hand.1", 0)], None],
    }
    assert [viewer for viewer, update in position.updates.items() if "guide" in update] == ["seat.1"]
    assert position.match.last_updates(position.records[-1]) == position.updates


def test_a_suggestion_names_an_entry_of_legal():
    game = replace(dressed, look={"actions": {"play": {"suggestion": lambda view, play: {"1": "Low"}.get(play.card)}}})
    assert Position(game, {"hand.0": "3 1", "hand.1": "2"}).snapshot(0)["guide"] == {"suggestions": [None, "Low"]}


def test_a_touched_card_may_be_named_by_its_square_or_from_the_top():
    touches = {"play": {"touches": lambda view, play: [("board", (1, 1)), ("hand.1", -1)]}}
    board = Stack("board", everyone="faces", board=Board(2, 2))
    game = replace(dressed, stacks=[*dressed.stacks, board], look={"actions": touches})
    position = Position(game, arrange=lambda table: table.move("hand.0").to("board", at=(1, 1)))
    assert position.snapshot(0)["guide"]["touches"][0] == [("board", 3), ("hand.1", 2)]


@pytest.mark.parametrize("game", [plain, replace(dressed, look={"phases": {"play": {"prompt": "Play."}}}), torn])
def test_no_guide_is_sent_without_a_function_that_works(game):
    position = Position(game)
    position.step()
    assert position.snapshot(1)["legal"]
    assert "guide" not in position.snapshot(1) and "guide" not in position.updates["seat.1"]


def test_a_look_changes_no_event_and_a_record_verifies_with_or_without_it():
    positions = [Position(game) for game in (dressed, plain)]
    for position in positions:
        while not position.result:
            position.step()
    assert [each["events"] for each in positions[0].records] == [each["events"] for each in positions[1].records]
    for played, installed in ((dressed, plain), (plain, dressed)):
        position = Position(played)
        while not position.result:
            position.act(position.snapshot(position.match.state.active[0])["legal"][0])
        assert verify(whole_record(position.records, position.match.history), {"dressed": installed}) == 1


def test_pictures_come_from_a_folder_and_a_redrawn_one_has_another_path(tmp_path):
    for name, text in (("tile.svg", TILE), ("._tile.svg", "junk"), ("notes.txt", "junk")):
        (tmp_path / name).write_text(text)
    before = replace(dressed, look={"pictures": tmp_path})
    assert sent(before)["look"] == {"pictures": {"tile": dressed.description()["picture"]}}
    (tmp_path / "tile.svg").write_text(SVG.format("<g/>"))
    assert replace(before).description()["picture"] != before.description()["picture"]


@pytest.mark.parametrize("game", installed_games().values(), ids=lambda game: game.kind)
def test_a_sample_has_seat_0_asked_some_moves_in_among_bots(game):
    snapshot = sample_table(game)["snapshot"]
    you, *others = snapshot["seats"]
    assert snapshot["legal"] and snapshot["you"]["seat"] == 0 and snapshot["version"] > len(others) + 3
    assert not you["bot"] and all(seat["bot"] for seat in others) and len(others) < 6
    assert len({seat["user"]["name"] for seat in snapshot["seats"]}) == len(snapshot["seats"])


def test_a_game_that_never_asks_seat_0_has_no_sample():
    def setup(table):
        table.enter("play")
        table.end()

    with pytest.raises(RulesError, match="Seat 0 was not asked"):
        sample_table(replace(dressed, setup=setup))
