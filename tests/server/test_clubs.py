"""Who gets into a club and its games, on a real server."""

import re
import sqlite3
import time
from contextlib import closing
from itertools import count
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner
from websockets.exceptions import ConnectionClosed

from doorcard.cli.main import app
from doorcard.protocol.messages import REFUSED
from doorcard.server import limits
from doorcard.server.app import create_app
from doorcard.store import Database
from doorcard.store.clubs.games import add_game
from doorcard.store.visitors import first_visitor
from doorcard.table import commands
from tests.server.entering import Entrant
from tests.server.test_tunnel import Owner
from tests.server.tunnelling import REGISTERED, Cloudflared, FarVisitor
from tests.staging import Stage
from tests.store.test_club_results import LOW, WEEK, win

ADDRESSES = count(1)
NEW_CLUB = {"name": "Thursday <b>Stud</b>", "your_name": "Ann"}


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clubs")
    cloudflared = Cloudflared(folder).install(REGISTERED)
    with cloudflared.server(folder / "room.sqlite") as server:
        server.cloudflared = cloudflared
        yield server


class Person(Entrant):
    """Each has an address of their own, as a proxy on this machine would say, and so a rate too."""

    def __init__(self, url):
        super().__init__(url)
        self.http.headers["X-Forwarded-For"] = f"127.1.0.{next(ADDRESSES)}"

    def post(self, path, **body):
        return self.http.post(f"/api{path}", json=body)

    def get(self, path):
        return self.http.get(f"/api{path}")


class Club:
    def __init__(self, room, owner=None):
        self.url, self.ann = room.url, owner or Person(room.url)
        self.id = self.ann.http.post("/api/clubs", json=NEW_CLUB).json()["id"]
        self.api = f"/clubs/{self.id}"

    def look(self, person=None):
        return (person or self.ann).http.get(f"/api{self.api}").json()

    def asking(self, name, person=None):
        person = person or Person(self.url)
        assert person.post(f"/join/{self.id}", name=name).json() == {"status": "waiting"}
        return person, f"{self.api}/requests/{self.look()['requests'][-1]['id']}"

    def member(self, name, person=None, **answer):
        person, request = self.asking(name, person)
        assert self.ann.post(request, admit=True, **answer).status_code == 204
        person.id = self.look(person)["you"]["id"]
        return person

    def manage(self, person, what, by=None, **body):
        return (by or self.ann).post(f"{self.api}/members/{person.id}/{what}", **body)

    def table(self):
        return self.ann.post("/tables", club=self.id).json()["id"]

    def tournament(self, **settings):
        return self.ann.post("/tournaments", club=self.id, settings=settings).json()["id"]

    def private_link(self, person):
        return person.http.post(f"/api{self.api}/private-link").json()["url"]


@pytest.fixture
def club(room):
    return Club(room)


def routes_of_clubs_and_games():
    paths = create_app(SimpleNamespace(addresses=None)).openapi()["paths"]
    return [
        (method, path)
        for path, methods in paths.items()
        for method in methods
        if re.search("{(club|table|tournament)_id}", path)
    ]


def refusal_of(socket):
    with pytest.raises(ConnectionClosed) as closed:
        list(iter(lambda: socket.recv(timeout=60), None))
    assert closed.value.rcvd.code == REFUSED
    return closed.value.rcvd.reason


def deal(table, ann, bob):
    for person, name in ((ann, "Ann"), (bob, "Bob")):
        assert person.join(table).send("sit", name=name) is None
    ann.send("run", step="start")
    return bob.until(lambda state: state["hand"])


def own_cards(person):
    return [seat["cards"] for seat in person.until(lambda s: s["hand"]).state["hand"]["seats"]]


