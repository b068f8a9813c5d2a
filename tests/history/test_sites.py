"""Site histories, in hands of our own that hold what players' real files may."""

import pytest

from doorcard.history import Skipped, read_hands

# Two all-ins, and the two lows tie: a quartered main pot and two side pots.
STARS = """\
PokerStars Hand #7: 7 Card Stud Hi/Lo Limit (€500/€1,000 EUR) - 2026/01/02 3:04:05 ET
Table 'Razz Limit' 8-max
Seat 1: Zoë (€600 in chips)
Seat 2: Zoë: folds (€1,100 in chips)
Seat 4: a [b] (€9,000.50 in chips)
Seat 5: 李 (€9,000 in chips)
Seat 6: resting (€50 in chips) is sitting out
Zoë: posts the ante €100
Zoë: folds: posts the ante €100
a [b]: posts the ante €100
李: posts the ante €100
*** 3rd STREET ***
Dealt to Zoë [3c]
Dealt to Zoë: folds [3d]
Dealt to a [b] [Ks Kh Kc]
Dealt to 李 [Qc]
Zoë: brings in for €500 and is all-in
Zoë: folds: raises €500 to €1,000 and is all-in
李 said, "a [b]: folds"
a [b]: calls €1,000
李: calls €1,000
*** 4th STREET ***
Dealt to Zoë [3c] [4h]
Dealt to Zoë: folds [3d] [4s]
Dealt to a [b] [Ks Kh Kc] [9d]
Dealt to 李 [Qc] [Jd]
a [b]: bets €500
李: calls €500
*** 5th STREET ***
Dealt to Zoë [3c 4h] [7s]
Dealt to Zoë: folds [3d 4s] [7h]
Dealt to a [b] [Ks Kh Kc 9d] [9s]
Dealt to 李 [Qc Jd] [8c]
a [b]: bets €1,000
李: folds
Uncalled bet (€1,000) returned to a [b]
*** 6th STREET ***
Dealt to Zoë [3c 4h 7s] [Kd]
Dealt to Zoë: folds [3d 4s 7h] [Jc]
Dealt to a [b] [Ks Kh Kc 9d 9s] [Ts]
*** RIVER ***
Dealt to a [b] [Ks Kh Kc 9d 9s Ts] [Td]
*** SHOW DOWN ***
a [b]: shows [Ks Kh Kc 9d 9s Ts Td] (HI: a full house, Kings full of Tens)
a [b] collected €1,000 from side pot-2
Zoë: folds: shows [2h Ac 3d 4s 7h Jc Qd] (HI: high card Ace; LO: 7,4,3,2,A)
a [b] collected €750 from side pot-1
Zoë: folds collected €750 from side pot-1
Zoë: shows [Qh Ad 3c 4h 7s Kd 2d] (HI: high card Ace; LO: 7,4,3,2,A)
a [b] collected €1,198.50 from main pot
Zoë collected €599.25 from main pot
Zoë: folds collected €599.25 from main pot
*** SUMMARY ***
Total pot €4,900 Main pot €2,397. Side pot-1 €1,500. Side pot-2 €1,000. | Rake €3
"""
TILT = """\
Full Tilt Poker Game #8: Table Here (6 max) - 1K/2K Ante 200 - Limit Razz - 03:04:05 ET - 2026/01/02
Seat 1: Ann (300)
Seat 2: Ann folds (10,000)
Seat 3: Cat (10,000)
Ann antes 200
Ann folds antes 200
Cat antes 200
*** 3RD STREET ***
Dealt to Ann [Ks]
Dealt to Ann folds [5d]
Dealt to Cat [Ac 2c] [3c]
Ann brings in for 100, and is all in
Cat: Ann folds
Ann folds calls 300
Cat completes it to 1,000
Ann folds folds
Uncalled bet of 700 returned to Cat
Ann shows [Qs Js Ks]
*** 4TH STREET ***
Dealt to Ann [Qs Js Ks] [Kd]
Dealt to Cat [Ac 2c 3c] [4c]
*** 5TH STREET ***
Dealt to Ann [Qs Js Ks Kd] [Kh]
Dealt to Cat [Ac 2c 3c 4c] [5c]
*** 6TH STREET ***
Dealt to Ann [Qs Js Ks Kd Kh] [Qd]
Dealt to Cat [Ac 2c 3c 4c 5c] [6c]
*** 7TH STREET ***
Dealt to Ann [Qs Js Ks Kd Kh Qd] [Qh]
Dealt to Cat [Ac 2c 3c 4c 5c 6c] [7c]
Cat wins the side pot (400) with 5,4,3,2,A
Cat wins the main pot (900) with 5,4,3,2,A
*** SUMMARY ***
Total pot 1,300 Main pot 900. Side pot 400. | Rake 0
"""
STARS_NET = ["-0.75", "249.25", "1348.50", "-1600.00"]
TILT_NET = ["-300", "-500", "800"]


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "hands.txt").write_bytes(text.encode(encoding))
    return list(read_hands(tmp_path / "hands.txt"))


