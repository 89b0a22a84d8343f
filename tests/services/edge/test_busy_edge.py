"""What keeps an overloaded edge from falling further behind, and from costing players their games."""

import os
import signal
import socket

import pytest
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from tests.support.players import Socket, started
from tests.support.stack import Server, until


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("busy")) as running:
        yield running


@pytest.mark.parametrize("is_login_known", [False, True])
def test_a_client_that_gave_up_in_the_queue_has_neither_come_nor_gone(server, is_login_known):
    """With a login that the edge has just checked, nothing has to be waited for between the handshake and the game."""
    game, ada, bo = started(server)
    edge = server.children()["edge"]
    if is_login_known:
        with Socket(server, "/me/ws?catch_up=true", additional_headers=ada.headers) as own:
            own.receive()
    os.kill(edge, signal.SIGSTOP)
    try:
        bare_socket(server, f"/games/{game}/ws?catch_up=true", ada)[0].close()
    finally:
        os.kill(edge, signal.SIGCONT)
    with bo.socket(game) as later:
        later.receive()
    until(lambda: not ada.view(game)["seats"][1]["connected"])
    assert ada.view(game)["seats"][0]["connected"]


def test_an_idle_socket_is_pinged_less_often_if_no_game_waits_for_its_user(server):
    game, ada, _ = started(server)
    own, own_protocol = bare_socket(server, "/me/ws", ada)
    at_table, table_protocol = bare_socket(server, f"/games/{game}/ws", ada)
    with own, at_table:
        while not was_pinged(at_table, table_protocol):
            pass
        assert not was_pinged(own, own_protocol)


def bare_socket(server, path, player):
    """An ordinary client would answer the pings, and not tell of them."""
    protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{server.port}/api/v1{path}"))
    request = protocol.connect()
    request.headers.update(player.headers)
    protocol.send_request(request)
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    connection.sendall(b"".join(protocol.data_to_send()))
    return connection, protocol


def was_pinged(connection, protocol):
    received = connection.recv(1 << 20)
    assert received
    protocol.receive_data(received)
    return any(isinstance(event, Frame) and event.opcode is Opcode.PING for event in protocol.events_received())
