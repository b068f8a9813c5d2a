import random
from dataclasses import replace
from itertools import combinations
from statistics import fmean

import numpy as np
import pytest

from doorcard import Action, Deck, Hand, Rules, Stakes
from doorcard.bots import PolicyBot, load_bot
from doorcard.bots.bot import Plan
from doorcard.bots.policies import Plans
from doorcard.cards import CARDS, format_cards, parse_cards
from doorcard.engine import GAMES, SetupError, Street
from doorcard.odds import equity
from doorcard.odds.holdings import blind_view, view_holding
from doorcard.odds.masks import WHOLE_DECK, mask_of
from doorcard.odds.ranges import Range
from doorcard.odds.sampling import shares_by_holding
from doorcard.study import PANEL, BotError, duplicate_deck, local_workers
from doorcard.study.best_response import Duel, Forecast, Method, Responder, measure, rehearse
from doorcard.study.best_response.forecast import Example, Position
from doorcard.study.best_response.late_streets import late_street_gains
from tests.dealing import play

ALWAYS_FOLD = PolicyBot("always-fold", lambda _: Plan(stay=0.0), lambda *_: Plans(stay=0.0))


def responder_after(cards, actions, seat, bot, method=None):
    """A responder that has watched these actions from its seat."""
    hand = play(cards)
    responder = Responder(hand.view(seat), bot, method or Method(), random.Random(1))
    for action in map(Action.parse, actions.split(",")):
        responder.follow(action)
        hand = hand.apply(action)
        if responder.spot.ends_street:
            responder.see(hand.view(seat))
    return responder


@pytest.mark.parametrize("whole_street", [True, False])
def test_a_bot_that_always_folds_loses_all_that_it_is_forced_to_put_in(whole_street):
    # An ante in one seat, and an ante and a bring-in in the other: 4 chips in two hands.
    report = measure(Duel(ALWAYS_FOLD, 1, Method(whole_street=whole_street)), 60)
    assert report.chips_rate == (20, 0)
    assert min(leak.folds for leak in report.leaks) == pytest.approx(1)


def most_to_win_from_a_caller(own, other):
    """The chips gained over calling down: bet exactly when ahead, and fold the worst starts."""
    gain, open_pair = 0, any(held[2].rank == held[3].rank for held in (own, other))
    for street, bet in zip(
        GAMES["stud"].streets, (3, 10 if open_pair else 5, 10, 10, 10), strict=True
    ):
        theirs = "?? ?? " + format_cards(other[2:street][:4]) + " ??" * (street == 7)
        odds = equity([format_cards(own[:street]), theirs], samples=20_000, seed=1, threads=1)
        edge = 2 * odds.shares[0] - 1
        if street is Street.THIRD and own[2] > other[2] and 3 * edge < -1:
            return -1 - 3 * edge
        gain += bet * max(edge, 0)
    return gain


def test_always_call_loses_what_betting_exactly_when_ahead_must_win():
    report, worked_out = measure(Duel(PANEL["always-call"], 2), 60), []
    for deal, hands in enumerate(report.deals):
        cards = duplicate_deck(2, f"2/{deal}/cards").reserved
        for seat, played in enumerate(hands):
            worked_out.append(most_to_win_from_a_caller(cards[seat], cards[1 - seat]))
            gain = sum(deviation.gain for deviation in played.deviations)
            assert gain == pytest.approx(worked_out[-1], abs=0.5)
    # Calling down would break even. A chip a hand is ten big bets in a hundred hands.
    mean, margin = report.win_rate
    assert mean == pytest.approx(10 * fmean(worked_out), abs=margin)
    assert mean > 50


@pytest.mark.parametrize("name", ["always-raise", "rock", "bluffer"])
def test_it_beats_each_simple_habit(name):
    mean, margin = measure(Duel(PANEL[name], 3), 60).win_rate
    assert mean > margin


def test_the_estimate_agrees_with_the_chips_and_is_steadier():
    report = measure(Duel(load_bot("novice"), 4), 200)
    (estimate, narrow), (chips, wide) = report.win_rate, report.chips_rate
    assert abs(estimate - chips) < wide
    assert narrow < wide / 2


