"""The commands for people who write games and bots: `new`, `check`, `arena`, `bot` and `verify`."""
