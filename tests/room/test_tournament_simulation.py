"""Whole tournaments in the simulated room. Set TOURNAMENT_SEEDS to play more of them."""

import io
import os
import shutil
import sqlite3
from contextlib import closing
from itertools import product
from pathlib import PurePath

import pytest

from doorcard.history.reading import read_stream
from doorcard.room.past_hands import export_hands
from doorcard.room.tournaments import TournamentTable
from doorcard.room.tournaments.dealer import TournamentDealer
from doorcard.store import Database, Log
from doorcard.study.coach.price import decisions
from doorcard.study.stats.habits import habits_of
from tests.room.tournament_auditor import TournamentAudit
from tests.room.tournament_simulation import FAULTS, ID, POINTS, simulate
from tests.staging import run

SEEDS = int(os.environ.get("TOURNAMENT_SEEDS", 3))


def audited(path, seed, servers=2, struck=()):
    simulation = simulate(path, seed, servers, struck)
    audit = TournamentAudit(path, ID)
    audit.check_finished()
    for table, command in simulation.acknowledged:
        assert audit.tables[table].commands[command] == 1, "an acknowledged move is not stored"
    for table, visitor, text in simulation.told:
        audit.tables[table].check_message(visitor, text)
    return simulation, audit


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The first tournament with all that the tests look for, whatever the seeds now deal."""
    for seed in range(2, 20):
        path = tmp_path_factory.mktemp("tournament") / "room.sqlite"
        simulation, audit = audited(path, seed)
        rows = [row for table in audit.tables.values() for row in table.rows]
        has_dead_hand = any(row.body["absent"] for row in rows if row.kind == "Dealt")
        if has_dead_hand and audit.kinds["TableBroken"] and audit.kinds["FinalTableDrawn"]:
            return path, simulation, audit
    pytest.fail("no tournament had a broken table, a final table and a dead hand")


@pytest.mark.parametrize("sizes", [[1], [2, 3]], ids=["one server", "several"])
def test_every_tournament_reaches_one_winner_wherever_a_move_is_cut_short(sizes, tmp_path, caplog):
    struck, seed = {}, 0
    while seed < SEEDS or struck.keys() != {*product(POINTS, FAULTS)}:
        print("seed", seed := seed + 1)
        assert seed < SEEDS + 20, "some point of a move is never reached"
        servers = sizes[seed % len(sizes)]
        struck = audited(tmp_path / f"{seed}.sqlite", seed, servers, struck)[0].struck
    assert "refused the dealer" not in caplog.text


@pytest.mark.parametrize(
    ("kind", "path", "value", "finding"),
    [
        ("StacksReported", "stacks[0]", "{} + 1", "other chips in play than were issued"),
        ("TableBroken", "seats", "json_remove({}, '$[0]')", "a player left at a broken table"),
        ("FinalTableDrawn", "seats[0].seat", "body ->> '$.seats[1].seat'", "two players in one"),
        ("HandBegan", "players[0].id", "'a stranger'", "dealt to others than sit there"),
        ("Finished", "places[1].place", "1", "wrong places"),
        ("Dealt", "tournament.level", "{} + 1", "dealt otherwise than told"),
        ("Reseated", "players[0].seat", "{} + 1", "other seats than the tournament has"),
    ],
)
def test_the_auditor_catches_a_doctored_event(played, tmp_path, kind, path, value, finding):
    value = value.format(f"json_extract(body, '$.{path}')")
    change = (
        f"UPDATE events SET body = json_replace(body, '$.{path}', {value}) WHERE kind = '{kind}'"
    )
    with pytest.raises(AssertionError, match=finding):
        audit_after(change, played[0], tmp_path)


@pytest.mark.parametrize(
    ("change", "finding"),
    [
        ("DELETE FROM events WHERE kind = 'TableBroken'", "the log has a gap"),
        ("DELETE FROM events WHERE kind = 'Finished'", "ahead of the tournament"),
        ("UPDATE events SET at = at + 1e6 WHERE kind = 'HandEnded'", "at two tables at once"),
        ("""DELETE FROM events WHERE body = '{"status":"ended"}'""", "a table was left open"),
    ],
)
def test_the_auditor_catches_a_doctored_log(played, tmp_path, change, finding):
    with pytest.raises(AssertionError, match=finding):
        audit_after(change, played[0], tmp_path)


def audit_after(change, original, folder):
    path = shutil.copy(original, folder)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(change)
    TournamentAudit(path, ID).check_finished()


def test_the_simulation_catches_a_table_that_stops_dealing(tmp_path, monkeypatch):
    async def never(*_):
        return None

    monkeypatch.setattr(TournamentDealer, "_deal", never)
    with pytest.raises(AssertionError, match="stalled"):
        simulate(tmp_path / "room.sqlite", 4)


def test_the_simulation_catches_a_table_that_keeps_a_player_who_has_gone(tmp_path, monkeypatch):
    due = TournamentTable.due_reseat.fget

    def unless_last(live):
        return None if (order := due(live)) and order.is_last else order

    monkeypatch.setattr(TournamentTable, "due_reseat", property(unless_last))
    with pytest.raises(AssertionError, match="at two tables or none"):
        simulate(tmp_path / "room.sqlite", 4)


def test_the_simulation_catches_a_move_that_is_not_taken_up_after_a_failed_write(
    tmp_path, monkeypatch
):
    reseat = TournamentTable.reseat

    async def only_once(live):
        if (order := live.due_reseat) and order.seating.as_of != getattr(live, "tried", None):
            live.tried = order.seating.as_of
            await reseat(live)

    monkeypatch.setattr(TournamentTable, "reseat", only_once)
    with pytest.raises(AssertionError, match="at two tables or none"):
        simulate(tmp_path / "room.sqlite", 2, servers=1)


@pytest.mark.parametrize(("form", "suffix"), [("text", ".txt"), ("phh", ".phhs")])
def test_the_hands_export_as_tournament_hands_and_a_dead_one_is_not_judged(played, form, suffix):
    async def here(work, *arguments):
        return work(*arguments)

    async def exported(log, number, count):
        parts = export_hands(log, [(f"{ID}-{number}", range(1, count + 1))], "p0", form, here)
        return "".join([text async for text in parts])

    path, _, audit = played
    dead = 0
    for number, table in audit.tables.items():
        if not table.hands:
            continue
        with closing(Database.open(path)) as database:
            text = run(exported(Log(database), number, len(table.hands)))
        assert ID not in text
        deals = [row.body for row in table.rows if row.kind == "Dealt"]
        hands = read_stream(io.BytesIO(text.encode()), PurePath(f"hands{suffix}"))
        for deal, hand in zip(deals, hands, strict=True):
            record, where = hand.record, hand.record.tournament
            assert (where.level, where.table) == (deal["tournament"]["level"], number)
            assert record.unit == "tournament chips"
            assert [deal["players"][seat]["id"] for seat in record.absent] == deal["absent"]
            for seat in record.absent:
                assert (list(decisions(hand, seat)), habits_of(hand)[seat].chances) == ([], 0)
                dead += 1
    assert dead
