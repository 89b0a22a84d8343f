"""The commands for people who run a server or a club, such as `status`, `backup` and `user`."""
