from facedown.client import Client
from facedown.games.catalog import installed_games
from facedown.kit.play.verification import read_record, verify


async def test_clients_note_the_commitment_before_their_entropy_and_the_record_verifies(server):
    async with Client(server.url) as ada, Client(server.url) as bo:
        await ada.log_in("Ada")
        await bo.log_in("Bo")
        clock = {"initial": 600, "increment": 1}
        table = await ada.open("goofspiel", seats=3, seat=2, bots=["random"], options={"clock": clock})
        game = table["id"]
        assert (table["you"]["seat"], (await bo.join(game))["you"]["seat"]) == (2, 1)
        async with ada.follow(game) as following:
            assert await following.my_turn()
            await following.act(following.view["legal"][0])
        for player in (ada, bo):
            await player.act(game, {"type": "resign"})
        record = await ada.record(game)
    assert [(command["type"], command["entropy"]) for command in record["commands"][:2]] == [
        ("open", ""),
        ("join", ada.receipts[game].entropy),
    ]
    assert [player.receipts[game] for player in (bo, ada)] == [(record["commitment"], e) for e in record["entropy"][1:]]
    assert verify(read_record(record), installed_games()) == 1
