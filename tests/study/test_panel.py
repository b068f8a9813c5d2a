import random

import pytest

from doorcard import Action, Deck, Hand, Rules, Stakes
from doorcard.odds import equity
from doorcard.odds.shares import share_against_any_cards
from doorcard.study import PANEL, duplicate_deck


def view_after(hands, actions, game="stud"):
    hand = Hand.deal(Rules.named(game=game), Stakes(), [100, 100], Deck.arranged(hands))
    for action in actions.split(","):
        hand = hand.apply(Action.parse(action))
    return hand.view(hand.to_act)


@pytest.mark.parametrize(
    ("name", "cards", "actions", "choice"),
    [
        ("always-call", "3d 8h Jc", "complete 5", "call 5"),
        ("always-raise", "3d 8h Jc", "complete 5", "raise 10"),
        ("rock", "Jd Jh Jc", "complete 5", "raise 10"),
        ("rock", "Jd 8h Jc", "complete 5", "call 5"),
        ("rock", "3d 3h Jc", "complete 5", "fold"),
        ("bluffer", "3d 8h Jc", "bring-in 2", "complete 5"),
        ("bluffer", "3d 8h Jc 5s", "bring-in 2, call 2, check", "bet 5"),
        ("bluffer", "3d 8h Jc 5s", "bring-in 2, call 2, bet 5", "fold"),
        ("equity", "Jd Jh Jc", "complete 5", "raise 10"),
        ("equity", "Ad Qh Jc", "complete 5", "call 5"),
        ("equity", "3d 8h Jc 5s 2h", "bring-in 2, call 2, check, check, bet 10", "fold"),
    ],
)
def test_each_opponent_has_its_habit(name, cards, actions, choice):
    view = view_after(["9s 4d 2c Ac Ah", cards], actions)
    assert str(PANEL[name].act(view, random.Random(1))) == choice


@pytest.mark.parametrize("game", ["stud", "stud8", "razz"])
def test_the_sampled_share_agrees_with_the_odds_library(game):
    view = view_after(["9s 4d 7c", "As 2s 5s"], "bring-in 2", game)
    hands = ["As 2s 5s", "?? ?? 7c"] if view.seat else ["9s 4d 7c", "?? ?? 5s"]
    expected = equity(hands, game=game, samples=50_000, seed=1).shares[0]
    assert share_against_any_cards(view, random.Random(1), 3000) == pytest.approx(
        expected, abs=0.03
    )


def test_eight_players_share_a_river_when_the_cards_run_out():
    hand = Hand.deal(Rules.named(), Stakes(), [100] * 8, duplicate_deck(8, 1))
    shares = [share_against_any_cards(hand.view(seat), random.Random(1), 100) for seat in range(8)]
    assert 0.7 < sum(shares) < 1.3