def net(replay):
    return [str(replay.record.money(amount)) for amount in replay.net]


def test_euros_odd_names_side_pots_and_a_quartered_pot(tmp_path):
    (hand,) = read(tmp_path, STARS)
    assert (net(hand), hand.record.seen_by, hand.rake) == (STARS_NET, 2, 300)
    assert hand.record.players == ("Zoë", "Zoë: folds", "a [b]", "李")


def test_play_money_thousands_and_a_short_bring_in(tmp_path):
    (hand,) = read(tmp_path, TILT)
    assert (net(hand), hand.record.stakes.bring_in) == (TILT_NET, 300)


@pytest.mark.parametrize("line_end", ["\r\n", "\r", " \n\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_encoding_and_line_end_reads_the_same(tmp_path, encoding, line_end):
    text = (STARS.replace("李", "Léa") + TILT).replace("\n", line_end)
    assert list(map(net, read(tmp_path, text, encoding))) == [STARS_NET, TILT_NET]


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("a [b]: calls €1,000", "a [b]: calls €900", "line 20: a [b] cannot call 900.00"),
        ("a [b]: bets €500", "a [b]: checks", "line 28: 李 cannot call 500.00"),
        ("a [b]: bets €500", "李: bets €500", "line 27: 李 acts out of turn"),
        ("[Qc] [Jd]", "[Qc] [Jx]", "line 26: 'Jx' is not a card"),
        ("[Qc Jd] [8c]", "[Qc Jd] [Ks]", "line 33: Ks is dealt twice"),
        ("[Qc Jd] [8c]", "[Qc Jh] [8c]", "line 33: 李's Jd has gone"),
        ("(€9,000.50 in", "(€9.000,50 in", "line 5: '€9.000,50' is not an amount"),
        ("Total pot €4,900", "Total pot €5,000", "line 1: The record gives a pot of 5000.00"),
        ("Rake €3", "Rake €4", "the pot less its rake is 4896.00"),
        ("a [b] collected €750", "Zoë collected €750", "The record gives Zoë +749.25"),
        ("[Ks Kh Kc]\n", "[Ks Qs Kc]\n", "line 25: a [b]'s Qs has gone"),
        ("Uncalled bet (€1,000)", "Uncalled bet (€100)", "The uncalled bet is 1000.00"),
        ("李: posts the ante €100", "李: posts the ante €10", "李's ante"),
        ("Hi/Lo Limit (", "Hi/Lo Limt (", "does not give the game"),
        ("*** SUMMARY ***\n", "", "cut off"),
    ],
)
def test_a_hand_that_disagrees_is_named_with_its_line_and_the_rest_are_read(
    tmp_path, right, wrong, cause
):
    error, other = read(tmp_path, STARS.replace(right, wrong) + TILT)
    assert cause in str(error)
    assert (str(error).endswith("Skipped hand #7."), net(other)) == (True, TILT_NET)


def test_a_hand_copied_from_a_forum_reads_the_same(tmp_path):
    (hand,) = read(tmp_path, TILT.replace(" - ", " – ").replace(" ", "\u00a0"))
    assert net(hand) == TILT_NET


def test_euros_alone_do_not_make_utf_8_look_like_windows_text(tmp_path):
    (hand,) = read(tmp_path, STARS.replace("李", "Lee").replace("ë", "e"))
    assert (net(hand), hand.record.unit) == (STARS_NET, "EUR")


def test_a_mixed_cash_game_and_its_currency(tmp_path):
    header = "HORSE (7 Card Stud Hi/Lo Limit, €500/€1,000 CAD)"
    text = STARS.replace("7 Card Stud Hi/Lo Limit (€500/€1,000 EUR)", header).replace("€", "$")
    (hand,) = read(tmp_path, text)
    assert (net(hand), hand.record.unit, hand.record.bring_in_is_known) == (STARS_NET, "CAD", False)


def test_a_damaged_first_line_costs_only_its_own_hand(tmp_path):
    whole, damaged = read(tmp_path, TILT + STARS.replace("PokerStars", "okerStars"))
    assert (net(whole), "line 46: This hand's first line" in str(damaged)) == (TILT_NET, True)


def test_cancelled_hands_and_other_games_are_skipped(tmp_path):
    cancelled = STARS.partition("*** 3rd")[0] + "Hand cancelled\n*** SUMMARY ***\n"
    holdem = (
        TILT.replace("Limit Razz", "Limit Hold'em").replace("Here", "Razz").replace("3RD", "PRE")
    )
    assert read(tmp_path, cancelled + holdem) == [Skipped("cancelled"), Skipped("other game")]


def test_an_unknown_site_is_told_what_we_read(tmp_path):
    (error,) = read(tmp_path, "***** Hand History for Game 1 *****\n")
    assert str(error).endswith("We read PHH, PokerStars, Full Tilt and Americas Cardroom.")
