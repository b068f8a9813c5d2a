"""A table always moves on."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from prometheus_client import REGISTRY

from doorcard import Action
from doorcard.room import dealer
from doorcard.store import Database, Log
from doorcard.table import RefusedError
from doorcard.table import commands as c
from doorcard.table.schedule import ABSENT_TURN, HOST_ABSENCE
from tests.client.stand_in import in_a_loop
from tests.room.liveness import Trial
from tests.staging import Stage

CARDS = "As Ah 2c  Ks Kh 8c  Qs Qh 9d"


def against_bots():
    return Stage("ann").host(c.AddBot("novice"), c.AddBot("novice")).deal(CARDS)


def moves(trial):
    return [str(move.action) for move in trial.table.hand.moves]


def count(metric):
    return REGISTRY.get_sample_value(f"doorcard_{metric}_total")


@pytest.mark.parametrize(("calls", "move"), [(0, "fold"), (2, "check")])
@in_a_loop
async def test_a_removed_bot_folds_or_checks_out(calls, move):
    stage = against_bots().play("complete 5" + ", call 5" * calls)
    while not stage.table.to_act.bot:
        stage.play("check")
    bot, made = stage.table.to_act.id, len(stage.table.hand.moves)
    trial = Trial(stage.host(c.Remove(bot)).table, 0, "ann")
    await trial.run_until(lambda table: not table.running, plays="ann")
    assert (moves(trial)[made], trial.table.players[bot].seat) == (move, None)


@in_a_loop
async def test_a_table_that_the_last_release_stored_stuck_goes_on(tmp_path):
    with closing(sqlite3.connect(tmp_path / "room.sqlite")) as db:
        db.executescript(Path(__file__).with_name("stuck_table.sql").read_text())
    with closing(Database.open(tmp_path / "room.sqlite")) as database:
        table = await Log(database).load("stuck")
    assert (table.to_act.bot, table.to_act.leaving, table.status) == ("novice", True, "ending")
    trial = Trial(table, table.since + 86_400, "ann")
    await trial.run_until(lambda table: table.status == "ended", plays="ann")
    assert moves(trial)[:2] == ["complete 5", "fold"]
    assert sum(player.result for player in trial.table.players.values()) == 0


async def raises(bot, view):
    raise KeyError(view.own_cards)


async def cheats(bot, view):
    return Action.parse("raise 999")


async def hangs(bot, view):
    await asyncio.Event().wait()


@pytest.mark.parametrize("think", [raises, cheats, hangs])
@in_a_loop
async def test_a_bot_that_fails_is_folded_counted_and_logged_once(think, caplog, monkeypatch):
    monkeypatch.setattr(dealer, "BOT_SECONDS", 0.01)
    before = count("bot_failures")
    trial = Trial(against_bots().play("complete 5").table, 0, "ann", think=think)
    await trial.run_until(lambda table: not table.running)
    assert moves(trial) == ["complete 5", "fold", "fold"]
    assert (count("bot_failures") - before, len(caplog.records)) == (2, 1)


@in_a_loop
async def test_a_refusal_of_the_dealer_is_counted_and_logged_once_without_its_words(
    caplog, monkeypatch
):
    def refuse(*_):
        raise RefusedError("As Ah")

    trial, before = (
        Trial(against_bots().play("complete 5").table, 0, "ann"),
        count("dealer_refusals"),
    )
    await trial.wait(0)
    monkeypatch.setattr("doorcard.table.dealing.Action.parse", refuse)
    trial.now = 10
    assert [await trial.dealer.step() for _ in range(5)] == [dealer.RETRY_SECONDS] * 5
    assert count("dealer_refusals") - before == 5
    assert [(r.message, r.cause) for r in caplog.records] == [
        ("A table refused the dealer's command.", "Act")
    ]
    assert "As Ah" not in caplog.text


@in_a_loop
async def test_a_bot_that_is_removed_while_it_thinks_is_no_fault(caplog):
    async def think(bot, view):
        await trial.send("ann", c.Remove(trial.table.to_act.id))
        return view.legal_actions[-1]

    trial = Trial(against_bots().play("complete 5").table, 0, "ann", think=think)
    await trial.run_until(lambda table: not table.running)
    assert (moves(trial), caplog.records) == (["complete 5", "fold", "fold"], [])


@pytest.mark.parametrize("connected", [["ann"], ["ann", "bob", "cat"]])
@in_a_loop
async def test_end_game_ends_a_paused_game_with_no_clock_though_nobody_moves(connected):
    stage = Stage("ann", "bob", "cat", clock=0).deal(CARDS).play("complete 5")
    trial = Trial(stage.host(c.Run("pause"), c.Run("end")).table, 0, *connected)
    await trial.wait(59)
    assert moves(trial) == ["complete 5"]
    await trial.wait(61)
    assert trial.table.status == "ended"


@in_a_loop
async def test_with_no_clock_only_a_disconnected_player_is_sat_out_and_only_for_a_player():
    table = Stage("ann", "bob", clock=0).deal(CARDS).play("complete 5").table
    for connected in (["ann", "bob"], ["a spectator"]):
        await (trial := Trial(table, 0, *connected)).wait(10 * ABSENT_TURN)
        assert moves(trial) == ["complete 5"]
    trial = Trial(table, 0, "ann", "bob")
    await trial.wait(1000)
    trial.live.part(trial.watchers["bob"])
    await trial.wait(ABSENT_TURN - 1)
    assert moves(trial) == ["complete 5"]
    await trial.wait(1)
    assert (moves(trial)[-1], trial.table.players["bob"].sitting_out) == ("fold", True)


@in_a_loop
async def test_a_game_paused_by_a_host_who_has_gone_can_be_resumed():
    trial = Trial(Stage("ann", "bob").deal(CARDS).host(c.Run("pause")).table, 0, "bob")
    await trial.wait(HOST_ABSENCE)
    await trial.send("bob", c.Run("start"))
    await trial.run_until(lambda table: not table.running, plays="bob")
