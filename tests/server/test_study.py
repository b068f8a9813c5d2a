"""Hands belong to whoever played or brought them."""

import time

import pytest

from doorcard.table import commands
from tests.cli.running import doorcard
from tests.history.test_sites import STARS
from tests.room.auditor import cards_in
from tests.server.visiting import Visitor
from tests.serving import Server
from tests.staging import Stage, new_visitor


@pytest.fixture
def room(place, tmp_path):
    """Ann has won the first hand uncalled, and is to act in the second."""
    (token, ann), (_, bob) = new_visitor(place), new_visitor(place)
    stage = Stage(ann, bob, now=time.time()).deal("As Ah 2c Ks Kh 8c").play("complete 5, fold")
    stage.deal("Qs Qh 3c Js Jh 9c").host(commands.Run("pause")).save(place, "secret-table")
    with Server(place, output=tmp_path / "server.log") as server:
        visitor = Visitor(server.url)
        visitor.http.cookies.clear()
        visitor.http.cookies.set("doorcard", token)
        yield server, visitor.http


def test_links_and_exports_show_only_what_the_seat_saw_of_finished_hands(room):
    server, ann = room
    own = ann.get("/t/secret-table/hands/1").headers["location"]
    assert ann.get("/t/secret-table/hands/2").status_code == 404
    stranger = Visitor(server.url).http
    assert stranger.get(f"/api{own}").status_code == 404
    shared = ann.post(f"/api{own}/share").json()["url"].removeprefix(server.url)
    answers = [stranger.get(f"/api{shared}{part}") for part in ("", "/export?form=phh")]
    answers += [ann.get("/api/tables/secret-table/export?form=phh")]
    for answer in answers:
        assert cards_in(answer.text.replace("?", " ").replace('"', " ")) == {"As", "Ah", "2c", "8c"}
        assert "secret-table" not in answer.text + shared
    watched = stranger.get("/api/tables/secret-table/export?form=text").text
    assert ("[2c]" in watched, "As" in watched, "{Doorcard: home rules" in watched) == (
        True,
        False,
        True,
    )


def test_there_is_no_hint_against_another_person(room):
    assert "no other person" in room[1].get("/api/tables/secret-table/hint").json()["detail"]


def test_a_hand_is_stored_once_and_only_for_its_owner(room):
    server, ann = room
    own = ann.get("/api/tables/secret-table/export?form=text").text
    report = ann.post("/api/upload?name=a.txt", content=(own + STARS + STARS).encode()).json()
    assert (report["added"], report["already_here"]) == (1, 2)
    assert ann.get("/api/stats").json()["units"] == ["EUR", "chips"]
    assert Visitor(server.url).http.get("/api/stats").json()["latest"] == []
    assert ann.post("/api/upload?name=a.txt", content=b"x" * 8_000_001).status_code == 413


@pytest.mark.parametrize("place", ["sqlite"], indirect=True)
def test_terminal_hands_are_the_owners_alone(room):
    server, ann = room
    doorcard("play", "--hands", 2, "--seed", 2, keys="c\n" * 200)
    assert ann.get("/api/stats").json()["hands"] == 1
    ann.post("/api/owner", json={"token": server.launch_url.partition("=")[2]})
    assert ann.get("/api/stats").json()["hands"] == 3
    assert Visitor(server.url).http.get("/api/stats").json()["hands"] == 0
