"""Time: the stopwatch, the timers of each game, and whether players can reach the server to beat those timers."""
