"""A members-only site: its door, its members' accounts, and its admins."""
