import hashlib
from collections import Counter

from facedown.games.war import war
from facedown.kit.core.chance import Draw, commitment, mix
from facedown.kit.play.match import Match
from facedown.kit.play.simulation import player
from facedown.kit.testing.position import Position

KEY = hashlib.sha256(b"uniformity").digest()


def chi_squared(counts, cells):
    assert len(counts) == cells
    expected = sum(counts.values()) / cells
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_every_order_of_four_cards_is_equally_likely():
    orders = Counter(tuple(Draw(KEY, number).shuffled("abcd")) for number in range(24_000))
    assert chi_squared(orders, 24) < 49.7  # 23 degrees of freedom, p = 0.001


def test_every_card_is_equally_likely_in_every_place():
    places = Counter(pair for number in range(3000) for pair in enumerate(Draw(KEY, number).shuffled(range(52))))
    assert chi_squared(places, 52 * 52) * 51 / 52 < 2830  # 51 x 51 degrees of freedom, p = 0.001


def test_a_bound_that_does_not_divide_the_word_has_no_bias():
    draw = Draw(KEY, 0)
    assert chi_squared(Counter(draw.below(3 * 2**30) >> 30 for _ in range(6000)), 3) < 13.8


def test_entropy_cannot_be_shifted_between_seats():
    assert len({mix(KEY, texts) for texts in (["ab", ""], ["a", "b"], ["", "ab"])}) == 3


def deal(seed, entropy):
    at = "2027-01-01T00:00:00.000Z"
    match = Match.new(war, "g", seed, at, 2, {})
    match.commit(match.decide({"type": "open", "at": at, "user": player(0), "seat": 0}))
    match.commit(match.decide({"type": "join", "at": at, "user": player(1), "entropy": entropy}))
    return [card.face for card in match.state.stacks["deck.0"].slots]


def test_a_deal_follows_from_the_seed_and_the_players_entropy_alone():
    assert deal(KEY, "tea") == deal(KEY, "tea")
    assert deal(KEY, "coffee") != deal(KEY, "tea") != deal(bytes(32), "tea")


def test_the_vector_in_the_docs():
    key = mix(bytes(range(32)), ["Ada", "é"])
    assert commitment(bytes(range(32))) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"
    assert key.hex() == "528aac12119b5814b6b4f11ba8279ee7c4c37728827edc64ddc2c079af526f17"
    assert Draw(key, 0).shuffled(range(10)) == [5, 3, 2, 0, 1, 9, 6, 8, 7, 4]
    assert [Draw(key, number).below(6) + 1 for number in range(1, 6)] == [4, 1, 4, 6, 6]


def test_the_order_before_a_shuffle_makes_no_difference():
    tables = [Position(war, {"battle.0": faces}).table for faces in ("2C 3C 4C 5C KS AH", "AH 5C KS 2C 4C 3C")]
    for table in tables:
        table.shuffle("battle.0")
    assert tables[0].faces("battle.0") == tables[1].faces("battle.0")
