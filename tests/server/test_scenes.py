from doorcard.history.reading import read_one
from doorcard.protocol.scenes import hand_replay
from doorcard.store.reviewing import review_of
from tests.history.test_sites import STARS, TILT


def test_the_replayer_shows_no_card_early_and_pays_after_rake():
    scenes = hand_replay(read_one(STARS), 2, is_own=True).scenes
    assert [scene.hand.seats[0].cards[0] for scene in scenes[:7]] == [None] * 7
    assert [scene.hand.street for scene in scenes[-3:]] == [5, 6, 7]
    assert [seat.won for seat in scenes[-1].hand.seats] == [59925, 134925, 294850, 0]
    assert scenes[-1].hand.story[-1].text == "The house takes 3.00 of that"


def test_a_mucked_hand_that_the_site_disclosed_is_shown_at_the_end():
    text = TILT.replace("Ann shows [Qs Js Ks]\n", "").replace("[Qs Js Ks", "[Ks")
    text = text.replace("Dealt to Ann [Ks Kd Kh Qd] [Qh]\n", "").replace(
        "Cat wins the side", "Ann mucks\nCat wins the side"
    )
    scenes = hand_replay(
        read_one(text + "Seat 1: Ann mucked [Qs Qh Ks Kd Kh Qd Js]"), 2, is_own=True
    ).scenes
    assert [scene.hand.seats[0].cards[0] for scene in (scenes[0], scenes[-1])] == [None, "Qs"]


def test_the_chart_does_not_guess_which_sorted_card_was_the_river():
    swapped = TILT.replace("Qs Js", "6d 7d")
    one, other = (review_of(text, 2).chances[0].shares for text in (TILT, swapped))
    assert one[:4] == other[:4]
