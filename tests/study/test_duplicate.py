import random
import statistics
from collections import Counter

import pytest

from doorcard import Hand, Rules, Stakes
from doorcard.bots.bot import Plan
from doorcard.bots.policy_bot import PolicyBot
from doorcard.engine import GAMES, SetupError, View
from doorcard.study import PANEL, BotError, Match, duplicate_deck, local_workers, play_match
from doorcard.study.match.scores import Score

CALLER = PANEL["always-call"]


def played_out(deck, seats, folds):
    """Everyone calls, but each seat in ``folds`` gives up on its street."""
    hand = Hand.deal(Rules.named("online"), Stakes(), [1000] * seats, deck)
    while hand.to_act is not None:
        stay = next(action for action in hand.legal_actions if action.kind != "fold")
        leaving = hand.street >= folds.get(hand.to_act, 8)
        hand = hand.apply(hand.legal_actions[0] if leaving else stay)
    return hand


@pytest.mark.parametrize("seats", range(2, 9))
def test_a_seat_gets_the_same_cards_whoever_folds(seats):
    rng = random.Random(seats)
    for seed in range(60):
        deck = duplicate_deck(seats, seed)
        nobody_folds = played_out(deck, seats, {})
        quitters = rng.sample(range(seats), rng.randrange(seats))
        hand = played_out(deck, seats, {seat: rng.randint(3, 6) for seat in quitters})
        for cards, full in zip(hand.cards, nobody_folds.cards, strict=True):
            assert cards[: len(full)] == full[: len(cards)]
        assert hand.community in (None, nobody_folds.community)
        dealt = [hand.community, *(card for cards in hand.cards for card in cards)]
        assert len(set(dealt)) == len(dealt)


def test_at_eight_seats_the_first_four_keep_their_river_cards():
    deck = duplicate_deck(8, 1)
    early, late = (played_out(deck, 8, dict.fromkeys(gone, 4)) for gone in ((4, 5, 6), (5, 6, 7)))
    assert [len(cards) for cards in early.cards[:4]] == [7] * 4
    assert early.cards[:4] == late.cards[:4]


def test_the_community_card_favours_no_card():
    counts = Counter(played_out(duplicate_deck(8, seed), 8, {}).community for seed in range(520))
    # One fair deck in a thousand passes 88, with 51 degrees of freedom.
    assert sum((counts[card] - 10) ** 2 / 10 for card in range(52)) < 88


class Witness:
    def __init__(self):
        self.given = []

    def act(self, view, rng):
        self.given.append(view)
        return CALLER.act(view, rng)


def test_a_bot_plays_each_deal_from_every_seat_and_gets_only_its_view():
    witness = Witness()
    play_match(Match([witness, "always-call", "always-call"], hands=3, seed=1))
    assert {view.seat for view in witness.given} == {0, 1, 2}
    assert len({tuple(cards[2] for cards in view.cards) for view in witness.given}) == 1
    for view in witness.given:
        assert type(view) is View
        assert all(view.cards[seat][:2] == (None, None) for seat in view.opponents)


@pytest.mark.parametrize(("name", "seats"), [("regular", 2), ("novice", 3), ("novice", 8)])
def test_a_bot_against_itself_comes_out_at_exactly_zero(name, seats):
    scores = play_match(Match([name] * seats, hands=30 * seats, seed=4))
    assert [score.win_rate for score in scores] == [(0, 0)] * seats


class Whimsical:
    """It ignores the match's randomness, so its luck does not cancel."""

    def __init__(self, seed):
        self.rng = random.Random(seed)

    def act(self, view, rng):
        return self.rng.choice(view.legal_actions)


def test_the_interval_holds_the_truth_about_nineteen_times_in_twenty():
    matches = (Match([Whimsical(n), Whimsical(-n)], hands=60, seed=n) for n in range(1, 101))
    rates = [play_match(match)[0].win_rate for match in matches]
    assert 89 <= sum(abs(mean) <= margin for mean, margin in rates) <= 99


