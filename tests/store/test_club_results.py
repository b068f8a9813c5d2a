"""A club's leaderboards, worked out from the logs of staged tables."""

import asyncio
import json
from contextlib import closing
from dataclasses import replace
from functools import partial

import pytest
from sqlalchemy import insert, update

from doorcard import Stakes, tournament
from doorcard.protocol.clubs import NightTerms
from doorcard.protocol.tokens import new_token
from doorcard.room.clubs.open_games import open_games
from doorcard.room.clubs.results import nights_of, results_of
from doorcard.room.night.ledger import ledger_of
from doorcard.store import Database, Log
from doorcard.store.appending import rows_of
from doorcard.store.clubs import founding, games, members
from doorcard.store.copying import copy_room
from doorcard.store.schema import events, tables
from doorcard.table import commands
from doorcard.tournament import events as t
from tests.staging import Stage, run

WEEK = 7 * 86_400
LOW, HIGH = Stakes(1, 2, 5, 10), Stakes(10, 20, 50, 100)
WINNER, LOSER, THIRD = "As Ad Ac", "7h 4d 2c", "8h 5d Kc"


class Club:
    def __init__(self, database):
        self.database, self.stages = database, {}
        self.id = database.transact(lambda db: founding.create_club(db, "ann", "Club", "Ann", 0))
        for visitor in ("bob", "cat", "phone"):
            self.do(members.add_member, visitor, visitor.capitalize())
        self.members = self.do(members.member_by_visitor)

    def do(self, work, *args):
        return self.database.transact(lambda db: work(db, self.id, *args))

    def table(self, *people, **settings):
        name = f"table-{len(self.stages)}"
        self.stages[name] = Stage(*people, **{"stakes": LOW, "chips": 5000} | settings)
        self.do(games.add_game, name, "table")
        return self.stages[name]

    def results(self, season=None):
        async def save_and_count():
            for name, stage in self.stages.items():
                while stage.history:
                    new, after, at = stage.history.pop(0)
                    if new:
                        await Log(self.database).append(name, new, after, at)
            return await results_of(self.database, self.id, season, asyncio.to_thread)

        return json.loads(run(save_and_count()))

    def boards(self, season=None):
        return {
            board["title"]: {each["name"]: each["total"]["text"] for each in board["standings"]}
            for board in self.results(season)["leaderboards"]
        }


@pytest.fixture
def club(tmp_path):
    with closing(Database.open(tmp_path / "room.sqlite")) as database:
        yield Club(database)


def win(stage, winner):
    """A hand in which everyone else loses an ante and the bring-in: 0.3 of a big bet."""
    others = [LOSER, THIRD]
    stage.deal(" ".join(WINNER if p.id == winner else others.pop(0) for p in stage.table.ready))
    stage.call_to(4)
    while stage.table.to_act:
        is_winner = stage.table.to_act.id == winner
        stage.play(f"bet {stage.table.settings.stakes.small_bet}" if is_winner else "fold")
    return stage


def test_nights_are_added_up_only_in_the_same_unit_and_survive_a_copy(place, tmp_path):
    with closing(Database.open(place)) as database:
        club = Club(database)
        win(club.table("ann", "bob", chip_value="0.25", currency="$"), "ann")
        win(club.table("ann", "bob", stakes=HIGH, chip_value="0.01", currency="$"), "bob")
        win(club.table("ann", "cat", chip_value="2", currency="kr"), "cat")
        win(club.table("ann", "cat", chip_value="1", currency="Kr"), "cat")
        win(club.table("bob", "cat", stakes=HIGH), "bob")
        expected = {
            "Cash in $": {"Ann": "+$0.45", "Bob": "−$0.45"},
            "Cash in kr": {"Cat": "+9 kr", "Ann": "−9 kr"},
            "Cash in big bets": {"Bob": "+0.3", "Cat": "+0.3", "Ann": "−0.6"},
        }
        assert club.boards() == expected
        standings = club.results()["leaderboards"][-1]["standings"]
        rows = [(each["place"], each["played"], each["wins"]) for each in standings]
        assert rows == [(1, 3, 2), (1, 3, 2), (3, 4, 1)]
        assert len(club.do(open_games, "ann", 0).tables) == 5
    copy_room(place, tmp_path / "backup.sqlite")
    with closing(Database.open(tmp_path / "backup.sqlite")) as club.database:
        assert club.boards() == expected


def test_each_hand_counts_in_its_own_big_bets_and_a_late_chip_value_covers_the_night(club):
    stage = win(club.table("ann", "bob"), "ann")
    assert club.boards() == {"Cash in big bets": {"Ann": "+0.3", "Bob": "−0.3"}}
    stage.host(commands.Configure(replace(stage.table.settings, stakes=HIGH, chip_value="1")))
    win(stage, "bob")
    assert club.boards() == {
        "Cash in money": {"Bob": "+27", "Ann": "−27"},
        "Cash in big bets": {"Ann": "0.0", "Bob": "0.0"},
    }


def test_bots_and_programs_are_left_out_and_money_is_as_the_ledger_settles_it(club):
    stage = club.table("ann", "bob", chip_value="0.5", currency="$")
    win(stage.host(commands.AddBot("novice")), "ann")
    ledger = ledger_of(list(stage.table.players.values()), stage.table.settings)
    assert ledger.lines[0].money.text == "$1.50"
    win(club.table("bob").do("cat", commands.Sit("Program", bot=True)), "cat")
    assert club.boards() == {
        "Cash in $": {"Ann": "+$1.50", "Bob": "−$1.50"},
        "Cash in big bets": {"Ann": "+0.6", "Bob": "−0.6"},
    }


