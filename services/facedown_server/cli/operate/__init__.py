"""The commands for people who run a server: `status`, `watch`, `end`, `backup` and `restore`."""
