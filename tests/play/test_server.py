"""The game's server, as an HTTP client meets it."""

import json
from http.client import HTTPConnection
from threading import Thread

import pytest

from statesearch import Limits
from statesearch.cases.setup import Setup
from statesearch.play.server import MOST_REQUEST_BYTES, GameServer
from statesearch.play.web_interface import WebInterface
from statesearch.registry.plugins import load_registry


@pytest.fixture
def server():
    setup = Setup(load_registry(()), "hanoi", {"pegs": "3", "discs": "2"})
    with GameServer(WebInterface(setup, None, 1, Limits()), 0) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def request(server, method="POST", body=None, path=None, headers=()):
    connection = HTTPConnection(*server.server_address, timeout=10)
    connection.request(method, path or server.path, body, dict(headers))
    with connection.getresponse() as response:
        return response.status, response.read().decode()


def do(server, command, **details):
    return json.loads(request(server, body=json.dumps({"do": command, **details}))[1])


def test_only_its_own_address_is_answered(server):
    assert server.server_address[0] == "127.0.0.1"
    assert request(server, "GET")[0] == 200
    for method in "GET", "POST":
        for path in "/", "/guess/", server.path + "game.py":
            assert request(server, method, path=path)[0] == 403
        for header in ("Host", "example.invalid"), ("Origin", "http://example.invalid"):
            assert request(server, method, headers=[header])[0] == 403


@pytest.mark.parametrize("length", ["-1", "many", "²", "9" * 5000, str(MOST_REQUEST_BYTES + 1)])
def test_a_long_command_is_refused_unread(server, length):
    status, text = request(server, headers={"Content-Length": length})
    assert (status, "at most 16,384 bytes" in text) == (400, True)


@pytest.mark.parametrize("body", [b"", b"[]", b"\xff", b"[" * 9000], ids=len)
def test_a_command_must_be_an_object(server, body):
    assert request(server, body=body) == (400, "A command must be a JSON object.")


def test_a_bad_command_is_explained_and_leaves_the_game_alone(server):
    do(server, "move", name="1 2")
    for reply, error in [
        (do(server, "move", name="1 2"), "'1 2' is not a legal move"),
        (do(server, "move", name=7), "not a command"),
        (do(server, "new", options={"pegs": "x"}, case=1), "pegs must be a whole number"),
        (do(server, "new", options={}, case=2), "there is no case 2"),
    ]:
        assert error in reply["error"]
        assert reply["count"] == "1 move"


def test_moves_are_redone_after_a_restart_until_another_is_made(server):
    do(server, "move", name="1 2")
    second = do(server, "move", name="1 3")
    assert do(server, "restart")["count"] == "0 moves"
    do(server, "redo")
    assert do(server, "redo")["picture"] == second["picture"]
    assert do(server, "undo")["canRedo"]
    assert not do(server, "move", name="2 3")["canRedo"]


def test_a_random_game_has_the_chosen_options(server):
    reply = do(server, "new", options={"discs": "9", "pegs": ""}, case="random")
    assert (len(reply["picture"]), reply["game"]["source"]) == (9, "random")


def test_the_example_can_be_played_in_place_of_a_file(tmp_path):
    (file := tmp_path / "cases.txt").write_text("1\n1\n1 1\n0\n0\n0\n0\n0\n0\n1 1\n")
    interface = WebInterface(Setup(load_registry(()), "hanoi", {}), str(file), 1, Limits())
    for options, case, discs in ({"discs": "15"}, "example", 15), ({}, 1, 1):
        reply = interface.answer({"do": "new", "options": options, "case": case})
        assert len(reply["picture"]) == discs


def test_a_port_in_use_is_told(server, cli):
    ran = cli("play", "hanoi", "--web", "--no-open", "--port", server.server_address[1])
    assert (ran.returncode, "choose another with --port" in ran.stderr) == (2, True)


def test_a_port_needs_web(cli):
    assert "add --web" in cli("play", "hanoi", "--port", 0).stderr
