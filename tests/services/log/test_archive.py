import asyncio
import re
import sqlite3
from contextlib import closing, nullcontext

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sgfmill import sgf, sgf_moves
from sqlalchemy import inspect, text
from sqlmodel import SQLModel

from facedown_server.log.database import Database, database_url
from facedown_server.log.migrating import bring_up_to_date, run_migrations
from facedown_server.log.results import Results
from facedown_server.log.revived import RevivedGames
from facedown_server.runtime.settings import Settings
from facedown_server.stores.journal import Journal
from facedown_server.stores.tables import Tables
from tests.games.phantom_go.goban import PASS, confirm, mark, place
from tests.support.archive import check_derived_rows
from tests.support.comparing import holds
from tests.support.players import Player, ok, refusal, started
from tests.support.postgres import postgres
from tests.support.stack import Server, in_background, until


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def stored(request, tmp_path_factory, shared_server):
    with postgres() if request.param == "postgres" else nullcontext() as url:
        own = url and Server(tmp_path_factory.mktemp("postgres"), {"FACEDOWN_DATABASE_URL": url})
        with own or nullcontext(shared_server) as server:
            yield server, database_url(Settings(database_url=url, data_dir=server.data))


def has_left_nats(server, game):
    async def look():
        async with server.bus() as bus:
            return await Journal(bus).last(game) is None and await (await Tables.open(bus)).get(game) is None

    return in_background(look())


def test_a_finished_game_moves_to_the_database_and_reads_the_same(stored):
    server, url = stored
    ada, bo = Player(server, "Robert'); DROP TABLE games;--"), Player(server, "Zoë 🎲")
    game = ada.open(entropy="nul \0 and \u2028")
    ok(bo.post(f"/games/{game}/join"))
    ok(ada.act(game))
    rules = ok(Player(server).get(f"/games/{game}/rules"))
    assert (rules["title"], [action["type"] for action in rules["actions"]]) == ("War", ["play_turn"])
    final = ok(bo.act(game, "resign", id="last"))
    until(lambda: has_left_nats(server, game))
    assert bo.view(game) == ok(bo.act(game, "resign", id="last")) == final
    assert refusal(ada.act(game)) == (409, "GAME_OVER")
    assert ok(bo.get(f"/games/{game}/updates"))["updates"][-1]["action_id"] == "last"
    assert ok(bo.get(f"/games/{game}/record"))["entropy"] == ["nul \0 and \u2028", ""]
    assert ok(bo.get(f"/games/{game}/rules")) == ok(bo.get(f"/games/{game}/record"))["rules"] == rules
    assert refusal(bo.get(f"/games/{'0' * len(game)}/rules")) == (404, "GAME_NOT_FOUND")
    [listed] = ok(ada.get("/games", mine=True, status="finished"))["games"]
    assert (listed["seats"], listed["result"]) == (final["seats"], final["result"])

    async def store_again():
        database = Database(url)
        await database.store(listed, [b"{}"])
        records = await database.records(game)
        await database.engine.dispose()
        return records

    assert len(in_background(store_again())) == 4


def test_archived_games_are_paged_in_order(stored):
    server, _ = stored
    ada = Player(server, "Ada")
    games = [ok(ada.act(ada.open(bots=["easy"]), "resign"))["id"] for _ in range(3)]
    until(lambda: all(has_left_nats(server, game) for game in games))
    first = ok(ada.get("/games", mine=True, limit=2))
    second = ok(ada.get("/games", mine=True, limit=2, cursor=first["next"]))
    assert ([each["id"] for each in first["games"] + second["games"]], second["next"]) == (games[::-1], None)


def tally(player):
    return {row.pop("kind"): tuple(row.values()) for row in ok(player.get("/tally"))["kinds"]}


def test_the_tally_counts_each_finished_game_once_before_and_after_it_is_archived(stored):
    server, _ = stored
    drawn, tokens = server.rigged_war(["7S"], ["7H"], only=True)
    ada, bo = (Player(server, token=token) for token in tokens)
    assert (tally(ada), refusal(Player(server).get("/tally"))) == ({}, (401, "UNAUTHENTICATED"))
    while not ada.view(drawn)["result"]:
        ok(ada.act(drawn))
    games = [drawn]
    for lost, options in enumerate([{}, {"unlisted": True}], start=1):
        games.append(ada.open("zing", seats=2, options=options))
        ok(bo.post(f"/games/{games[-1]}/join"))
        ok(ada.act(games[-1], "resign"))
        assert tally(ada) == {"war": (0, 1, 0), "zing": (0, 0, lost)}
    ada.open(bots=["easy"])

    def is_archived():
        gone = all(has_left_nats(server, game) for game in games)
        assert tally(bo) == {"war": (0, 1, 0), "zing": (2, 0, 0)}
        return gone

    until(is_archived)


