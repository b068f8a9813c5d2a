import random

import pytest

from doorcard import Deck, Hand, Rules, Stakes
from doorcard.bots import load_bot
from doorcard.cards import rank_high, rank_low
from tests.bots.spots import CHECKED_TO_THE_RIVER, chances
from tests.dealing import play


def table(*seats):
    """Seats given by one card show it as their door card."""
    return [seat if " " in seat else f"?? ?? {seat}" for seat in seats]


def test_steals_with_a_high_door_card_when_folded_to():
    hand = play(table("2c", "9d", "Jh", "7s", "8d 3h Ks", "6c"), "bring-in 2, fold, fold, fold")
    assert chances(hand)["complete 5"] > 0.8


def test_folds_the_same_cards_in_first_position():
    hand = play(table("2c", "8d 3h Ks", "9d", "Ah", "7s", "6c"), "bring-in 2")
    assert chances(hand) == {"fold": 1}


def test_calls_a_raise_with_a_live_pair_and_folds_it_when_its_cards_are_dead():
    actions = "bring-in 2, complete 5, fold, fold, fold"
    live = play(table("2c", "Kd", "9h", "4s", "Jc", "7c 5d 7d"), actions)
    dead = play(table("2c", "Kd", "7h", "7s", "Jc", "7c 5d 7d"), actions)
    assert chances(live) == {"call 5": 1}
    assert chances(dead) == {"fold": 1}


def test_plays_three_to_a_flush_only_while_the_suit_is_live():
    actions = "bring-in 2, complete 5, fold, fold, fold"
    live = play(table("2c", "Kd", "9c", "4s", "Jc", "3h 8h Th"), actions)
    dead = play(table("2h", "Kd", "9h", "4h", "Jh", "3h 8h Th"), actions)
    assert chances(live) == {"call 5": 1}
    assert chances(dead) == {"fold": 1}


def test_reraises_with_aces():
    hand = play(table("2c", "Kd", "As Ah 6d", "4s", "Jc"), "bring-in 2, complete 5")
    assert chances(hand) == {"raise 10": 1}


def test_defends_the_bring_in_against_a_steal_but_not_against_an_early_raise():
    seats = table("Td 9h 2c", "Kd", "5h", "4s", "6c", "Ks")
    steal = play(seats, "bring-in 2, fold, fold, fold, fold, complete 5")
    early = play(seats, "bring-in 2, complete 5, fold, fold, fold, fold")
    assert chances(steal) == {"call 3": 1}
    assert chances(early) == {"fold": 1}


def test_razz_raises_three_low_cards_and_folds_two_high_ones():
    good = play(table("Kc", "As 3d 6h", "7d", "8s", "Qc"), "bring-in 2", game="razz")
    bad = play(table("Kc", "Js Qd 6h", "7d", "8s", "Qc"), "bring-in 2", game="razz")
    assert chances(good) == {"complete 5": 1}
    assert chances(bad) == {"fold": 1}


def test_stud8_plays_three_low_cards_and_folds_middle_ones():
    good = play(table("2c", "As 3d 5h", "7d", "Ks", "Qc", "8h"), "bring-in 2", game="stud8")
    bad = play(table("2c", "9s Td Jh", "7d", "Ks", "Qc", "8h"), "bring-in 2", game="stud8")
    assert chances(good) == {"complete 5": 1}
    assert chances(bad) == {"fold": 1}


def test_makes_the_double_bet_on_an_open_pair():
    hand = play(["9s 4d 2c 7d", "Ks Qh Kc Kd"], "bring-in 2, complete 5, call 3")
    assert chances(hand) == {"bet 10": 1}


def test_gives_up_a_small_pair_when_a_raiser_pairs_a_high_door_card():
    seats = table("5s 5d 2c 9h", "?? ?? Kc Kd", "8d", "Jh", "7s", "Tc")
    hand = play(seats, "bring-in 2, complete 5, fold, fold, fold, fold, call 3, bet 10")
    assert chances(hand) == {"fold": 1}


def test_draws_to_a_live_flush():
    hand = play(
        ["9h 4h 2h Jh 7c", "?? ?? Kc 8d 3s"],
        "bring-in 2, complete 5, call 3, bet 5, call 5, bet 10",
    )
    assert chances(hand)["fold"] == 0


