"""What a push says. It may show on a locked screen, so it tells nothing of a game but its title and its end."""

from facedown.protocol.moments import duration
from facedown.protocol.notices import NoticeType
from facedown.protocol.views import Outcome
from facedown_server.contracts.lobby_calls import PushNotice, PushRequest

_TITLES: dict[NoticeType, str] = {
    "invited": "{by} invites you to {game}",
    "rematch": "{by} offers a rematch of {game}",
    "accepted": "{by} accepted your invitation to {game}",
    "declined": "{by} declined to play {game}",
    "removed": "Your table of {game} is off",
    "started": "{game} has started",
    "your_turn": "Your turn in {game}",
    "deadline_near": "Time is running out in {game}",
    "finished": "{game} is over",
}
_OUTCOMES: dict[Outcome | None, str] = {
    "won": "You won.",
    "lost": "You lost.",
    "drawn": "It is a draw.",
    None: "See how it ended.",
}


def title(request: PushRequest, notice: PushNotice) -> str:
    return _TITLES[notice["type"]].format(by=notice["by"] or "Somebody", game=request["title"])


def body(request: PushRequest, notice: PushNotice) -> str:
    seconds = request["move_seconds"]
    match notice["type"]:
        case "finished":
            return _OUTCOMES[notice["outcome"]]
        case "deadline_near":
            return "It is your turn, and your deadline is near."
        case "your_turn":
            return f"You have {duration(seconds)} for this move." if seconds else "The table is waiting for you."
        case "removed":
            return "The table was closed, or your seat was given up."
        case "accepted":
            return "They have taken their seat."
        case "declined":
            return "You can invite somebody else."
        case _:
            return f"Each move may take {duration(seconds)}." if seconds else "The game is played live."
