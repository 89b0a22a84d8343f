"""`facedown bot --stay`: a bot that keeps its login, and plays whoever invites it. It starts in `command.py`."""