def test_razz_bets_when_the_other_board_catches_two_bad_cards():
    hand = play(
        ["As 4d 7c 8d 2h", "?? ?? 5c Kd Qs"], "bring-in 2, call 2, check, check", game="razz"
    )
    assert chances(hand) == {"bet 10": 1}


def test_sometimes_bluffs_the_river_with_a_frightening_board():
    hand = play(["2c 3d 6h Jh Qh Kh 4s", "?? ?? 9c 9d 4c 2s"], CHECKED_TO_THE_RIVER)
    assert 0 < chances(hand)["bet 10"] <= 0.5


def test_does_not_bluff_into_a_player_who_is_all_in():
    seats = ["2c 3d 6h Jh Qh Kh 4s", "?? ?? 9c 9d 4c 2s", "?? ?? 7c 8d Tc 5s"]
    hand = play(seats, CHECKED_TO_THE_RIVER, stacks=[100, 100, 1])
    assert chances(hand) == {"check": 1}


def test_keeps_a_certain_low_against_quads_showing():
    seats = ["As 2d 3c 4h 5d 9s Jc", "?? ?? Kc Kd Kh Ks"]
    hand = play(seats, CHECKED_TO_THE_RIVER + ", bet 10", game="stud8", rules="casino")
    assert chances(hand)["fold"] == 0


def test_raises_the_river_with_a_hand_that_cannot_lose():
    hand = play(["9h Th 2c Jh Qh 3d Kh", "?? ?? Ac Ad 4c 7s"], CHECKED_TO_THE_RIVER + ", bet 10")
    assert chances(hand) == {"raise 20": 1}


def test_never_calls_the_river_with_a_hand_that_the_up_cards_beat():
    bot, beaten = load_bot("regular"), 0
    for seed in range(150):
        hand = Hand.deal(Rules.named(), Stakes(), [500] * 3, Deck.shuffled(seed))
        while hand.street < 7 or not hand.view(hand.to_act).to_call:
            hand = hand.apply(hand.legal_actions[-1])
        view = hand.view(hand.to_act)
        if any(rank_high(view.showing(s)) > rank_high(view.own_cards) for s in view.opponents):
            beaten += 1
            assert bot.policy(view) == {view.legal_actions[0]: 1}
    assert beaten > 10


def test_razz_folds_the_river_when_any_three_down_cards_would_win():
    seats = ["Ks Kd Kc Qh Qd Qs Jc", "?? ?? 2c 3d 4h 5s"]
    hand = play(seats, CHECKED_TO_THE_RIVER + ", bet 10", game="razz")
    assert rank_low(hand.view(0).own_cards).category > 1
    assert chances(hand) == {"fold": 1}


@pytest.mark.parametrize("game", ["stud", "stud8", "razz"])
def test_wins_from_the_novice(game):
    bots, rng, won = [load_bot("regular"), load_bot("novice")], random.Random(1), 0
    for deal in range(250):
        for seat in (0, 1):
            hand = Hand.deal(Rules.named(game=game), Stakes(), [500] * 2, Deck.shuffled(deal))
            while hand.to_act is not None:
                hand = hand.apply(bots[hand.to_act != seat].act(hand.view(hand.to_act), rng))
            won += hand.outcome.net[seat]
    assert won > 0


def test_stays_for_the_side_pot_when_only_an_all_in_player_has_it_beaten():
    seats = ["9h 9d 2c 9s Jh 3d Kh", "?? ?? Ac 8d 4c 7s", "?? ?? Qc Qd Qh 5s"]
    hand = play(seats, CHECKED_TO_THE_RIVER + ", bet 10", stacks=[100, 100, 1])
    assert chances(hand)["fold"] == 0


def test_calls_with_anything_when_the_antes_dwarf_the_bet():
    seats, stakes = ["8d 3h 2c", "?? ?? Ks"], Stakes(ante=50, bring_in=2, small_bet=5, big_bet=10)
    assert chances(play(seats, "bring-in 2, complete 5", stakes=stakes)) == {"call 3": 1}
