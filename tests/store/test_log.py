import asyncio
from contextlib import closing
from functools import partial

import pytest
from sqlalchemy import delete, func, select, update

from doorcard import Deck
from doorcard.history.reading import read_one
from doorcard.room.importing import import_table_hands
from doorcard.store import Database, DuplicateError, Log
from doorcard.store.checkpoints import latest_checkpoint
from doorcard.store.library import Library
from doorcard.store.log import EVENTS_BETWEEN_CHECKPOINTS
from doorcard.store.schema import events, hands, tables
from doorcard.table import commands as c
from doorcard.table import decide
from tests.staging import Stage, run


@pytest.fixture
def log(place):
    with closing(Database.open(place)) as database:
        yield Log(database)


def long_evening(hands):
    stage = Stage("ann", "bob", "cat", chips=1000).host(c.Run("start"))
    for number in range(hands):
        stage.do(None, c.Deal(Deck.shuffled(number))).call_to(5)
        stage.do("bob", c.Say(f"Hand {number}")).call_to(8)
    return stage


def test_a_table_loads_as_it_was_after_every_command(log):
    async def check():
        for new, after, at in long_evening(4).history:
            await log.append("t", new, after, at)
            assert await log.load("t") == after

    run(check())


def test_loading_reads_no_further_back_than_the_last_hand(place, log):
    stage = long_evening(5)
    for _ in range(3 * EVENTS_BETWEEN_CHECKPOINTS):
        stage.do("ann", c.Say("Deal!"))
    stage.save(place)
    recent = events.c.sequence > stage.table.sequence - EVENTS_BETWEEN_CHECKPOINTS
    unneeded = (events.c.hand < 5) | (events.c.kind == "Said") & ~recent
    log.database.transact(lambda db: db.execute(delete(events).where(unneeded)))
    assert run(log.load("staged")) == stage.table


def test_a_checkpoint_of_another_shape_is_passed_over(place, log):
    stage = long_evening(2)
    stage.save(place)
    log.database.transact(lambda db: db.execute(update(tables).values(checkpoint="00000000{}")))
    assert run(log.load("staged")) == stage.table


def test_in_one_batch_only_the_loser_of_a_race_fails_and_all_of_its_events_do(place, log):
    stage, names = Stage("ann"), [f"table-{number}" for number in range(9)]
    for name in names:
        stage.save(place, name)
    said, sat = (decide(stage.table, "bob", x, 0) for x in (c.Say("Hi", "Bob"), c.Sit("Bob")))

    async def race():
        await log.append("table-4", *said, 0)
        appends = (log.append(name, *sat, 0) for name in names)
        return await asyncio.gather(*appends, return_exceptions=True)

    assert [type(each) for each in run(race())] == [
        DuplicateError if name == "table-4" else type(None) for name in names
    ]
    assert [run(log.load(name)) for name in names[3:6]] == [sat[1], said[1], sat[1]]


def test_one_batch_brings_each_tables_checkpoint_up_to_date(log):
    histories = {f"t{hands}": long_evening(hands).history for hands in (1, 2, 3)}

    async def check():
        for name, (first, *_) in histories.items():
            await log.append(name, *first)
        await asyncio.gather(
            *(
                log.append(name, [event for new, _, _ in rest for event in new], *rest[-1][1:])
                for name, (_, *rest) in histories.items()
            )
        )
        for name, history in histories.items():
            saved = await log.database.query(partial(latest_checkpoint, table_id=name))
            assert saved == history[-1][1]

    run(check())


def test_an_address_with_a_nul_is_no_table(log):
    assert run(log.load("a\0b")) is None


def test_hands_are_filed_once_and_again_when_the_winner_shows(place, log):
    def filed():
        run(import_table_hands(log, "bob", asyncio.to_thread))
        kept = run(Library(log.database).next_to_review(["bob"]))
        count = log.database.transact(lambda db: db.scalar(select(func.count(hands.c.id))))
        return count, str(read_one(kept.text).hand.cards[0][0])

    stage = Stage("ann", "bob").deal("As Ah 2c Ks Kh 8c").play("complete 5, fold")
    stage.save(place)
    assert [filed(), filed()] == [(1, "None")] * 2
    stage.history.clear()
    stage.do("ann", c.Show(stage.table.turn)).deal().save(place)
    assert filed() == (1, "As")
