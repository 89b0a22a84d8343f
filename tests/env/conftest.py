from importlib.util import find_spec

# OpenSpiel is not installed on the newest Pythons, for which it has no wheels.
collect_ignore = [] if find_spec("pyspiel") else ["test_adapters.py", "test_awkward_games.py"]
