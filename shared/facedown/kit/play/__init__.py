"""Running a game: each command becomes a record, under the table's own rules for seats, turns, clocks and absence."""
