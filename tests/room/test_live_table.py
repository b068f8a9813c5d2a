import asyncio
import gc
import json
from contextlib import closing

import pytest

from doorcard.odds import equity
from doorcard.odds.view_shares import view_shares
from doorcard.room import LiveTable
from doorcard.room.dealer import Dealer
from doorcard.room.health import Health
from doorcard.room.workers.bots import BotWorker
from doorcard.store import Database, Log
from doorcard.table import RefusedError
from doorcard.table import commands as c
from doorcard.table.schedule import HOST_ABSENCE
from tests.staging import Stage, run

CARDS = "As Ah 2c  Ks Kh 8c  Qs Qh 9d"


@pytest.fixture
def live_table_of(tmp_path):
    def bring(stage):
        stage.save(tmp_path / "room.sqlite")
        live = LiveTable("staged", stage.table, Log(database), lambda: stage.now)
        return live, Dealer(live, BotWorker().think, Health()), database

    with closing(Database.open(tmp_path / "room.sqlite")) as database:
        yield bring


async def settle(dealer):
    while await dealer.step() == 0:
        pass


def test_a_full_disk_refuses_the_move_and_costs_nobody_their_turn(live_table_of):
    stage = Stage("ann", "bob").deal(CARDS)
    live, dealer, database = live_table_of(stage)

    def limit(pages):
        return database.run(lambda db: db.exec_driver_sql(f"PRAGMA max_page_count = {pages}").all())

    async def play():
        live.join("ann")
        await settle(dealer)
        await limit(1)
        with pytest.raises(RefusedError, match="disk is full"):  # noqa: PT012
            for number in range(500):
                before = live.table
                await live.submit("ann", c.Say("x" * 300), str(number))
        assert live.table is before
        assert before == await Log(database).load("staged")
        assert "disk is full" in json.loads(live.state_for("bob"))["trouble"]
        stage.now = 1000
        await limit(100_000)
        await settle(dealer)
        await live.submit("ann", c.Act("complete 5", live.table.turn), "move")
        assert json.loads(live.state_for("bob"))["trouble"] is None

    run(play())


def test_the_clock_starts_afresh_when_someone_returns_to_an_empty_table(live_table_of):
    stage = Stage("ann", "bob").deal(CARDS)
    live, dealer, _ = live_table_of(stage)
    stage.now = 5000
    live.join("bob")
    run(settle(dealer))
    assert (live.table.hand.moves, live.table.deadline) == ((), 5060)


def test_a_move_wakes_the_dealer_unless_it_only_puts_off_the_time_out(live_table_of):
    stage = Stage("ann", "bob", "cat").deal(CARDS)
    live, dealer, _ = live_table_of(stage)
    watchers = {name: live.join(name) for name in ("ann", "bob", "cat")}

    async def wakes(action, seconds=1):
        await settle(dealer)
        live.changed.clear()
        stage.now += seconds
        await live.submit(live.table.to_act.id, c.Act(action, live.table.turn), str(stage.now))
        return live.changed.is_set()

    async def play():
        assert await wakes("bring-in 2", 55), "Ann has used most of her time bank"
        assert not await wakes("complete 5")
        assert await wakes("raise 10"), "her time is up before the alarm for Cat's"
        assert not await wakes("call 8")
        assert await wakes("call 5"), "a new street"
        live.part(watchers["bob"])
        assert await wakes("check"), "Bob is away"

    run(play())


def test_an_absent_host_lends_the_role_and_gets_it_back(live_table_of):
    stage = Stage("ann", "bob")
    live, dealer, _ = live_table_of(stage)
    live.join("bob")
    hosts = []
    for stage.now in (HOST_ABSENCE - 1, HOST_ABSENCE):
        run(settle(dealer))
        hosts.append(live.table.host)
    live.join("ann")
    run(settle(dealer))
    assert [*hosts, live.table.host] == ["ann", "bob", "ann"]


def test_a_seat_cannot_be_given_away_from_under_its_player(live_table_of):
    live, _, _ = live_table_of(Stage("ann", "bob"))
    run(live.submit("new", c.ClaimSeat("bob"), "1"))
    live.join("bob")
    with pytest.raises(RefusedError, match="is here"):
        run(live.submit("ann", c.AnswerClaim("new", True), "2"))


def test_a_refusal_for_a_page_that_has_gone_is_no_error(live_table_of, caplog):
    live, _, _ = live_table_of(Stage("ann", "bob"))

    async def hang_up():
        asking = asyncio.create_task(live.submit("new", c.Leave(), "1"))
        await asyncio.sleep(0)
        asking.cancel()
        await live.catch_up()
        await live.catch_up()

    run(hang_up())
    gc.collect()
    assert caplog.records == []


def test_an_all_ins_chances_count_only_the_cards_that_everyone_has_seen():
    def shares(folded):
        stage = Stage("ann", "bob", "cat", chips=6).deal(f"As Ah 2c  Ks Kh 8c  {folded} Kd")
        view = stage.play("complete 5, call 5, fold").table.view(None)
        return view_shares(view, effort=1)

    counted = dict(enumerate(equity(["As Ah 2c", "Ks Kh 8c"], dead="Kd").shares))
    assert shares("Ad Ac") == shares("Kc 3h") == (pytest.approx(counted), True)
