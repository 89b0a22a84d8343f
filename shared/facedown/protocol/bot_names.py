"""What the server's bots are called. A name is only for people to read: a bot is known by its id and its level."""

import re

# Each starts with another letter, which may be all that fits on a small plate. Stored games replay with these.
BOT_NAMES = (
    *("Ampbot", "Boltbot", "Cogbot", "Dialbot", "Echobot", "Fusebot", "Gearbot", "Hexbot"),
    *("Ionbot", "Jetbot", "Kilobot", "Luxbot", "Magbot", "Nanobot", "Ohmbot", "Pixbot"),
)


def is_bot_name(name: str) -> bool:
    return bool(re.fullmatch("|".join((*BOT_NAMES, r"Bot \d+")).casefold(), name.casefold()))
