from facedown_server.contracts.game_ids import PARTITIONS
from facedown_server.engine.ownership import partitions_of


def test_engines_share_all_partitions_and_only_a_dead_ones_move():
    three = {engine: partitions_of(engine, {"a", "b", "c"}) for engine in "abc"}
    assert sorted(partition for ours in three.values() for partition in ours) == list(range(PARTITIONS))
    assert all(three[engine] < partitions_of(engine, {"a", "b"}) for engine in "ab")
