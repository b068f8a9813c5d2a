"""The quick tunnel, against a stand-in for cloudflared."""

import asyncio
import os
import platform
import shutil
from contextlib import closing

import pytest
from fastapi import FastAPI

from doorcard.server import limits
from doorcard.server.addresses import Addresses
from doorcard.server.tunnel import lifecycle
from doorcard.server.tunnel.cloudflared import Progress
from doorcard.server.tunnel.install import install_command
from doorcard.store import Database, Log
from tests.server.tunnelling import REGISTERED, Cloudflared, FarVisitor
from tests.server.visiting import Visitor
from tests.serving import eventually
from tests.staging import run


class Owner(Visitor):
    def __init__(self, server):
        super().__init__(server.url)
        self.secret = server.launch_url.partition("=")[2]
        self.http.post("/api/owner", json={"token": self.secret})
        self.table = self.new_table(seats=3)

    @property
    def invitation(self):
        return self.http.get(f"/api/tables/{self.table}/invitation").json()

    def set_tunnel(self, wanted):
        return self.http.post("/api/tunnel", json={"open": wanted})

    def await_tunnel(self, status):
        eventually(lambda: self.invitation["tunnel"]["status"] == status)
        return self.invitation["tunnel"]

    def open_tunnel(self):
        self.set_tunnel(True)
        self.await_tunnel("open")


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tunnel")
    cloudflared = Cloudflared(folder).install(REGISTERED)
    with cloudflared.server(folder / "room.sqlite") as server:
        owner = Owner(server)
        owner.open_tunnel()
        yield server, cloudflared, owner


def test_a_tunnel_from_installing_it_to_the_rooms_death(tmp_path):
    cloudflared = Cloudflared(tmp_path)
    with cloudflared.server(tmp_path / "room.sqlite", TUNNEL_HELLO_WORLD="true") as server:
        owner = Owner(server)
        assert "cloudflared" in owner.await_tunnel("missing")["install"]
        assert "not installed" in owner.set_tunnel(True).json()["detail"]
        cloudflared.install()
        owner.await_tunnel("off")
        owner.set_tunnel(True), owner.set_tunnel(True)
        owner.await_tunnel("connecting")
        assert owner.invitation["reach"] == "computer"
        cloudflared.log(REGISTERED)
        owner.await_tunnel("open")
        [started] = cloudflared.runs
        assert owner.invitation["url"] == f"https://{started.name}/t/{owner.table}"
        assert {"--no-autoupdate", "--config", os.devnull} <= set(started.arguments)
        assert started.variables == []

        cloudflared.log("INF Retrying connection in up to 1s connIndex=0")
        owner.await_tunnel("reconnecting")
        cloudflared.log(REGISTERED)
        owner.await_tunnel("open")
        owner.set_tunnel(False)
        assert (owner.invitation["reach"], cloudflared.is_running()) == ("computer", False)

        owner.open_tunnel()
        owner.join(owner.table).send("sit", name="Ann")
        FarVisitor(cloudflared).join(owner.table).send("sit", name="Bob")
        owner.send("run", step="start")
        owner.until(lambda state: state["hand"])
        server.kill()
        eventually(lambda: not cloudflared.is_running())
        server.start()
        assert "Doorcard stopped" in owner.await_tunnel("failed")["cause"]
        state = owner.join(owner.table).state
        assert (state["status"], state["hand"]) == ("paused", None)

        owner.open_tunnel()
        FarVisitor(cloudflared).join(owner.table).send("sit", name="Cat")
        owner.send("run", step="start")
        server.process.terminate()
        assert (server.process.wait(), cloudflared.is_running()) == (0, False)
    with closing(Database.open(server.database)) as database:
        assert run(Log(database).load(owner.table)).status == "paused"


