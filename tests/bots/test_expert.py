import os
import random
import subprocess
import sys
from functools import partial

import numpy as np
import pytest

from doorcard import Action, Deck, Hand, Rules, Stakes
from doorcard.bots import load_bot
from doorcard.bots.expert import appraise
from doorcard.cards import CARDS, Card, Category, rank_high
from doorcard.odds import equity
from doorcard.odds.holdings import possible_holdings
from doorcard.study import Match, play_match
from tests.bots import spots
from tests.bots.spots import CHECKED_TO_THE_RIVER
from tests.dealing import play

chances = partial(spots.chances, bot="expert")
BET_ON_EVERY_STREET = "bring-in 2, complete 5, call 3, bet 5, call 5" + ", bet 10, call 10" * 2


def turn(hand):
    return hand.view(hand.to_act)


def test_it_plays_big_pairs_and_folds_trash_at_a_full_table():
    others = ["Kh Kd 9s", "3h 3d Ts", "4h 4d Js", "5h 5d Qs"]
    assert chances(play(["6h 6d 2c", "As Ad Ac", *others], "bring-in 2"))["fold"] == 0
    queens = ["6h 6d 2c", "Qc 8d Qd", *others]
    assert chances(play(queens, "bring-in 2"))["fold"] == 0
    completed_behind = "bring-in 2, call 2, complete 5" + ", fold" * 4
    aces = ["6h 6d 2c", "Ac 8d Ad", *others]
    assert chances(play(aces, completed_behind))["raise 10"] > 0.5
    assert chances(play(["6h 6d 2c", "2s 7d 3c", *others], "bring-in 2"))["fold"] == 1


def first_in(game, bring_in=False):
    """At tables of eight, the expert's policy for every start that is first to put chips in."""
    for seed in range(40):
        hand = Hand.deal(Rules.named(game=game), Stakes(), [1000] * 8, Deck.shuffled(seed))
        for action in [] if bring_in else ["bring-in 2", *["fold"] * (seed % 5)]:
            hand = hand.apply(Action.parse(action))
        holdings, _, chances = load_bot("expert").policies(hand.view(None))
        door = hand.view(None).showing(hand.to_act)
        for row, completes in zip(holdings.tolist()[::3], chances[::3, -1], strict=True):
            yield [*(CARDS[card] for card in row), *door], completes


def is_a_big_pair(cards):
    rank = rank_high(cards)
    return rank.category == Category.PAIR and rank.ranks[0] >= Card.parse("Js").rank


def is_three_low(cards):
    return len({card.rank for card in cards if card.low_rank < 7}) == 3


@pytest.mark.parametrize(("game", "is_premium"), [("stud", is_a_big_pair), ("razz", is_three_low)])
def test_first_in_at_a_full_table_it_mostly_completes_its_best_starts(game, is_premium):
    assert np.mean([chance for cards, chance in first_in(game) if is_premium(cards)]) > 0.75


def test_as_the_bring_in_in_stud8_it_does_not_complete_junk():
    def is_junk(cards):
        return not rank_high(cards).category and max(card.low_rank for card in cards) > 7

    assert np.mean([p for cards, p in first_in("stud8", bring_in=True) if is_junk(cards)]) < 0.02


def by_rank(hand, action):
    """The chance of an action with a sample of the possible holdings, worst high hand first."""
    view = turn(hand)
    holdings = possible_holdings(view)[::23]
    ranks = [rank_high([CARDS[c] for c in row] + list(view.showing(view.seat))) for row in holdings]
    found = load_bot("expert").policies(view, holdings).of(Action.parse(action))
    return found[sorted(range(len(ranks)), key=ranks.__getitem__)]


@pytest.mark.parametrize(
    ("game", "cards"),
    [
        ("stud", ["Ts Js 2c Qs Ks 3d As", "Ad Kd Ah Ac 9h 9d 4c"]),
        ("stud8", ["As 2s 3c 4d 5h Kd Qc", "Ad Kc Ah Ac 9h 9d 4c"]),
        ("razz", ["As 2s Kc 3d 4h Qd 5c", "9d 9c Ah 2c 3h 4d 9s"]),
    ],
)
def test_it_never_folds_a_river_hand_that_cannot_lose(game, cards):
    hand = play(cards, BET_ON_EVERY_STREET + ", bet 10", game=game)
    assert (hand.street, hand.to_act) == (7, 0)
    assert chances(hand)["fold"] == 0