def test_an_outsider_gets_nothing_from_any_address_of_a_club_or_its_games(room, club):
    table, tournament = club.table(), club.tournament()
    club.ann.tournament = tournament
    club.ann.ask("register", name="Ann"), club.ann.ask("add_bots"), club.ann.ask("start")
    its_table = club.ann.look()["your_table"]
    waiting, _ = club.asking("Eve")
    paths = routes_of_clubs_and_games()
    assert len(paths) > 25
    for method, path in paths:
        for some_table in (table, its_table) if "{table_id}" in path else (table,):
            ids = {"club_id": club.id, "table_id": some_table, "tournament_id": tournament}
            address = re.sub(r"{(\w+)}", lambda found, ids=ids: ids.get(found[1], "1"), path)
            answer = waiting.http.request(method, address)
            assert answer.status_code == 403, path
            assert not re.search("Thursday|Ann", answer.text)
    for some_table in (table, its_table):
        assert "only its members" in refusal_of(waiting.socket_to(some_table))
    with pytest.raises(ConnectionClosed, match="only its members"):
        waiting.attend(tournament)
    for any_id in (club.id, table, tournament, its_table):
        assert waiting.get(f"/join/{any_id}").json() == {"status": "waiting"}
    assert waiting.get(f"/join/{waiting.new_table()}").status_code == 404
    assert waiting.get("/clubs").json() == []
    assert waiting.post("/tables", club=club.id).status_code == 403
    assert waiting.get("/clubs/no-such-club").status_code == 404
    page = club.ann.http.get(f"/t/{its_table}").text
    assert 'data-name="Ann"' in page
    assert "Thursday &lt;b&gt;Stud" in page


def test_a_removed_member_is_cut_off_at_once_and_gives_up_their_places(club):
    bob, table = club.member("Bob"), club.table()
    club.manage(bob, "role", role="co-host")
    tournament = bob.post("/tournaments", club=club.id).json()["id"]
    assert bob.join(table).send("sit", name="Bob") is None
    assert bob.attend(tournament).ask("register", name="Bob") is None
    link = club.private_link(bob)
    assert [len(bob.get(path).json()) for path in ("/tables", "/tournaments")] == [1, 1]
    club.manage(bob, "remove")
    assert "no longer a member" in refusal_of(bob.socket)
    assert "no longer a member" in refusal_of(bob.lobby)
    assert [bob.get(path).json() for path in ("/tables", "/tournaments", "/clubs")] == [[]] * 3
    now = club.look()
    assert (now["tables"][0]["names"], now["tournaments"][0]["entrants"]) == ([], 0)
    assert club.ann.attend(tournament).ask("call_off") is None
    phone = Person(club.url)
    phone.post("/private-link", code=link)
    assert phone.get(club.api).status_code == 403
    cat, (_, request) = club.member("Cat"), club.asking("Bobby", bob)
    club.manage(cat, "role", role="co-host")
    assert "only the owner" in cat.post(request, admit=True).text
    # Letting a new browser in as Bob does not let the old ones back.
    club.member("Bob", member=bob.id)
    assert bob.get(club.api).status_code == 403


def test_a_removal_that_another_server_stored_closes_the_socket_here_too(room, club):
    bob = club.member("Bob").join(club.table())
    with closing(sqlite3.connect(room.database, timeout=60)) as db, db:
        db.execute("UPDATE club_visitors SET is_admitted = 0 WHERE member = ?", [bob.id])
    assert "no longer a member" in refusal_of(bob.socket)


