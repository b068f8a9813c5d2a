import random

import pytest

from doorcard import Deck, Rules
from doorcard.bots import house_bot
from doorcard.engine import GAMES, RULE_SETS
from doorcard.protocol.views import SeatView, engine_view, seat_view, view_of
from doorcard.table import Settings, Table, decide
from doorcard.table import commands as c
from tests.client.stand_in import table_state
from tests.dealing import random_hand

PLAYERS = ("ann", "bob", "cy", "di")


def tables(settings, seed):
    """Every state of one hand of random play."""
    rng, table = random.Random(seed), Table()
    setup = [(None, c.Open("ann", settings)), *((name, c.Sit(name)) for name in PLAYERS)]
    for by, command in [*setup, ("ann", c.Run("start")), (None, c.Deal(Deck.shuffled(seed)))]:
        _, table = decide(table, by, command, 0)
    yield table
    while table.running:
        if table.to_act:
            action = rng.choice(table.hand.legal_actions)
            _, table = decide(table, table.to_act.id, c.Act(str(action), table.turn), 0)
        else:
            _, table = decide(table, None, c.RunOut(), 0)
        yield table


def received(table, visitor):
    return engine_view(SeatView.model_validate_json(view_of(table, visitor).model_dump_json()))


@pytest.mark.parametrize("game", GAMES)
def test_a_view_comes_back_from_the_wire_equal(game):
    for seed in range(60):
        for hand in random_hand(Rules.named(RULE_SETS[seed % 3], game), seed):
            view = hand.view(hand.to_act if seed % 4 else None)
            back = engine_view(SeatView.model_validate_json(seat_view(view).model_dump_json()))
            assert back == view
            # Tuples, ints and cards can be equal across types. A bot needs the types too.
            assert repr(back) == repr(view)


def test_an_all_in_is_sent_only_as_far_as_it_has_been_dealt():
    states = [table for seed in range(10) for table in tables(Settings(chips=8), seed)]
    assert any(table.is_running_out for table in states)
    for table in states:
        for visitor in (*PLAYERS, "watcher"):
            assert received(table, visitor) == table.view(visitor)


@pytest.mark.parametrize("seen_cards", [True, False])
def test_a_view_has_the_cards_that_a_browser_in_that_seat_is_sent(seen_cards):
    for seed in range(10):
        for table in tables(Settings(seen_cards=seen_cards), seed):
            for visitor in (*PLAYERS, "watcher"):
                page = table_state(table, visitor).hand
                assert view_of(table, visitor).cards == [s.cards for s in page.seats]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("bot", ["novice", "regular", "expert"])
def test_a_house_bot_can_play_without_the_folded_cards(bot, game):
    settings = Settings((game,), seen_cards=False)
    views = [
        received(t, t.to_act.id) for seed in range(4) for t in tables(settings, seed) if t.to_act
    ]
    forgetful = [view for view in views if len(view.in_hand) < len(PLAYERS)]
    assert forgetful
    for view in forgetful:
        assert view.folded_cards == ()
        assert house_bot(bot).act(view, random.Random(0)) in view.legal_actions


def test_there_is_no_view_before_the_first_hand():
    assert view_of(Table(), "ann") is None
