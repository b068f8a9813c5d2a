from tests.bots.spots import CHECKED_TO_THE_RIVER, chances
from tests.dealing import play


def test_usually_limps_in_with_trash_that_the_regular_folds():
    hand = play(["?? ?? 2c", "8d 3h 6s", "?? ?? Kd", "?? ?? Ah", "?? ?? 9s"], "bring-in 2")
    assert chances(hand, "novice")["call 2"] > 0.6
    assert chances(hand, "regular") == {"fold": 1}


def test_chases_with_a_small_pair_against_open_kings():
    hand = play(["5s 5d 2c 9h", "?? ?? Kc Kd"], "bring-in 2, complete 5, call 3, bet 10")
    assert chances(hand, "novice")["call 10"] > 0.5


def test_raises_a_big_hand_only_now_and_then():
    hand = play(["9h 9d 2c 9s 2h 3d Kh", "?? ?? Ac Jd 4c 7s"], CHECKED_TO_THE_RIVER + ", bet 10")
    assert chances(hand, "novice") == {"call 10": 0.5, "raise 20": 0.5}


def test_usually_folds_nothing_on_the_river():
    hand = play(["9h 7d 2c 4s Jh 3d 8h", "?? ?? Ac Jd 4c 7s"], CHECKED_TO_THE_RIVER + ", bet 10")
    assert chances(hand, "novice")["fold"] > 0.7
