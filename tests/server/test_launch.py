import os
import signal
import socket
import subprocess
from contextlib import suppress

import httpx
import pytest

from doorcard.server.addresses import DEFAULT_PORT
from scripts import page_types
from tests.cli.running import COMMAND, doorcard
from tests.server.visiting import Visitor
from tests.serving import NETWORK, Server


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "room.sqlite") as server:
        yield server


def is_up(url):
    try:
        return httpx.get(f"{url}/healthz", trust_env=False).status_code == 200
    except httpx.ConnectError:
        return False


def test_the_pages_types_are_those_of_the_server():
    assert page_types.TARGET.read_text() == page_types.declarations()


def test_a_second_server_on_the_same_file_is_refused(server):
    second = doorcard("serve", "--database", server.database, "--port", 0)
    assert (second.returncode, second.stderr.count("\n")) == (1, 1)
    assert f"already using {server.database}, at {server.url}" in second.stderr
    assert is_up(server.url)


def test_doorcard_opens_the_room_that_is_already_running(server, tmp_path):
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    browser.chmod(0o755)
    assert doorcard("--database", server.database, BROWSER=str(browser)).returncode == 0
    assert (tmp_path / "opened").read_text().strip() == server.launch_url


def test_doorcard_takes_another_port_and_stops_cleanly(own_data_folder):
    with socket.socket() as squatter:
        with suppress(OSError):
            squatter.bind(("127.0.0.1", DEFAULT_PORT))
            squatter.listen()
        env = os.environ | {"BROWSER": "true"}
        with subprocess.Popen(COMMAND, stdout=subprocess.PIPE, text=True, env=env) as room:
            url = room.stdout.readline().split()[-1]
            healthy = is_up(url)
            room.send_signal(signal.SIGTERM)
            room.communicate()
    assert (healthy, url.endswith(f":{DEFAULT_PORT}"), room.returncode) == (True, False, 0)
    assert (own_data_folder / "room.sqlite").exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--database", "mysql://db"], "an SQLite file"),
        (["--database", __file__ + "/room.sqlite"], "cannot be opened"),
        (["--public-url", "cards.test/poker"], "https://cards.example.org"),
        (["--port", "70000"], "--port"),
        (["--host", "é..b"], "no address"),
        (["--metrics-port", "1", "--metrics-host", "a..b", "--port", "0"], "no address"),
        (["--trusted-proxies", "*"], "10.0.0.0/8"),
    ],
    ids=range(7),
)
def test_bad_options_give_one_line(options, cause):
    run = doorcard("serve", *options)
    assert (run.returncode > 0, run.stderr.count("\n")) == (True, 1)
    assert cause in run.stderr


def test_the_owner_opens_the_room_to_the_network_and_a_crash_does_not_close_it(server):
    owner, outside = Visitor(server.url), f"http://{NETWORK}:{server.port}"
    table = owner.new_table()
    owner.http.post("/api/owner", json={"token": server.launch_url.partition("=")[2]})
    assert not is_up(outside)
    assert owner.http.post("/api/network", json={"open": True}).status_code == 204
    invitation = Visitor(outside).http.get(f"/api/tables/{table}/invitation").json()
    assert (invitation["url"], invitation["can_change_reach"]) == (f"{outside}/t/{table}", False)
    server.kill()
    assert outside in server.start().greeting
    assert is_up(outside)
    owner.http.post("/api/network", json={"open": False})
    assert (is_up(outside), is_up(server.url)) == (False, True)


def test_a_command_sent_again_is_acknowledged_and_not_done_again_even_after_a_crash(server):
    ann = Visitor(server.url)
    table = ann.new_table()
    assert ann.join(table).send("add_bot", "once", bot="novice") is None
    server.kill()
    server.start()
    assert ann.join(table).send("add_bot", "once", bot="novice") is None
    assert len(ann.join(table).state["players"]) == 1


def test_nothing_is_dealt_at_a_table_that_nobody_is_at(server):
    ann = Visitor(server.url)
    table = ann.http.post("/api/play-now", json={}).json()["id"]
    for _ in range(30):
        ann.http.get(f"/t/{table}")
    assert ann.http.get("/api/tables").json()[0]["hands"] == 0
    assert ann.join(table).until(lambda state: state["hand"]).state["hand"]["number"] == 1


def test_a_public_url_reaches_the_room_that_is_already_running(server):
    def start_again(*options, **variables):
        return doorcard("--database", server.database, *options, BROWSER="true", **variables)

    def through_the_tunnel():
        return ann.http.get(f"/api/tables/{table}/invitation", headers={"Host": "tunnel.test"})

    ann = Visitor(server.url)
    table, tunnel = ann.new_table(), ["--public-url", "https://tunnel.test"]
    refused = start_again(*tunnel, "--port", server.port, "--pace", 1, DOORCARD_PASSWORD="aces")
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert "cannot change --pace, --password while it runs" in refused.stderr
    stranger = {"token": "guess", "options": {"public_url": "https://tunnel.test"}}
    assert ann.http.post("/api/options", json=stranger).is_client_error
    assert through_the_tunnel().status_code == 400

    taken = start_again(*tunnel, "--port", server.port, "--pace", server.pace)
    assert (taken.returncode, "reach it at https://tunnel.test" in taken.stdout) == (0, True)
    assert through_the_tunnel().json()["url"] == f"https://tunnel.test/t/{table}"