def test_left_with_one_opponent_on_the_river_it_raises_its_best_hands_and_folds_its_worst():
    cards = ["Ks 2s 9s 9c 6s Qd Th", "2h 3h Tc", "5d 6d Jc 8c 2d 8h As"]
    actions = "complete 5, fold, call 5, bet 5, call 5" + ", bet 10, call 10" * 2 + ", bet 10"
    hand = play(cards, actions)
    raises, folds = by_rank(hand, "raise 20"), by_rank(hand, "fold")
    assert raises[-5:].min() > 0.4 > 0.2 > raises[:100].mean()
    assert folds[-20:].max() < 0.1 < 0.7 < folds[:100].mean()


def test_it_never_folds_a_royal_flush_to_a_board_of_trips():
    hand = play(
        ["Ks Qs Ts Js As", "2d 3d Ah Ac Ad"], "bring-in 2, call 2, check, check, check, bet 10"
    )
    assert (hand.street, hand.to_act) == (5, 0)
    assert chances(hand)["fold"] == 0


@pytest.mark.parametrize(
    ("game", "cards"),
    [
        ("stud", ["Ks Kd 2c 7d 9h Jc 3s", "4d 5d Ah Ac 8h 6s Qc"]),
        ("stud8", ["Ks Kd 2c 7d 9h Jc 3s", "4d 5d Ah Ac 8h 6s Qc"]),
        ("razz", ["Ks Kd Kc Qd Qh Qc Js", "9d 9c Ah 2c 3h 4d 9s"]),
    ],
)
def test_it_never_calls_the_river_when_the_up_cards_beat_it_at_any_price(game, cards):
    stakes, stacks = Stakes(500, 2, 5, 10), [1000, 1000]
    hand = play(cards, CHECKED_TO_THE_RIVER + ", bet 10", game=game, stakes=stakes, stacks=stacks)
    assert (hand.street, hand.to_act) == (7, 0)
    assert chances(hand)["call 10"] == 0


def test_it_calls_for_a_side_pot_though_an_all_in_board_beats_it():
    cards = ["Ks Kd 2c 7d 7h Jc 3s", "4d 5d Ah Ac As 6s Qc", "2d 3d 4h 8c Th Qs 9c"]
    actions = "complete 5, call 1, call 5" + ", bet 5, call 5" + ", bet 10, call 10" * 2
    hand = play(cards, actions + ", bet 10", stacks=[100, 2, 100])
    assert (hand.street, hand.to_act) == (7, 0)
    assert chances(hand)["fold"] == 0


def test_on_the_river_it_bets_its_best_and_some_of_its_worst_and_calls_by_strength():
    def by_fifths(before, action):
        hands = (
            play([""] * 2, BET_ON_EVERY_STREET + before, deck=Deck.shuffled(seed))
            for seed in range(20)
        )
        return np.mean(
            [[part.mean() for part in np.array_split(by_rank(h, action), 5)] for h in hands], axis=0
        )

    bets, folds = by_fifths(", check", "bet 10"), by_fifths(", bet 10", "fold")
    assert bets[-1] > 0.9
    # Its worst hands bluff more often than its middling ones, which can win by checking.
    assert bets[1] + 0.05 < bets[0] < 0.6
    assert (np.diff(folds) < 0).all()
    assert folds[0] > 0.6
    assert folds[-1] < 0.1


@pytest.mark.parametrize("game", ["stud", "stud8", "razz"])
def test_it_beats_a_player_who_only_calls(game):
    score = play_match(Match(["expert", "always-call"], 100, 1, Rules.named(game=game)))[0]
    assert score.win_rate.mean > score.win_rate.margin


@pytest.mark.parametrize(
    ("stakes", "stack"),
    [(Stakes(), 10**400), (Stakes(10**30, 3**63, 7**40, 2 * 7**40), 9 * 7**40 + 1)],
)
def test_it_plays_with_more_chips_than_a_machine_word_holds(stakes, stack):
    bot, rng = load_bot("expert"), random.Random(1)
    for seed in range(20):
        hand = Hand.deal(Rules.named("casino"), stakes, [stack] * 3, Deck.shuffled(seed))
        while hand.to_act is not None:
            hand = hand.apply(bot.act(turn(hand), rng))
        assert sum(hand.outcome.net) == 0


def test_with_no_cap_it_stops_raising_a_hand_that_can_be_beaten():
    cards = ["9s 9d 2c 9h 4d Jc 3s", "4s 5d Ah Kc 8h 6s Qc"]
    hand = play(cards, CHECKED_TO_THE_RIVER, rules="casino", stacks=[10**6] * 2)
    bot, rng = load_bot("expert"), random.Random(1)
    while hand.to_act is not None and hand.raises < 40:
        view = turn(hand)
        hand = hand.apply(view.legal_actions[-1] if view.seat else bot.act(view, rng))
    assert hand.to_act is None


