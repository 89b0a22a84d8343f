"""Talk under faults: saying something, and finding it again afterwards."""

import secrets
from collections import Counter

from facedown.client import Client, Refused


async def say_something(client, game_id, notes):
    """No two messages have the same text, so one that was stored twice can be told."""
    try:
        notes.hear(game_id, await client.say(game_id, secrets.token_hex(8)))
    except Refused as refusal:
        # Some games close the table's channel at times, or to a seat that is out.
        if refusal.code != "FORBIDDEN":
            raise


async def check_talk(edges, notes, findings):
    """The games must be over, so that anybody may read their channel `table`."""
    async with Client(edges) as client:
        for game_id, heard in notes.talk.items():
            stored = (await client.chat(game_id))["messages"]
            heard_by_all = [each for each in heard.values() if each["channel"] == "table"]
            findings.messages_seen += len(heard_by_all)
            findings.lost += [(game_id, "message", each["id"]) for each in heard_by_all if each not in stored]
            texts = Counter(each["text"] for each in stored if each["user"]["name"] == "Chaos")
            findings.doubled += [(game_id, "message", text) for text, times in texts.items() if times > 1]
