from tests import surface


def test_nothing_public_has_disappeared_and_nothing_has_become_public_unnoticed():
    present, promised = surface.present(), surface.promised()
    assert sorted(promised - present) == [], "Programs rely on these. Keep them working."
    assert sorted(present - promised) == [], "If these are meant to be promised, run `make golden`."