def test_each_role_can_do_only_its_own_part(club):
    bob, cat, table = club.member("Bob"), club.member("Cat"), club.table()
    ann_id, (_, request) = club.look()["you"]["id"], club.asking("Eve")
    assert club.look(bob)["requests"] == []
    hosts_part = {
        "/tables": {"club": club.id},
        "/tournaments": {"club": club.id},
        f"/tables/{table}/again": {},
        request: {"admit": False},
    }
    owners_part = {
        f"{club.api}/name": {"name": "Friday"},
        f"{club.api}/seasons": {"name": "Spring"},
        f"{club.api}/seasons/1/name": {"name": "Winter"},
        f"{club.api}/members/{cat.id}/name": {"name": "Kate"},
        f"{club.api}/members/{cat.id}/role": {"role": "co-host"},
        f"{club.api}/members/{cat.id}/remove": {},
        f"{club.api}/members/{cat.id}/merge": {"into": bob.id},
    }

    def allowed(person, part):
        return {person.post(path, **body).is_success for path, body in part.items()}

    assert allowed(bob, hosts_part | owners_part) == {False}
    club.manage(bob, "role", role="co-host")
    assert "Only the club's owner" in bob.post(request, admit=True, member=ann_id).json()["detail"]
    assert (allowed(bob, hosts_part), allowed(bob, owners_part)) == ({True}, {False})
    assert allowed(club.ann, owners_part) == {True}
    now = club.look()
    assert (now["name"], len(now["tables"]), len(now["tournaments"])) == ("Friday", 3, 1)
    assert now["last_tournament"] == now["tournaments"][0]["id"]
    assert [season["name"] for season in now["seasons"]] == ["Winter", "Spring"]
    assert "needs its owner" in club.ann.post(f"{club.api}/members/{ann_id}/remove").text
    club.manage(bob, "role", role="owner")
    roles = [(each["name"], each["role"]) for each in club.look()["members"]]
    assert roles == [("Bob", "owner"), ("Ann", "co-host")]


def test_an_owner_cannot_reach_a_member_of_another_club(room, club):
    stranger = Club(room).member("Bob")
    for what, body in (("remove", {}), ("merge", {"into": club.look()["you"]["id"]})):
        assert "no such member" in club.manage(stranger, what, **body).text


def test_neither_merging_nor_being_let_in_as_a_member_shows_their_cards(club):
    bob, table = club.member("Bob"), club.table()
    bobs_view = own_cards(deal(table, club.ann, bob))
    spectators_view = own_cards(club.member("Cat").join(table))
    second_browser = club.member("Bob", member=bob.id)
    assert second_browser.id == bob.id
    assert own_cards(second_browser.join(table)) == spectators_view != bobs_view
    phone = Person(club.url)
    phone.post("/private-link", code=club.private_link(second_browser))
    assert own_cards(phone.join(table)) == spectators_view
    anns_view = own_cards(club.ann)
    club.manage(bob, "merge", into=club.look()["you"]["id"])
    assert own_cards(club.ann.join(table)) == anns_view
    assert own_cards(bob.join(table)) == bobs_view


def test_a_private_link_works_however_it_is_pasted_until_it_is_replaced(room, club):
    bob, table = club.member("Bob"), club.table()
    link = club.private_link(bob)
    address, code = re.fullmatch(r"(.*)#(.*)/.*", link).groups()
    preview = Person(club.url)
    assert "Thursday" not in preview.http.get(address).text
    assert preview.get(club.api).status_code == 403
    with closing(sqlite3.connect(room.database)) as db:
        assert code not in "".join(db.iterdump())
    old_address = link.replace(room.url, "https://last-weeks-words.trycloudflare.com")
    for pasted in (old_address, f" {code} ", f"Mine: {link} ok", f"{code[:20]}\n{code[20:]}"):
        phone = Person(club.url)
        assert phone.post("/private-link", code=pasted).status_code == 204
        assert club.look(phone)["you"]["name"] == "Bob"
    assert "not a whole" in preview.post("/private-link", code=f"{room.url}/club/{club.id}").text
    assert phone.join(table).state["you"] == bob.join(table).state["you"]

    tablet, handover = Person(club.url), phone.post("/handover").json()["url"]
    tablet.post("/handover/finish", token=re.search("#(.*)/", handover)[1])
    tablet.join(bob.new_table())
    new_link = club.private_link(bob)
    assert all("signed out" in refusal_of(each.socket) for each in (phone, tablet))
    assert [each.get(club.api).status_code for each in (phone, tablet, bob)] == [403, 403, 200]
    assert phone.post("/private-link", code=link).status_code == 410
    assert phone.post("/private-link", code=new_link).status_code == 204


