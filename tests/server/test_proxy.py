"""The hosting page's own configuration, run through a real nginx on loopback."""

import json
import re
import shlex
import shutil
import signal
import ssl
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from doorcard.server import limits
from tests.places import CHECKOUT
from tests.postgres import free_port
from tests.serving import Server, eventually

PAGE = (CHECKOUT / "docs/hosting/server.md").read_text("utf-8")
VARIABLES, UNIT = re.findall(r"```ini\n(.*?)```", PAGE, re.DOTALL)
(SITE,) = re.findall(r"```nginx\n(.*?)```", PAGE, re.DOTALL)
NAME = "cards.example.org"


def program(name):
    return shutil.which(name) or shutil.which(name, path="/usr/sbin") or pytest.skip(f"no {name}")


class HostedRoom:
    def __init__(self, folder, database, stack):
        nginx, self.port = program("nginx"), free_port()
        self.origin = f"https://{NAME}:{self.port}"
        variables = dict(line.split("=") for line in VARIABLES.splitlines())
        variables |= {"DOORCARD_PUBLIC_URL": self.origin}
        self.password = variables["DOORCARD_PASSWORD"]
        command = shlex.split(re.search("ExecStart=(.*)", UNIT)[1])
        assert command[1] == "serve"
        self.servers = []
        for name in "ab":
            options = [str(free_port()) if "%i" in word else word for word in command[2:]]
            self.servers.append(Server(database, *options, output=folder / name, **variables))
            stack.enter_context(self.servers[-1])

        request = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={NAME} -keyout privkey.pem"
        request += f" -out fullchain.pem -addext subjectAltName=DNS:{NAME},IP:127.0.0.1"
        subprocess.run([program("openssl"), *request.split()], cwd=folder, check=True)
        self.trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
        site = SITE
        for written, here in {
            ":7577": f":{self.servers[0].port}",
            ":7578": f":{self.servers[1].port}",
            "listen 80;": f"listen 127.0.0.1:{free_port()};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            f"/etc/letsencrypt/live/{NAME}": str(folder),
            "/var/log/nginx": str(folder),
        }.items():
            assert written in site
            site = site.replace(written, here)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        temporary = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
        alone = f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}"
        (folder / "nginx.conf").write_text(f"{alone} http {{ {temporary} {site} }}")
        proxy = stack.enter_context(subprocess.Popen([nginx, "-c", folder / "nginx.conf"]))
        stack.callback(proxy.terminate)
        eventually(lambda: (folder / "pid").exists() or proxy.poll())

    def browser(self, address="127.0.0.1"):
        transport = httpx.HTTPTransport(verify=self.trust, local_address=address)
        headers = {"Host": f"{NAME}:{self.port}", "Origin": self.origin}
        url = f"https://127.0.0.1:{self.port}"
        return httpx.Client(base_url=url, headers=headers, transport=transport, timeout=60)

    def socket(self, browser, table):
        return connect(
            f"wss://127.0.0.1:{self.port}/api/tables/{table}/socket?protocol=2",
            ssl=self.trust,
            origin=self.origin,
            additional_headers={"Cookie": f"doorcard={browser.cookies['doorcard']}"},
            proxy=None,
        )


@pytest.fixture
def hosted(postgres, tmp_path):
    with ExitStack() as stack:
        yield HostedRoom(tmp_path, postgres.new_database(), stack)


def test_a_seat_is_taken_over_tls_and_kept_through_a_restart_of_each_server(hosted):
    ann = hosted.browser()
    created = ann.post("/api/tables", json={"password": hosted.password})
    cookies = created.headers.get_list("set-cookie")
    assert [all(f in each for f in ("Secure", "HttpOnly")) for each in cookies] == [True, True]
    table = created.json()["id"]
    assert ann.get(f"/api/tables/{table}/invitation").json()["url"] == f"{hosted.origin}/t/{table}"
    assert ann.get("/metrics").status_code == 404
    with hosted.socket(ann, table) as socket:
        socket.send(json.dumps({"id": "1", "command": {"type": "sit", "name": "Ann"}}))
        eventually(lambda: json.loads(socket.recv(60))["type"] == "reply")
    first, second = hosted.servers
    first.kill()
    with hosted.socket(ann, table) as socket:
        first.start()
        second.process.terminate()
        with pytest.raises(ConnectionClosed, match="1012"):
            eventually(lambda: not socket.recv(60))
    eventually(lambda: ann.get("/readyz").status_code == 200)
    with hosted.socket(ann, table) as socket:
        assert json.loads(socket.recv(60))["players"][0]["name"] == "Ann"


def test_each_visitor_has_their_own_rate_limit_and_cannot_name_another_address(hosted):
    eager, other = hosted.browser("127.0.0.3"), hosted.browser("127.0.0.4")
    for number in range(40 * limits.REQUEST_BURST):
        disguise = {"X-Forwarded-For": f"10.0.{number // 256}.{number % 256}"}
        if eager.get("/api/nothing", headers=disguise).status_code == 429:
            break
    else:
        pytest.fail("never limited")
    assert {other.get("/api/tables").status_code for _ in range(50)} == {200}


def test_pages_are_served_while_one_server_is_frozen(hosted):
    hosted.servers[0].process.send_signal(signal.SIGSTOP)
    assert [hosted.browser().get("/").status_code for _ in range(3)] == [200] * 3


def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / "doorcard@7577.service"
    unit.write_text(UNIT.replace("/opt/doorcard/bin", str(Path(sys.executable).parent)))
    verify = [program("systemd-analyze"), "verify", unit]
    checked = subprocess.run(verify, capture_output=True, text=True)
    assert (checked.returncode, unit.name in checked.stderr) == (0, False), checked.stderr
