from itertools import product

import pytest

from doorcard import evaluate
from doorcard.bots import load_bot
from doorcard.cards import CARDS, format_cards
from doorcard.history import read_hands, record_of, referee
from doorcard.study.coach import advise, review
from doorcard.study.coach.verdicts import verdict
from doorcard.study.stats.hand_stats import study_hand
from tests.dealing import call_down, play
from tests.places import EXAMPLES

TO_THE_RIVER = "complete 5, call 5" + ", check, check" * 3


def option(advice, kind):
    return next(each for each in advice.options if each.action.startswith(kind))


def test_a_river_call_against_a_stated_range_is_an_exact_count():
    view = play(["9s 9h 2c 9d 5s 7h Qc", "?? ?? Kh 8h 3h Jd"], f"{TO_THE_RIVER}, bet 10").view(0)
    unseen = [card for card in CARDS if card not in view.seen_cards]
    hearts = [card for card in unseen if card.suit == 2]
    results = [
        (evaluate(view.own_cards) > evaluate([*down, *view.showing(1)]))
        for down in product(hearts, [card for card in unseen if card.rank == 11], unseen)
        if len(set(down)) == 3
    ]
    share = sum(results) / len(results)
    advice = advise(view, {1: "(h K) (x)"})
    assert 0.1 < share < 0.9
    assert (advice.equity, advice.equity_error) == (pytest.approx(share, abs=1e-9), 0)
    assert option(advice, "call").value == pytest.approx((share * 32 - 10) / 10, abs=1e-9)
    assert advice.pot_odds == 10 / 32


def test_folding_a_hand_that_cannot_lose_is_a_mistake():
    view = play(["As Ks 2c Qs Js Ts 3d", "7c 7d 8h Ah 4d 9c"], f"{TO_THE_RIVER}, bet 10").view(0)
    fold = option(advise(view), "fold")
    assert (fold.is_mistake, fold.loss >= 2.2, fold.verdict[:5]) == (True, True, "Raise")


def test_calling_with_a_hand_that_the_up_cards_beat_is_a_mistake():
    view = play(["5s 9d 2c Jh 7s 3d Qc", "4c 6d Kh Kd Ks 8c"], f"{TO_THE_RIVER}, bet 10").view(0)
    call = option(advise(view), "call")
    assert (call.is_mistake, call.value) == (True, -1)
    assert call.verdict == (
        "Fold. You need 31% to call and have next to no chance: "
        "the three of a kind, kings showing already beats you."
    )


def test_a_free_fold_is_never_the_advice():
    cards = ["5s 9d 2c Jh", "4c 6d Kh Kd"]
    advice = advise(play(cards, "complete 5, call 5, check", rules="online").view(0))
    assert option(advice, "check").value >= 0
    assert advice.best.action != "fold"


def test_dead_cards_are_named():
    cards = ["2h 6h 9h", "?? ?? 3h", "?? ?? Kh", "?? ?? Ah", "?? ?? Qh", "?? ?? Jh"]
    view = play(cards, "complete 5, raise 10, raise 15, raise 20, fold").view(0)
    assert advise(view).best.verdict.endswith("five of your hearts are dead.")


def test_hidden_and_later_cards_change_no_verdict():
    def reviewed(theirs):
        hand = call_down(play(["9s 9h 2c 9d 5s 7h Qc", theirs]))
        return review(referee(record_of(hand.view(0))), 0)

    one = reviewed("As Ad Kh 8h 3h Jd Ac")
    assert one == reviewed("4c 6d Kh 8h 3h Jd 2s")
    assert one[:3] == reviewed("4c 6d Kh 8h 3h Kd 2s")[:3]
    assert [advice.taken for advice in one] == ["bring-in 2", *["check"] * 4]


def test_a_steal_is_counted_only_when_first_in():
    cards = ["5s 9d 2c", "4c 6d 7h", "Jc 3d Ah"]

    def facts(actions):
        hand = play(cards, actions)
        found = study_hand(referee(record_of(hand.view(2))), 2, 0).facts
        assert found.cards == format_cards(hand.cards[2])
        return found.entered, found.could_steal, found.stole, found.big_bets

    assert facts("bring-in 2, fold, complete 5, fold") == (True, True, True, 0.4)
    assert facts("bring-in 2, call 2, complete 5, fold, fold") == (True, False, False, 0.6)
    assert facts("bring-in 2, fold, fold") == (False, True, False, -0.1)


@pytest.mark.parametrize(
    ("equity", "reason"),
    [(0.3, "wins the pot often enough"), (0.52, "a thin edge"), (0.7, "get the money in")],
)
def test_the_reason_for_a_bet_depends_on_the_edge(equity, reason):
    view = play(["As Ad 2c", "Kh Qh Jh"]).view(0)
    bet = view.legal_actions[-1]
    assert reason in verdict(view, bet, bet, equity, None, str)


def test_what_the_expert_often_does_is_never_a_mistake():
    (replay,) = read_hands(EXAMPLES / "hidden-trips.phh")
    for advice in review(replay, 1):
        policy = load_bot("expert").policy(replay.turns[advice.move].view(1))
        often = {str(action) for action, chance in policy.items() if chance >= 0.2}
        assert often
        assert not often & {option.action for option in advice.options if option.is_mistake}
