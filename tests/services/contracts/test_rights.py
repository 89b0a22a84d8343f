"""What each NATS user of `facedown up` may do."""

import json

import nats
import pytest

from facedown_server.contracts.health_calls import SERVICES
from facedown_server.contracts.rights import CALLS, NOTICES

SECRETS = ["facedown.log.*", "facedown.checkpoint.*", "$KV.logins.>", "_INBOX.>", "_INBOX.engine.>", ">"]


async def violations(server, user, subscribe=(), publish=()):
    """The subjects, of those tried, that the server refused."""
    password = json.loads((server.data / "passwords.json").read_text())[user]
    errors = []

    async def note(error):
        errors.append(str(error))

    connection = await nats.connect(server.nats_url().rpartition("@")[2], user=user, password=password, error_cb=note)
    for subject in subscribe:
        await connection.subscribe(subject)
    for subject in publish:
        await connection.publish(subject, b"{}")
    # The first flush's ping can overtake what is still in the client's buffer.
    await connection.flush()
    await connection.flush()
    await connection.close()
    return [subject for subject in (*subscribe, *publish) if any(f'"{subject.lower()}"' in e.lower() for e in errors)]


async def test_the_subscriber_reads_what_is_public_and_nothing_else(server):
    public = ["facedown.game.*.public", "facedown.lobby.*", "facedown.results.*"]
    private = ["facedown.game.*.seat.0", "facedown.game.*.observer", "facedown.game.>", "$KV.tables.>", *SECRETS]
    assert await violations(server, "subscriber", subscribe=public + private) == private


async def test_the_subscriber_sends_no_command_and_reads_no_other_stream(server):
    subjects = [
        "facedown.engine.0.command",
        "facedown.desk.log_in",
        "facedown.history.record",
        "facedown.game.abc.public",
        "facedown.results.war",
        "facedown.log.abc",
        "$KV.logins.abc",
        "$JS.API.DIRECT.GET.FACEDOWN_LOG",
        "$JS.API.STREAM.MSG.GET.KV_logins",
        "$JS.API.CONSUMER.CREATE.FACEDOWN_LOG",
        "$JS.API.STREAM.PURGE.FACEDOWN_RESULTS",
    ]
    assert await violations(server, "subscriber", publish=subjects) == subjects


@pytest.mark.parametrize("user", ["edge", "lobby", "ai"])
async def test_only_engine_and_log_can_read_a_whole_game(server, user):
    reads = ["$JS.API.DIRECT.GET.FACEDOWN_LOG", "$JS.API.STREAM.MSG.GET.FACEDOWN_CHECKPOINTS", "facedown.log.abc"]
    assert await violations(server, user, SECRETS, reads) == SECRETS + reads


@pytest.mark.parametrize("user", ["subscriber", "edge", "engine", "ai", "log"])
async def test_only_the_lobby_can_use_the_stream_of_talk(server, user):
    hears = ["facedown.chat.>", *(["facedown.edges.said.*"] if user != "edge" else [])]
    sends = [f"$JS.API.{verb}.FACEDOWN_CHAT" for verb in ("DIRECT.GET", "STREAM.MSG.GET", "CONSUMER.CREATE")]
    sends += ["facedown.chat.abc.table.u.0", "facedown.edges.said.abc"]
    assert await violations(server, user, hears, sends) == hears + sends


@pytest.mark.parametrize("service", SERVICES)
async def test_a_service_cannot_make_or_hear_what_is_not_declared_for_it(server, service):
    calls = [(answerer, call) for answerer, each in CALLS.items() for call in each]
    sends = [call.subject for _, call in calls if service not in call.callers]
    sends += [notice.subject for notice in NOTICES if service not in notice.senders]
    hears = [call.subject for answerer, call in calls if answerer != service]
    hears += [notice.subject for notice in NOTICES if service not in notice.listeners]
    sends = [subject.replace("*", "0").replace(">", "public") for subject in sends]
    assert await violations(server, service, hears, []) == hears
    assert await violations(server, service, [], sends) == sends


def test_the_subjects_that_operators_have_copied_into_their_own_nats_keep_their_spelling():
    released = {
        "desk": "log_in identify probe log_out rename devices challenge add_key log_in_by_key make_link preview_link "
        "log_in_by_link open rematch current_rematch games",
        "history": "updates record rules file view command games tally",
        "engine.*": "open command view entry active versions presence abort",
        "edges": "alive roll_call revoked rematch",
        "engines": "alive",
        "ai": "think",
    }
    subjects = {f"facedown.{prefix}.{name}" for prefix, names in released.items() for name in names.split()}
    declared = {each.subject for group in (*CALLS.values(), NOTICES) for each in group}
    assert subjects | {"facedown.kinds", "facedown.unlisted"} <= declared
