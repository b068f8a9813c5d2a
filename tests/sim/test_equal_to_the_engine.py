"""The compiled table, held equal to the engine."""

from dataclasses import replace

import numba
import numpy as np
import pytest

from doorcard import Deck, Hand, Rules, Stakes
from doorcard.cards import known
from doorcard.engine import GAMES, RULE_SETS
from doorcard.odds.masks import mask_of
from doorcard.odds.tables import tables_for
from doorcard.sim.betting import choices, take, to_call
from doorcard.sim.choices import FOLD, numbered_actions
from doorcard.sim.convert import chip_unit, set_table
from doorcard.sim.dealing import begin
from doorcard.sim.showdown import winnings
from doorcard.sim.table import NOBODY
from tests.dealing import call_down, random_hand

BEGIN = -1


@numba.njit
def advance(tables, choice):
    """Begins the hand or takes a choice, and gives the next seat's choices and price."""
    if choice == BEGIN:
        begin(tables[0])
    else:
        take(tables[0], choice)
    return (0, 0.0) if tables[0].to_act == NOBODY else (choices(tables[0]), to_call(tables[0]))


@numba.njit
def paid(tables, seat, ranking):
    return winnings(tables[0], seat, ranking)


def follow(states):
    """Plays an engine's hand on the compiled table, comparing them at every turn."""
    last = states[-1]
    tables = set_table(last.rules, last.stakes, last.starting_stacks)
    table, unit, seats = tables[0], chip_unit(last.stakes), len(last.cards)
    for seat, cards in enumerate(last.cards):
        table["cards"][seat, : len(cards)] = cards
    if last.community is not None:
        table["community"] = last.community
    choice = BEGIN
    for turn, hand in enumerate(states):
        offered, owed = advance(tables, choice)
        assert table["to_act"] == (NOBODY if hand.to_act is None else hand.to_act)
        assert table["street"] == hand.street
        assert tuple(table["stacks"][:seats] * unit) == hand.stacks
        for seat in hand.in_hand:
            assert table["held"][seat] == mask_of(known((*hand.cards[seat], hand.community)))
        if hand.to_act is not None:
            view = hand.view(hand.to_act)
            legal = {action: choice for choice, action in numbered_actions(view).items()}
            assert offered == sum(1 << c for c in legal.values() if c != FOLD or view.to_call)
            assert owed * unit == view.to_call
            choice = legal[last.moves[turn].action]
    ranking = tables_for(last.rules.game).ranking
    net = [(paid(tables, s, ranking) - table["put_in"][s]) * unit for s in range(seats)]
    assert sum(net) == pytest.approx(0, abs=1e-6)
    # The copy splits odd chips exactly, and the engine gives each to one player.
    awards = last.outcome.awards
    divided = sum(len(a.winners) > 1 or last.rules.game.name == "stud8" for a in awards)
    assert net == pytest.approx(last.outcome.net, abs=divided * 0.99 + 1e-6)


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("game", GAMES)
def test_random_hands_are_dealt_bet_and_paid_as_in_the_engine(game, rules):
    for seed in range(250):
        follow(random_hand(Rules.named(rules, game), seed))


@pytest.mark.parametrize(("seats", "held_back"), [(8, 0), (7, 5)])
def test_a_short_deck_brings_the_same_community_card(seats, held_back):
    rules = replace(Rules.named(), cards_held_back=held_back)
    states = [Hand.deal(rules, Stakes(), [100] * seats, Deck.shuffled(1))]
    for move in call_down(states[0]).moves:
        states.append(states[-1].apply(move.action))
    assert states[-1].community is not None
    follow(states)


def test_the_cards_that_it_deals_itself_are_all_different_and_equally_likely():
    counts = np.zeros(52)
    for seed in range(3000):
        tables = set_table(Rules.named(), Stakes(), (1,) * 7)
        tables["seed"] = seed
        advance(tables, BEGIN)
        held = tables["held"][0, :7].tolist()
        assert [cards.bit_count() for cards in held] == [7] * 7
        assert sum(held).bit_count() == 49
        counts += [held[6] >> place & 1 for place in range(52)]
    assert counts == pytest.approx(3000 * 7 / 52, rel=0.2)