def test_an_upgrade_fills_in_the_outcomes_and_tallies_of_games_that_were_archived_before(stored, tmp_path):
    server, url = stored
    game, ada, bo = started(server)
    ok(bo.act(game, "resign"))
    end = ok(ada.act(ada.open(bots=["easy"], options={"unlisted": True}), "resign"))
    until(lambda: has_left_nats(server, game) and has_left_nats(server, end["id"]))
    if url.get_backend_name() == "sqlite":
        # Other tests go on using this server, and its ratings.
        with closing(sqlite3.connect(url.database)) as original, closing(sqlite3.connect(tmp_path / "copy")) as copy:
            original.backup(copy)
        url = url.set(database=str(tmp_path / "copy"))

    def migrate_again(connection):
        for table in ("mentions", "tallies", "placings", "ratings"):
            connection.execute(text(f"DROP TABLE {table}"))
        connection.execute(text("ALTER TABLE players DROP COLUMN outcome"))
        connection.execute(text("UPDATE alembic_version SET version_num = '0002'"))
        # Revision 0003 knows only the results of the release, and other tests have played newer games.
        later = "SELECT id FROM games WHERE kind != 'war'"
        for table in ("players", "logs"):
            connection.execute(text(f"DELETE FROM {table} WHERE game_id IN ({later})"))
        connection.execute(text(f"DELETE FROM games WHERE id IN ({later})"))
        bring_up_to_date(connection)

    async def check():
        database = Database(url)
        async with database.engine.connect() as connection:
            await connection.run_sync(migrate_again)
            await connection.commit()
        await check_derived_rows(database)
        await database.engine.dispose()

    in_background(check())


def test_the_migrations_give_the_tables_that_a_new_database_gets(stored):
    def described(connection):
        found = inspect(connection)
        parts = (found.get_columns, found.get_indexes, found.get_foreign_keys, lambda t: [found.get_pk_constraint(t)])
        return {
            table: sorted(re.sub(" at 0x\\w+", "", repr(each)) for part in parts for each in part(table))
            for table in found.get_table_names()
        } | {"revision": connection.scalar(text("SELECT version_num FROM alembic_version"))}

    def compare(connection):
        new = described(connection)
        SQLModel.metadata.drop_all(connection)
        connection.execute(text("DROP TABLE alembic_version"))
        run_migrations(connection)
        assert described(connection) == new
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []

    async def check():
        database = Database(stored[1])
        # Nothing is committed.
        async with database.engine.connect() as connection:
            await connection.run_sync(compare)
        await database.engine.dispose()

    in_background(check())


async def test_an_entry_that_nats_brought_back_leaves_the_list(server):
    ada = Player(server, "Ada")
    live, archived = ada.open(bots=["easy"]), ada.open(bots=["easy"])
    async with server.bus() as bus:
        tables, database = await Tables.open(bus), Database(database_url(Settings(data_dir=server.data)))
        while (then := await tables.get(archived)) is None:
            await asyncio.sleep(0.02)
        ok(ada.act(archived, "resign"))
        while await tables.get(archived):
            await asyncio.sleep(0.02)
        await tables.put(then.entry, then.length, None)
        await RevivedGames(bus, tables, database, Results(bus)).drop()
        await database.engine.dispose()
    assert [game["id"] for game in ok(ada.get("/games", mine=True, status="playing"))["games"]] == [live]


def test_an_archived_game_of_go_is_replayed_and_written_as_sgf_as_it_was_played(stored):
    server, _ = stored
    black, white, public = Player(server, "Žarko 李 ]"), Player(server, "Bo"), Player(server)
    game = black.open("phantom_go", options={"size": 5, "komi": 0.5, "clock": {"initial": 600, "increment": 5}})
    ok(white.post(f"/games/{game}/join"))
    for player, action in [(black, place(1, 0)), (white, place(1, 0)), (white, place(0, 0)), (black, place(0, 1))]:
        ok(player.act(game, action))
    for player, action in [(white, mark(1, 0)), (white, PASS), (black, PASS)]:
        ok(player.act(game, action))
    until(lambda: white.view(game)["legal"])
    ok(white.act(game, confirm([1, 0])))
    ok(black.act(game, confirm()))
    told = [ok(player.get(f"/games/{game}/updates"))["updates"] for player in (black, white)]
    whites_file = white.get(f"/games/{game}/sgf", view="white").text
    ok(white.act(game, confirm()))
    until(lambda: has_left_nats(server, game))

    def replay(view, after=0):
        return ok(public.get(f"/games/{game}/updates", **{"as": view, "after": after}))

    for seat, live in enumerate(told):
        *earlier, last = replay(seat)["updates"]
        assert [update["events"] for update in earlier] == [update["events"] for update in live]
        assert holds(last["result"], {"winners": [0], "reason": "played", "scores": [25, 0.5]})
    end = replay("all", after=len(replay("all")["updates"]))["base"]["table"]["vars"]
    assert (end["true_board"][:2], end["board.1"][0], end["marks"]) == ([".X...", "X...."], ".?...", [])

    files = {view: public.get(f"/games/{game}/sgf", view=view) for view in ("referee", "white")}
    assert files["white"].text.replace("\n", "").replace("RE[B+24.5]", "") == whites_file.replace("\n", "")
    record = sgf.Sgf_game.from_bytes(files["referee"].content)
    assert [record.get_root().get(key) for key in ("PB", "RE", "TM")] == ["Žarko 李 ]", "B+24.5", 600]
    moves = [("b", (4, 1)), ("w", (4, 0)), ("b", (3, 0)), ("w", None), ("b", None)]
    assert sgf_moves.get_setup_and_moves(record)[1] == moves