def test_names_are_checked_and_asking_is_limited(club):
    assert club.look(club.member("ann"))["you"]["name"] == "ann 2"
    eve = Person(club.url)
    assert "1 to 20" in eve.post(f"/join/{club.id}", name=" \u202e ").text
    assert "1 to 40" in eve.post("/clubs", name="x" * 41, your_name="Eve").text
    assert "already a season" in club.ann.post(f"{club.api}/seasons", name="season 1").text
    tries = [eve.post(f"/join/{club.id}", name="Eve") for _ in range(2 * limits.JOINING_BURST)]
    assert (tries[0].status_code, 429 in {each.status_code for each in tries}) == (200, True)
    assert [request["name"] for request in club.look()["requests"]] == ["Eve"]


def test_a_tournaments_points_go_to_members_and_not_to_bots(club):
    ann = club.ann
    levels = [
        {"stakes": {"ante": 100, "bring_in": 100, "small_bet": 200, "big_bet": 400}, "minutes": 5}
    ]
    ann.attend(club.tournament(name="Cup", chips=100, levels=levels, prize_shares=[50, 30, 20]))
    ann.ask("register", name="Ann"), ann.ask("add_bots", bot="novice", count=2), ann.ask("start")
    ann.play_out()
    own = ann.standings["entrants"][0]
    results = ann.get(f"{club.api}/results").json()
    [board], [played] = results["leaderboards"], results["nights"]
    assert board["title"] == "Tournament points"
    assert [(each["name"], each["total"]["value"]) for each in board["standings"]] == [
        ("Ann", own["prize"])
    ]
    assert (played["name"], played["size"], played["lines"][0]["place"]) == ("Cup", 3, own["place"])
    assert club.look()["tournaments"] == []


def test_each_night_of_a_table_has_its_own_summary_and_chip_value_and_a_merge_shares_no_study(
    room, club
):
    bob = club.member("Bob")
    ann_id, bob_id = (first_visitor(each.http.cookies["doorcard"]) for each in (club.ann, bob))
    stage = Stage(ann_id, now=time.time() - WEEK, stakes=LOW, chips=100)
    stage.do(ann_id, commands.Rename("Ann")).do(bob_id, commands.Sit("Bob"))
    win(win(stage, ann_id), ann_id).now += WEEK
    win(stage.do(bob_id, commands.BuyIn()), bob_id)
    stage.do("phone", commands.ClaimSeat(bob_id)).host(commands.AnswerClaim("phone", True))
    win(win(stage, "phone"), "phone").host(commands.Run("end")).save(room.database, "weekly")
    with closing(Database.open(room.database)) as database:
        database.transact(lambda db: add_game(db, club.id, "weekly", "table"))

    def night(first_hand):
        found = bob.get(f"/tables/weekly/summary?first_hand={first_hand}").json()
        lines = [(x["name"], x["bought"], x["result"]) for x in found["ledger"]["lines"]]
        return found["after_hands"], lines, found["has_chip_value"]

    nights = bob.get("/tables/weekly/nights").json()
    assert ([each["first_hand"] for each in nights["nights"]], nights["can_edit"]) == (
        [1, 3],
        False,
    )
    edit = f"{club.api}/nights/weekly/3"
    assert bob.post(edit, chip_value="9").status_code == 403
    assert "is a number" in club.ann.post(edit, chip_value="lots").text
    assert club.ann.post(f"{club.api}/nights/weekly/2", chip_value="9").status_code == 404
    assert club.ann.post(f"{Club(room, club.ann).api}/nights/weekly/3").status_code == 404
    assert club.ann.post(edit, chip_value="0,5", currency="$").status_code == 204
    assert night(1) == ([0, 1, 2], [("Ann", 100, 6), ("Bob", 100, -6)], False)
    assert night(3) == ([0, 1, 2, 3], [("Bob", 100, 9), ("Ann", 106, -9)], True)
    assert '"Ann","Bob",4.50' in bob.get("/tables/weekly/ledger/payments.csv?first_hand=3").text
    assert "all 2 nights" in bob.get("/tables/weekly/ledger").json()["notes"][-1]
    board = bob.get(f"{club.api}/results").json()["leaderboards"][0]
    assert [each["total"]["text"] for each in board["standings"]] == ["+$4.50", "−$4.50"]

    def study():
        return [bob.get(path).json() for path in ("/tables/weekly/hands", "/stats", "/opponents")]

    before = study()
    assert club.manage(bob, "merge", into=club.look()["you"]["id"]).status_code == 204
    assert study() == before
    assert club.ann.get("/stats").json() != before[1]