def test_nobody_is_the_owner_through_the_tunnel(room):
    server, cloudflared, owner = room
    guest = FarVisitor(cloudflared)
    local = {"Host": f"127.0.0.1:{server.port}", "CF-Connecting-IP": "127.0.0.1"}
    guest.http.headers.update(local | {"X-Forwarded-For": "127.0.0.1"})
    assert guest.http.post("/api/owner", json={"token": owner.secret}).status_code == 403
    options = {"token": owner.secret, "options": {"trust_guests": True}}
    assert guest.http.post("/api/options", json=options).status_code == 404
    assert guest.http.get("/metrics").status_code == 404
    guest.http.cookies = {"doorcard": owner.http.cookies["doorcard"]}
    for path in ("tunnel", "network", "guests", "tables"):
        asked = {"open": False, "trusted": True}
        assert guest.http.post(f"/api/{path}", json=asked).status_code == 403
    seen = guest.http.get(f"/api/tables/{owner.table}/invitation").json()
    assert (seen["tunnel"], seen["trusts_guests"], seen["can_change_reach"]) == (None, None, False)


def test_only_the_tunnel_answers_to_its_name_and_its_cookie_is_secure(room):
    _, cloudflared, owner = room
    guest = FarVisitor(cloudflared)
    assert "Secure" in guest.http.get("/", headers={"X-Test-Scheme": "https"}).headers["set-cookie"]
    assert guest.http.get("/", headers={"Host": "other.trycloudflare.com"}).status_code == 400
    assert owner.http.get("/", headers={"Host": guest.run.name}).status_code == 400


def test_each_visitor_has_a_rate_limit_of_their_own_whatever_they_claim(room):
    _, cloudflared, owner = room
    noisy, quiet = FarVisitor(cloudflared, 7), FarVisitor(cloudflared, 8)

    def claiming(number):
        claim = dict.fromkeys(("X-Forwarded-For", "X-Real-IP"), f"198.51.100.{number % 250}")
        return noisy.http.get("/api/nothing", headers=claim).status_code

    assert 429 in map(claiming, range(50 * limits.REQUEST_BURST))
    # More at once than a shared limit would have regained.
    assert {each.http.get("/api/nothing").status_code for each in (quiet, owner) * 10} == {404}


def test_only_the_owner_opens_tables_or_uploads_unless_they_allow_it(room):
    server, cloudflared, owner = room

    def attempts(visitor):
        posts = [visitor.http.post(f"/api/{path}", json={}) for path in ("tables", "play-now")]
        return [*posts, visitor.http.post("/api/upload?name=empty.txt", content=b"")]

    for guest in (FarVisitor(cloudflared), Visitor(server.url)):
        refusals = attempts(guest)
        assert {refusal.status_code for refusal in refusals} == {403}
        assert refusals[-1].json()["detail"].startswith("Only this room's owner can upload")
    assert 403 not in [answer.status_code for answer in attempts(owner)]
    owner.http.post("/api/guests", json={"trusted": True})
    assert 403 not in [answer.status_code for answer in attempts(FarVisitor(cloudflared))]
    owner.http.post("/api/guests", json={"trusted": False})


def test_after_a_lost_tunnel_the_hand_is_called_off_and_friends_get_their_seats_back(room):
    _, cloudflared, owner = room
    # Bob is the host, and the owner only watches, so nobody at the table keeps their cookie.
    owner.http.post("/api/guests", json={"trusted": True})
    friends = [FarVisitor(cloudflared) for _ in range(2)]
    table = friends[0].new_table(seats=2)
    owner.http.post("/api/guests", json={"trusted": False})
    for friend, name in zip(friends, ("Bob", "Cat"), strict=True):
        friend.join(table).send("sit", name=name)
    ledger = owner.join(table).state["players"]
    friends[0].send("lock", locked=True), friends[0].send("run", step="start")
    owner.until(lambda state: state["hand"])

    cloudflared.log("INF Retrying connection in up to 1s connIndex=0")
    assert owner.until(lambda state: state["status"] == "paused").state["hand"]
    cloudflared.crash()
    assert owner.await_tunnel("failed")["cause"] == "cloudflared has stopped."
    owner.until(lambda state: not state["hand"])
    cloudflared.install(REGISTERED)
    owner.open_tunnel()
    back = [FarVisitor(cloudflared).join(table) for _ in friends]
    for new, old in zip(back, friends, strict=True):
        assert new.send("claim_seat", player=old.state["you"]) is None
    assert back[1].send("answer_claim", claimant=back[1].state["you"], granted=True)
    for claim in owner.until(lambda state: len(state["claims"]) == 2).state["claims"]:
        assert owner.send("answer_claim", claimant=claim["claimant"], granted=True) is None
    now = owner.until(lambda state: not state["claims"]).state["players"]
    assert [{**player, "id": ""} for player in now] == [{**player, "id": ""} for player in ledger]
    assert back[0].send("run", step="start") is None
    for seat, new in enumerate(back):
        hand = new.until(lambda state: state["hand"]).state["hand"]
        assert (hand["number"], hand["your_seat"]) == (2, seat)