def test_the_range_is_what_bayes_rule_gives_on_every_street():
    cards, bot = ["9s 4d 2c 7d Jc Ts 3h", "Ks Kh Ac 7h 8d 8s 5c"], load_bot("novice")
    actions = "bring-in 2, complete 5, call 3, check, check, bet 10, call 10, check, check, bet 10"
    spot = responder_after(cards, actions, 0, bot).spot
    found = dict(zip(map(tuple, spot.setting.holdings.tolist()), spot.weights, strict=True))

    def likelihood(first, second, river):
        hand, chance = play(cards), 1.0
        for action in map(Action.parse, actions.split(",")):
            if hand.to_act == 1:
                down = [first, second, river][: 2 + (hand.street == 7)]
                chance *= bot.policy(view_holding(blind_view(hand.view(0)), down)).get(action, 0)
            hand = hand.apply(action)
        return chance

    unseen = sorted(set(CARDS).difference(parse_cards(cards[0] + " Ac 7h 8d 8s")))
    threes = random.Random(1).sample(list(combinations(unseen, 3)), 40)
    by_bayes = np.array(
        [likelihood(a, b, c) + likelihood(a, c, b) + likelihood(b, c, a) for a, b, c in threes]
    )
    kept = np.array([found.get(three, 0) for three in threes])
    assert len(set(by_bayes)) > 3
    assert kept / kept.sum() == pytest.approx(by_bayes / by_bayes.sum())
    assert sum(found.values()) == pytest.approx(1)
    assert set(found) <= set(combinations(unseen, 3))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("street", [4, 6, 7])
def test_shares_agree_with_the_odds_calculator(game, street):
    cards = ["6s 4d 2c 7d Ac Ts 3h", "Ks 2h 8c 7h 3d 8s 5c"]
    hand = play(cards, game=game)
    while hand.street < street:
        hand = hand.apply(next(a for a in hand.legal_actions if a.kind != "fold"))
    view, (own, theirs) = hand.view(0), map(mask_of, hand.cards)
    board, deck = mask_of(view.showing(1)), WHOLE_DECK ^ mask_of(view.seen_cards)
    down = Range((theirs ^ board).bit_count(), np.array([theirs ^ board]), np.ones(1))
    (share,) = shares_by_holding(view.rules.game, own, board, down, deck, 24_000, seed=1)
    expected = equity([format_cards(held) for held in hand.cards], game=game).shares[0]
    assert share == pytest.approx(expected, abs=0.01)


def test_the_cards_that_it_cannot_see_never_change_its_play(monkeypatch):
    duel, compared, histories, follow = Duel(load_bot("novice"), 5), 0, [], Responder.follow

    def note(responder, action):
        spot = responder.spot
        histories[-1].append((spot.hand.to_act, spot.value, action))
        follow(responder, action)

    monkeypatch.setattr(Responder, "follow", note)
    for deal in range(12):
        stock = Deck.shuffled(deal).stock
        for first, second, river in (stock[11:14], stock[14:17]):
            deck = Deck.arranged([stock[:7], (first, second, *stock[7:11], river)])
            histories.append([])
            duel.play_hand(Hand.deal(Rules.named(), Stakes(), [1000, 1000], deck), 0, deal)
        # Every choice and every value is the same, until the bot itself acts differently.
        for one, other in zip(*histories[-2:], strict=False):
            if one != other:
                assert one[:2] == other[:2] == (1, one[1])
                break
            compared += one[0] == 0
    assert compared > 30


def test_it_can_play_a_hand_in_which_the_bots_down_cards_do_not_exist():
    cards = ["As Ad 2c 2d Ah Ac 3h", "?? ?? Kc 7h 8d Js ??"]
    hand = play(cards, deck=Deck.recorded(cards))
    responder = Responder(hand.view(0), load_bot("novice"), Method(), random.Random(1))
    while (hand.street, hand.to_act) != (7, 0):
        spot = responder.spot
        action = spot.choice if hand.to_act == 0 else spot.passive
        responder.follow(action)
        hand = hand.apply(action)
        if responder.spot.ends_street:
            responder.see(hand.view(0))
    assert str(responder.spot.choice) == "bet 10"


def test_looking_to_the_end_of_the_street_finds_the_check_raise():
    cards, bluffer = ["As Ad 2c Ah Ac 9d 3h", "5s 4d Kc 7h 8d Js 6c"], PANEL["bluffer"]
    actions = "bring-in 2, complete 5, call 3" + ", check, bet 5, call 5"
    patient = responder_after(cards, actions, 0, bluffer)
    hasty = responder_after(cards, actions, 0, bluffer, Method(whole_street=False))
    assert (str(patient.spot.choice), str(hasty.spot.choice)) == ("check", "bet 10")


def test_it_only_checks_and_calls_before_its_first_street():
    report = measure(Duel(load_bot("novice"), 6, Method(Street.SIXTH)), 30)
    assert {leak.street for leak in report.leaks} == {Street.SIXTH, Street.SEVENTH}


@pytest.mark.parametrize("game", GAMES)
def test_with_no_cap_it_keeps_raising_a_maniac_with_a_great_hand_and_gives_up_a_poor_one(game):
    great = "As 2s 3s 4s 5s 6d Kd"
    poor = "Kc Qd 9h 9d Qh 2c Jc" if game == "razz" else "7c 2d 9h Jd 4h 3c Qc"
    duel, rival = Duel(PANEL["always-raise"], 7), "8c 8h 7h 6c Tc Th 5d"
    won, lost = (
        duel.play_hand(play([rival, own], rules="casino", game=game, stacks=[1000] * 2), 1, 0).chips
        for own in (great, poor)
    )
    # Four bets on every street would come to 161 chips, or 181 with a double bet.
    assert 181 < won < 1000
    assert -50 < lost < 0


