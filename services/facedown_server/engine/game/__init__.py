"""One game in memory: its write path in `live_game.py`, and the parts that the write path calls on."""