def test_a_hosted_room_lets_in_those_with_its_password(tmp_path):
    options = ("--public-url", "https://cards.test", "--password", "aces")
    with Cloudflared(tmp_path).server(tmp_path / "room.sqlite", *options) as server:
        member = Visitor(server.url)
        assert member.http.post("/api/upload?name=a.txt", content=b"").status_code == 401
        assert member.http.post("/api/password", json={"password": "kings"}).status_code == 401
        assert member.http.post("/api/password", json={"password": "aces"}).status_code == 204
        assert member.http.post("/api/tables", json={}).status_code == 200


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        (None, "did not answer"),
        (
            'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": dial tcp',
            "Is this computer online?",
        ),
    ],
)
def test_a_tunnel_that_does_not_open_says_why(tmp_path, monkeypatch, failure, cause):
    cloudflared = Cloudflared(tmp_path).install()
    monkeypatch.setenv("PATH", str(cloudflared.folder))
    if failure:
        (cloudflared.folder / "failure").write_text(failure)
    else:
        monkeypatch.setattr(lifecycle, "SECONDS_TO_OPEN", 0.1)

    async def outcome():
        tunnel = lifecycle.Tunnel(Addresses(), FastAPI, lambda _: asyncio.sleep(0))
        await tunnel.start()
        async with asyncio.timeout(60):
            while (state := tunnel.state).status != "failed":
                await asyncio.sleep(0.02)
        return state.cause

    assert cause in run(outcome())


ADDRESS = "INF |  https://a-b.trycloudflare.com  |"
GONE = 'ERR Register tunnel error from server side error="Unauthorized: Tunnel not found"'
FAILED_REQUEST = 'ERR Request failed error="dial" dest=https://a-b.trycloudflare.com/t/secret'


@pytest.mark.parametrize(
    ("log", "status", "cause"),
    [
        (['ERR Error unmarshaling QuickTunnel status_code="429 Too Many"'], "requesting", "Wait"),
        ([ADDRESS, 'ERR Unable to connect error="dial tcp 1.2.3.4:7844"'], "connecting", "7844,"),
        ([ADDRESS, "INF Connection 1-a registered connIndex=0"], "open", "none"),
        ([ADDRESS, GONE, REGISTERED, FAILED_REQUEST], "open", "none"),
        ([ADDRESS, REGISTERED, "INF Lost connection with the edge", GONE], "failed", "withdrawn"),
    ],
)
def test_what_the_log_means(log, status, cause):
    progress = Progress()
    for line in log:
        progress.read(f"2026-01-02T20:00:00Z {line}\n")
    assert (progress.status, cause in progress.cause("none")) == (status, True)


@pytest.mark.parametrize(
    ("system", "machine", "has", "command"),
    [
        ("Darwin", "arm64", "", "brew install cloudflared"),
        ("Windows", "AMD64", "", "winget install --id Cloudflare.cloudflared"),
        ("Linux", "x86_64", "apt-get", ".deb && sudo dpkg -i cloudflared.deb"),
        ("Linux", "aarch64", "dnf", "cloudflared-linux-aarch64.rpm"),
        ("Linux", "x86_64", "pacman", "pacman -S cloudflared"),
        ("Linux", "armv7l", "apt-get", "linux-armhf && sudo chmod +x /usr/local/bin/cloudflared"),
    ],
)
def test_the_install_command_suits_the_system(monkeypatch, system, machine, has, command):
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "machine", lambda: machine)
    monkeypatch.setattr(shutil, "which", lambda program: program == has)
    assert install_command().endswith(command)