def test_an_all_in_is_valued_by_what_the_short_stack_can_win():
    hand = play(["As Ad Ac", "9s 4d 2c"], stacks=[100, 4])
    responder = Responder(hand.view(0), PANEL["always-call"], Method(), random.Random(1))
    responder.follow(Action.parse("bring-in 2"))
    share = equity(["As Ad Ac", "?? ?? 2c"]).shares[0]
    # Each player has four chips at stake, however much more the big stack puts in.
    assert responder.spot.choice.is_aggressive
    assert responder.spot.value == pytest.approx(4 * (2 * share - 1), abs=0.05)
    played = Duel(PANEL["always-raise"], 1).play_hand(hand, 0, 0)
    assert (abs(played.chips), played.examples) == (4, [])


def test_a_forecast_learns_what_positions_go_on_to_win():
    shares = np.linspace(0, 1, 400).tolist()
    positions = [Position(Street.FIFTH, 3.0, share, 0.5, 0) for share in shares]
    forecast = Forecast.fitted([[Example(each, 2 * each.share**2)] for each in positions])
    assert forecast.gain(positions[300]) == pytest.approx(2 * shares[300] ** 2, abs=0.02)
    assert forecast.gain(positions[300]._replace(street=Street.SIXTH)) == 0


def test_a_forecast_adds_up_the_streets_to_come():
    fourth, fifth = (Position(street, 2.0, 0.6, 0.5, 0) for street in (Street.FOURTH, Street.FIFTH))
    forecast = Forecast.fitted([[Example(fourth, 0.25), Example(fifth, 0.5)]] * 300)
    assert (forecast.gain(fourth), forecast.gain(fifth)) == pytest.approx((0.75, 0.5), abs=0.01)


def test_rehearsal_teaches_it_that_a_good_hand_will_be_paid_by_a_caller():
    forecast = rehearse(Duel(PANEL["always-call"], 8), 60).forecast
    good, poor = (Position(Street.FOURTH, 1.2, share, 0.5, 0) for share in (0.75, 0.3))
    assert forecast.gain(good) > forecast.gain(poor) + 0.5


def test_a_bot_that_plays_otherwise_than_it_says_is_refused():
    liar = replace(PANEL["always-raise"], decide_all=PANEL["always-call"].decide_all)
    with pytest.raises(BotError, match="not the one that it gave"):
        measure(Duel(liar, 1), 2)


def test_a_bot_that_only_rounds_otherwise_in_a_batch_is_measured():
    caller = PANEL["always-call"]
    rounding = replace(caller, decide_all=lambda view, holdings: Plans(stay=1 - 1e-4))
    assert measure(Duel(rounding, 1), 2).chips_rate == measure(Duel(caller, 1), 2).chips_rate


def test_it_needs_the_start_of_a_heads_up_hand():
    bot, rng = PANEL["always-call"], random.Random(1)
    for view in (
        play(["As Ad 7c", "Kh Qh Jh", "2c 3c 4c"]).view(0),
        play(["As Ad 7c", "Kh Qh Jh"], "bring-in 2").view(0),
        play(["As Ad 7c", "Kh Qh Jh"]).view(None),
    ):
        with pytest.raises(SetupError, match="start of a heads-up hand"):
            Responder(view, bot, Method(), rng)


def test_workers_give_the_same_result():
    duel = Duel(PANEL["rock"], 9)
    with local_workers(1) as workers:
        assert measure(duel, 6, workers) == measure(duel, 6)


def test_against_a_caller_the_exact_response_plays_as_the_local_one():
    bot = PANEL["always-call"]
    exact = measure(Duel(bot, 1, Method(Street.SIXTH, exact=True)), 12)
    local = measure(Duel(bot, 1, Method(Street.SIXTH)), 12)
    assert exact.win_rate.mean == pytest.approx(local.win_rate.mean, abs=25)
    # Against a player who never bets or folds, one street's choice does not bear on the next.
    assert exact.chips_rate == local.chips_rate


def test_copying_a_caller_through_fifth_street_and_then_betting_when_ahead_wins_from_it():
    caller, rules = PANEL["always-call"], Rules.named()
    gains = [late_street_gains(caller, rules, Stakes(), f"1/{hand}") for hand in range(3)]
    # A bet called with an edge of a half, half of the time, is about half a big bet a street.
    assert 2.5 < fmean(each[Street.SIXTH] for each in gains) < 10
    assert all(0 < each[Street.SEVENTH] < each[Street.SIXTH] for each in gains)