def test_the_interval_is_students_t_over_deals():
    match = Match(["rock", "novice"], hands=60, seed=2)
    deals = [100 * match.play_deals(range(n, n + 1))[0].chips / 10 / 2 for n in range(30)]
    expected = statistics.fmean(deals), 2.04523 * statistics.stdev(deals) / 30**0.5
    assert play_match(match)[0].chips_rate == pytest.approx(expected, rel=1e-4)


def test_a_few_deals_give_no_interval():
    assert play_match(Match(["rock", "novice"], hands=58, seed=2))[0].win_rate.margin is None


def test_a_seed_repeats_at_any_number_of_workers():
    match = Match(["regular", "rock", "novice"], hands=59, seed=9)
    alone = play_match(match)
    assert (alone[0].hands, sum(score.chips for score in alone)) == (60, 0)
    for count in (1, 2):
        with local_workers(count) as workers:
            assert play_match(match, workers) == alone
    assert play_match(Match(["regular", "rock", "novice"], hands=59, seed=10)) != alone


def test_style_tells_the_bots_apart():
    caller, raiser = play_match(Match(["always-call", "always-raise"], hands=40, seed=1))
    assert (caller.played_rate, caller.aggression, caller.showdown_rate) == (1, 0, 1)
    assert (raiser.played_rate, raiser.aggression, raiser.showdown_win_rate) == (1, 1, 0.5)


def test_a_forced_bring_in_is_not_a_hand_played():
    class Folder:
        def act(self, view, rng):
            return view.legal_actions[0]

    score = play_match(Match([Folder(), "always-raise"], hands=20, seed=1))[0]
    # It loses the ante from one seat, and the ante and the bring-in from the other.
    assert (score.played_rate, score.aggression, score.win_rate.mean) == (0, None, -20)


def test_the_slowest_hundredth_of_decisions_is_left_out_of_p99():
    score = Score("bot", 10)
    for ms in [1] * 98 + [50, 852]:
        score.count_decision(ms * 10**6, 0)
    assert (score.mean_ms, score.p99_ms) == pytest.approx((10, 50), rel=0.02)


def test_an_error_carries_the_view_that_shows_it():
    class Faint:
        def act(self, view, rng):
            return CALLER.act(view, rng) if view.street < 5 else {}["river"]

    with pytest.raises(BotError, match="Hand 1 of seed 3: Faint raised KeyError") as caught:
        play_match(Match(["always-call", Faint()], seed=3))
    assert caught.value.view.street == 5
    assert isinstance(caught.value.__cause__, KeyError)


@pytest.mark.parametrize(
    ("bots", "hands", "cause"),
    [
        (["rock"], 2, "2 to 8 bots, not 1"),
        (["rock"] * 9, 2, "2 to 8 bots, not 9"),
        ("rock", 2, "a list of bots"),
        (["rock", "rock"], 0, "1 or more"),
        (["rock", "shark"], 2, "no bot 'shark'"),
    ],
)
def test_a_match_that_cannot_be_played_is_refused(bots, hands, cause):
    with pytest.raises(SetupError, match=cause):
        Match(bots, hands)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("rules", ["home", "casino", "online"])
def test_the_panel_plays_a_full_table_of_every_game(game, rules):
    match = Match([*PANEL, *["always-call"] * 3], 16, 1, Rules.named(rules, game))
    scores = play_match(match)
    assert sum(score.chips for score in scores) == 0
    assert all(score.decisions >= 16 for score in scores)


def test_a_bot_is_warmed_up_before_its_first_decision_is_timed():
    calls = []
    bot = PolicyBot(
        "slow", lambda _: calls.append("decide") or Plan(), warm_up=lambda: calls.append("warm up")
    )
    play_match(Match([bot, "rock"], hands=2, seed=1))
    assert calls[:2] == ["warm up", "decide"]


@pytest.mark.parametrize("game", GAMES)
def test_heads_up_the_luck_is_taken_out_without_moving_the_mean(game):
    score, other = play_match(Match(["novice", "always-call"], 1200, 1, Rules.named(game=game)))
    assert score.win_rate.mean == -other.win_rate.mean
    assert score.win_rate.margin < 0.85 * score.chips_rate.margin
    assert score.win_rate.mean == pytest.approx(score.chips_rate.mean, abs=score.chips_rate.margin)