def test_a_table_that_nobody_ended_is_a_new_night_next_week_at_that_weeks_chip_value(club):
    stage = win(club.table("ann", "bob", chip_value="1", currency="$"), "ann")
    club.results()
    assert [len(club.do(open_games, "ann", now).tables) for now in (60, WEEK)] == [1, 0]
    stage.now = WEEK
    stage.host(commands.Configure(replace(stage.table.settings, chip_value="10")))
    win(stage, "bob")
    assert [night["started"] for night in club.results()["nights"]] == [WEEK, 0]
    assert club.boards()["Cash in $"] == {"Bob": "+$27", "Ann": "−$27"}


def test_the_later_of_an_edit_and_the_tables_settings_gives_a_chip_its_value(place):
    with closing(Database.open(place)) as database:
        club = Club(database)
        stage = win(club.table("ann", "bob"), "ann")

        def edit(at, **terms):
            edit = games.NightEdit(NightTerms(**terms), at)
            database.transact(lambda db: games.edit_night(db, "table-0", 1, edit))

        def configure(at, **settings):
            stage.now = at
            stage.host(commands.Configure(replace(stage.table.settings, **settings)))

        edit(10, chip_value="2", currency="$")
        configure(20, name="Renamed")
        assert club.boards()["Cash in $"]["Ann"] == "+$6"
        configure(30, chip_value="5", currency="$")
        assert club.boards()["Cash in $"]["Ann"] == "+$15"
        edit(40, is_counted=False)
        assert (club.boards(), club.do(games.last_change)) == ({}, 40)
        assert club.results()["nights"][0]["about"].endswith("not on the leaderboard")
        assert run(nights_of(database, "another club", "table-0", asyncio.to_thread)) == []
        club.do(founding.delete_club, "club")
        assert club.do(members.members_of) == club.results()["nights"][0]["lines"] == []


def test_a_new_season_starts_the_leaderboard_again_and_leaves_the_old_one(club):
    stage = win(club.table("ann", "bob"), "ann")
    club.do(founding.start_season, "Spring", 100)
    stage.now = 200
    win(win(stage, "bob"), "bob")
    totals = [club.boards(season)["Cash in big bets"]["Ann"] for season in (1, 2, None)]
    assert totals == ["+0.3", "−0.6", "−0.3"]


def test_a_seat_given_back_to_a_new_browser_counts_for_whoever_first_sat_there(club):
    stage = win(club.table("ann", "bob"), "bob")
    stage.do("phone", commands.ClaimSeat("bob")).host(commands.AnswerClaim("phone", True))
    win(stage, "phone")
    assert club.boards() == {"Cash in big bets": {"Bob": "+0.6", "Ann": "−0.6"}}


def test_merged_members_who_played_the_same_night_have_one_line_for_it(club):
    win(club.table("ann", "bob", "phone"), "bob")
    win(club.table("ann", "phone"), "phone")
    club.do(members.merge, club.members["phone"], club.members["bob"])
    found = club.results()
    bob, ann = found["leaderboards"][0]["standings"]
    assert (bob["name"], bob["played"], bob["total"]["text"]) == ("Bob", 2, "+0.6")
    assert ann["total"]["text"] == "−0.6"
    assert [[line["won"] for line in night["lines"]] for night in found["nights"]] == [[3, -3]] * 2


def test_a_removed_member_leaves_the_leaderboard_and_returns_with_their_results(club):
    win(club.table("ann", "bob"), "bob")
    club.do(members.remove, club.members["bob"])
    assert club.boards() == {"Cash in big bets": {"Ann": "−0.3"}}
    club.do(members.admit, "new browser", club.members["bob"])
    assert club.boards() == {"Cash in big bets": {"Bob": "+0.3", "Ann": "−0.3"}}


def test_tournaments_count_by_their_unit_and_an_entry_given_back_by_who_registered(club):
    for unit in ("points", "points", "chips"):
        places = [t.Place(1, "phone", 50), t.Place(2, "bot", 30), t.Place(3, "ann", 20)]
        log = [
            t.Opened("ann", tournament.Settings(prize_unit=unit), "seed"),
            *(t.Registered(player, player) for player in ("ann", "bob")),
            t.Registered("bot", "Deuce", "novice"),
            t.EntryGiven("bob", "phone"),
            t.Finished(tuple(places)),
        ]
        club.database.transact(partial(store_tournament, club=club.id, log=log))
    assert club.boards() == {
        "Tournament points": {"Bob": "100", "Ann": "40"},
        "Tournament chips": {"Bob": "50", "Ann": "20"},
    }
    club.do(members.merge, club.members["bob"], club.members["ann"])
    [ann] = club.results()["leaderboards"][0]["standings"]
    assert (ann["played"], ann["wins"], ann["total"]["text"]) == (2, 2, "140")


def store_tournament(db, club, log):
    name = new_token()
    db.execute(insert(tables).values(id=name, created_by="ann", created=0, updated=0, summary=""))
    db.execute(insert(events), rows_of(name, log, 0, 0, 0, None))
    games.add_game(db, club, name, "tournament")


def test_one_damaged_log_does_not_hide_the_other_nights(club):
    stage = club.table("ann", "bob")
    win(club.table("ann", "cat"), "cat")
    club.results()
    for new, after, at in win(stage, "ann").history:
        run(Log(club.database).append("table-0", new, after, at))
    stage.history.clear()
    damage = update(events).filter_by(table_id="table-0", kind="HandEnded").values(body="{")
    club.database.transact(lambda db: db.execute(damage))
    assert club.results()["unreadable"] == 1
    assert club.boards() == {"Cash in big bets": {"Cat": "+0.3", "Ann": "−0.3"}}