def test_a_call_with_a_sure_winner_is_worth_the_pot_and_with_a_sure_loser_costs_the_bet():
    rival, actions = "4d 5d Ah Ac 8h 6s Qc", CHECKED_TO_THE_RIVER + ", bet 10"
    call, fold = Action.parse("call 10"), Action.parse("fold")
    winner = appraise(turn(play(["Ts Js 2c Qs Ks 3d As", rival], actions)))
    assert (winner.values[call], winner.values[fold], winner.equity) == ((16, 0), (0, 0), (1, 0))
    assert (str(winner.best), winner.losses[winner.best]) == ("raise 20", (0, 0))
    loser = appraise(turn(play(["Ks Kd 2c 7d 9h Jc 3s", rival], actions)))
    assert (loser.values[call], loser.equity) == ((-10, 0), (0, 0))


@pytest.mark.parametrize("game", ["stud", "stud8", "razz"])
def test_equity_against_players_who_have_not_acted_is_that_against_any_cards(game):
    hand = play(["As 4d 7c", "Kh Qh 9h", "2d 3d Kc"], game=game)
    typed = [" ".join(str(c) if c is not None else "??" for c in h) for h in turn(hand).cards]
    expected = equity(typed, game=game, samples=200_000, seed=1).shares[hand.to_act]
    mean, error = appraise(turn(hand), deals=16_000).equity
    assert mean == pytest.approx(expected, abs=4 * error)
    assert 0 < error < 0.01


def test_an_opponents_bets_narrow_their_range():
    cards = ["9s 9d 2c 7d 4h Jc 3s", "4d 5d Kh Qc 8h 6s Ac"]
    checked = appraise(turn(play(cards, CHECKED_TO_THE_RIVER + ", check"))).equity
    bet = appraise(turn(play(cards, BET_ON_EVERY_STREET + ", bet 10"))).equity
    assert bet.mean < checked.mean - 0.1


def test_an_appraisal_has_every_legal_action_and_its_errors_match_its_scatter():
    view = turn(play(["9s 4d 2c 2d", "Ks Qh Ac 7d"], "bring-in 2, call 2", rules="online"))
    rough, fine = appraise(view, deals=800), appraise(view, deals=32_000)
    assert list(map(str, fine.values)) == ["fold", "check", "bet 5", "bet 10"]
    assert rough == appraise(view, deals=800)
    for action in view.legal_actions[1:]:
        mean, error = rough.values[action]
        assert mean == pytest.approx(fine.values[action].mean, abs=4 * error)
        assert 0 < fine.values[action].error < error / 2


def test_an_appraisal_needs_a_turn_and_enough_deals():
    hand = play(["As Ad 7c", "Kh Qh Jh"])
    with pytest.raises(ValueError, match="the view of the seat to act"):
        appraise(hand.view(1))
    with pytest.raises(ValueError, match="16 or more, not 3"):
        appraise(hand.view(0), deals=3)


def python(script, **settings):
    environment = os.environ | {name: str(value) for name, value in settings.items()}
    done = subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_loading_a_bot_imports_neither_numpy_nor_numba():
    script = """if True:
        import sys
        from doorcard.bots import BOT_NAMES, load_bot
        bots = [load_bot(name) for name in BOT_NAMES]
        print({"numpy", "numba"} & set(sys.modules))
    """
    assert python(script) == "set()\n"


def test_after_warming_up_nothing_compiles_and_no_kernel_goes_out_of_bounds(tmp_path):
    script = """if True:
        import random
        from numba.core import event
        from doorcard import Deck, Hand, Rules, Stakes
        from doorcard.bots.expert import appraise, decide, decide_all, warm_up
        from doorcard.odds.holdings import possible_holdings
        warm_up()
        with event.install_recorder("numba:compile") as compiled:
            for seed in range(21):
                rng, rules = random.Random(seed), Rules.named("casino", GAMES[seed % 3])
                stacks = [rng.choice([3, 40, 400]) for _ in range(2 + seed % 7)]
                hand = Hand.deal(rules, Stakes(), stacks, Deck.shuffled(seed))
                while hand.to_act is not None:
                    decide(view := hand.view(hand.to_act))
                    decide_all(view, possible_holdings(view)[::997])
                    hand = hand.apply(rng.choice(view.legal_actions[-2:]))
        appraise(view, deals=16)
        print(len(compiled.buffer))
    """
    games = "GAMES = 'stud', 'stud8', 'razz'\n"
    assert python(games + script, NUMBA_BOUNDSCHECK=1, NUMBA_CACHE_DIR=tmp_path) == "0\n"
