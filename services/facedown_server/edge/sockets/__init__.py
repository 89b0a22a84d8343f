"""The websockets: the frames that they take, and the messages that keep each one up to date with its game."""
