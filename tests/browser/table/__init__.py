"""What every table has: clocks, absence, endings, rematches, replays, the check of the shuffle, and sounds."""
