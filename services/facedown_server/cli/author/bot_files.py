"""Someone's own bot: a Python file with a function `bot(turn)`."""

from pathlib import Path

from facedown.games.catalog import run_file
from facedown.kit.rules.bot_turn import Bot
from facedown.kit.rules.tracebacks import describe_error
from facedown_server.bus.errors import StartupError


def load_bot(name: str | Path) -> Bot:
    path = Path(name).expanduser()
    if not path.is_file():
        raise StartupError(f"There is no bot file {name}.")
    try:
        bot: Bot | None = getattr(run_file(path.resolve()), "bot", None)
    except (Exception, SystemExit) as error:
        raise StartupError(f"{name} failed to load. {describe_error(error)}") from None
    if bot is None or not callable(bot):
        raise StartupError(f"{name} has no bot. Define a function: def bot(turn): ...")
    return bot
