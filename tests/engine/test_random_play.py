"""What must hold in every hand, however it is played."""

import random
from dataclasses import replace

import pytest

from doorcard import Action, ActionKind, Deck, Hand, IllegalActionError, Rules
from doorcard.cards import CARDS, known
from doorcard.engine import ALL_GAMES, GAMES, RULE_SETS, Wild
from doorcard.history import phh, record_of, referee
from doorcard.history.reading import read_one
from doorcard.protocol.views import SeatView, engine_view, seat_view
from tests.dealing import ELEVENTH_GAME, random_hand

EVERY_GAME = [Rules.named(name, game) for name in RULE_SETS for game in GAMES]
EVERY_GAME += [
    Rules.named(RULE_SETS[number % 3], game)
    for number, game in enumerate([*ALL_GAMES.values(), ELEVENTH_GAME])
    if game.name not in GAMES
]
EVERY_GAME += [
    replace(Rules.named("online"), name="ours", max_raises=5, cards_held_back=5),
    Rules.named("home", replace(GAMES["razz"], wild=Wild("K"))),
]
every_game = pytest.mark.parametrize("rules", EVERY_GAME, ids=lambda r: f"{r.name}-{r.game}")


@every_game
def test_every_hand_ends_with_the_chips_and_cards_whole(rules):
    communities = side_pots = 0
    for seed in range(600):
        *_, hand = states = random_hand(rules, seed)
        net, start = hand.outcome.net, hand.starting_stacks
        assert sum(net) == 0
        assert all(type(chips) is int for chips in net)
        assert all(state.outcome is None and min(state.stacks) >= 0 for state in states[:-1])
        put_in = hand.view(None).put_in
        for seat, won in enumerate(net):
            most = sum(min(chips, put_in[seat]) for chips in put_in) - put_in[seat]
            assert -start[seat] <= -put_in[seat] <= won <= most
            assert seat in hand.in_hand or won == -put_in[seat]
        dealt = known([*(card for cards in hand.cards for card in cards), hand.community])
        assert len(dealt) == len(set(dealt))
        communities += hand.community is not None
        side_pots += len(hand.outcome.pots) > 1
    assert (communities > 0) == (rules.game.streets[-1] == 7)
    assert side_pots > 50


@every_game
def test_every_listed_action_applies_and_no_other_does(rules):
    for seed in range(12):
        for hand in random_hand(rules, seed):
            listed = hand.legal_actions
            order = [(list(ActionKind).index(a.kind), a.amount) for a in listed]
            assert order == sorted(set(order))
            amounts = {0, 1, *(a.amount + step for a in listed for step in (-1, 0, 1, 5))}
            for action in (Action(kind, amount) for kind in ActionKind for amount in amounts):
                if action in listed:
                    assert hand.apply(Action.parse(str(action))).moves[-1].action == action
                else:
                    with pytest.raises(IllegalActionError):
                        hand.apply(action)
            assert hand.legal_actions == listed


def with_hidden_cards_changed(hand, seat, rng):
    """The same hand so far, with every card that this seat cannot see drawn afresh."""
    view = hand.view(seat)
    unseen = [card for card in CARDS if card not in view.seen_cards]
    rng.shuffle(unseen)
    cards = [[card or unseen.pop() for card in holding] for holding in view.cards]
    twin = Hand.deal(
        hand.rules, hand.stakes, hand.starting_stacks, Deck.arranged(cards, view.community)
    )
    for move in hand.moves:
        twin = twin.apply(move.action)
    return twin


@every_game
def test_cards_that_a_seat_cannot_see_leave_its_view_equal(rules):
    rng = random.Random(1)
    for seed in range(30):
        for hand in random_hand(rules, seed):
            seat = rng.choice([None, *range(len(hand.cards))])
            twin = with_hidden_cards_changed(hand, seat, rng)
            assert twin.view(seat) == hand.view(seat)
            assert hash(twin.view(seat)) == hash(hand.view(seat))
            assert repr(twin.view(seat)) == repr(hand.view(seat))
            for other, (mine, theirs) in enumerate(zip(hand.cards, twin.cards, strict=True)):
                assert (twin.view(other) == hand.view(other)) == (mine == theirs)


def down_cards(game, cards):
    """Read off the game's description here, and not by the engine's own layout."""
    rest, down = list(cards), set()
    for street in game.deal.streets:
        dealt = [(rest.pop(0), facing) for facing in street.cards if rest]
        down |= {card for card, facing in dealt if facing == "down"}
        for card, facing in dealt:
            if facing == "up" and str(card)[0] == game.deal.extra_card_for:
                down.add(rest.pop(0))
    assert not rest
    return down


@every_game
def test_a_view_holds_no_down_card_of_another_seat_before_the_showdown(rules):
    for seed in range(60):
        for hand in random_hand(rules, seed):
            showdown = hand.in_hand if hand.outcome and len(hand.in_hand) > 1 else ()
            for seat, cards in enumerate(hand.cards):
                down = down_cards(rules.game, cards)
                seen = set(hand.view(None).seen_cards)
                assert set(cards) - down <= seen
                assert down <= seen if seat in showdown else not down & seen


@every_game
def test_the_record_replays_from_every_seat(rules):
    for seed in range(15):
        hand = random_hand(rules, seed)[-1]
        for seat in (None, *range(len(hand.cards))):
            view = hand.view(seat)
            record = record_of(view)
            assert referee(record).hand.view(seat) == view
            assert read_one(phh.dumps(record)).hand.view(seat) == view


@every_game
def test_a_view_comes_back_from_the_wire_equal(rules):
    for seed in range(30):
        view = random_hand(rules, seed)[-1].view(0)
        assert engine_view(SeatView.model_validate_json(seat_view(view).model_dump_json())) == view