def test_a_deleted_clubs_games_end_and_stay_closed(room, club):
    bob, table, tournament = club.member("Bob"), club.table(), club.tournament()
    assert bob.join(table).send("sit", name="Bob") is None
    assert bob.post(f"{club.api}/delete", name=NEW_CLUB["name"]).status_code == 403
    assert "nothing was deleted" in club.ann.post(f"{club.api}/delete", name="Friday").text
    assert club.ann.post(f"{club.api}/delete", name=NEW_CLUB["name"]).status_code == 204
    assert "no longer a member" in refusal_of(bob.socket)
    assert "only its members" in refusal_of(bob.socket_to(table))
    for path in (club.api, f"/tables/{table}/summary", f"/tournaments/{tournament}"):
        assert "has deleted" in club.ann.get(path).json()["detail"]
    assert bob.post(f"/join/{club.id}", name="Bob").status_code == 404
    assert [club.ann.get(path).json() for path in ("/tables", "/tournaments", "/clubs")] == [[]] * 3
    last = "SELECT kind || body FROM events WHERE table_id = ? ORDER BY sequence DESC"
    with closing(sqlite3.connect(room.database)) as db:
        assert "ended" in db.execute(last, [table]).fetchone()[0]
        assert "CalledOff" in db.execute(last, [tournament]).fetchone()[0]


def test_whoever_has_the_rooms_database_can_let_a_lost_owner_back_in(room, club):
    def let_in(name, link=f"https://old.example/club/{club.id}?season=1"):
        return CliRunner().invoke(app, ["club-owner", link, name, "--database", str(room.database)])

    (ann, _), _, _ = club.asking("Ann 4711"), club.asking("Ann"), club.asking("Ann")
    assert "2 people are asking" in str(let_in("Ann").exception)
    assert "no club at that link" in str(let_in("Ann 4711", room.url).exception)
    assert let_in("Ann 4711").exit_code == 0
    assert club.look(ann)["you"] == club.look()["you"]


def test_a_private_link_and_a_role_carry_none_of_the_room_owners_powers(room):
    owner = Owner(room)
    club = Club(room, owner)
    owner.open_tunnel()
    try:
        link = club.private_link(owner)
        far, near = FarVisitor(room.cloudflared), Person(room.url)
        for device in (far, near):
            device.http.post("/api/private-link", json={"code": link})
            device.http.cookies = {"doorcard": list(device.http.cookies.jar)[-1].value}
            assert club.look(device)["you"]["role"] == "owner"
            assert device.http.post("/api/tunnel", json={"open": False}).status_code == 403
            assert device.http.post("/api/tables", json={"club": club.id}).status_code == 403
            assert "start clubs" in device.http.post("/api/clubs", json=NEW_CLUB).text
        tablet, handover = Person(room.url), near.post("/handover").json()["url"]
        tablet.post("/handover/finish", token=re.search("#(.*)/", handover)[1])
        assert tablet.get("/tunnel").json() is None
        tablet.post("/owner", token=owner.secret)
        assert tablet.get("/tunnel").json()["status"] == "open"
    finally:
        owner.set_tunnel(False)
