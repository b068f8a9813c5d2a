"""Bots that are told how each hand ended."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from doorcard import Rules
from doorcard.study import PANEL, BotError, Match, Workers, local_workers, play_match

CALLER = PANEL["always-call"]
TIRING = """
class Tiring:
    hands = 0
    def act(self, view, rng):
        return view.legal_actions[0 if self.hands >= 30 else -1]
    def hand_ended(self, view):
        self.hands += 1
"""


class Diarist:
    def __init__(self, plays=CALLER):
        self.act, self.endings = plays.act, []

    def hand_ended(self, view):
        self.endings.append(view)


@pytest.mark.parametrize("game", ["stud", "stud8", "baseball"])
def test_a_bot_is_told_every_ending_with_no_card_that_was_not_shown(game):
    diarist = Diarist(PANEL["rock"])
    bots = [diarist, "novice", "bluffer"]
    score = play_match(Match(bots, 45, 1, Rules.named(game=game)))[0]
    assert len(diarist.endings) == 45
    assert sum(view.outcome.net[view.seat] for view in diarist.endings) == score.chips
    for view in diarist.endings:
        shown = view.in_hand if len(view.in_hand) > 1 else ()
        for seat, cards in enumerate(view.cards):
            down = view.rules.game.deal.down_cards(cards)
            assert {card is not None for card in down} == {seat in (view.seat, *shown)}
    assert {len(view.in_hand) > 1 for view in diarist.endings} == {True, False}
    assert {view.seat in view.in_hand for view in diarist.endings} == {True, False}


@pytest.mark.parametrize("seats", [2, 3])
def test_a_bot_that_remembers_every_deal_never_meets_one_again(seats):
    class Recaller:
        """Knows a deal by its up cards, and keeps its notes where no new instance would help."""

        notes, recalled = {}, []

        def act(self, view, rng):
            if view.street == 5:
                boards = frozenset(map(view.showing, range(seats)))
                if self.notes.setdefault(boards, view.own_cards) != view.own_cards:
                    self.recalled.append(view)
            return CALLER.act(view, rng)

    class Learning(Recaller):
        def hand_ended(self, view):
            pass

    rivals = [CALLER] * (seats - 1)
    play_match(Match([Learning(), *rivals], 60, seed=1))
    assert (len(Recaller.notes), Recaller.recalled) == (60, [])
    # The same notes do give away a duplicate deal.
    play_match(Match([Recaller(), *rivals], 6, seed=2))
    assert Recaller.recalled


def test_a_bots_memory_lasts_the_match_at_any_number_of_workers(tmp_path):
    (tmp_path / "tiring.py").write_text(TIRING)
    match = Match([f"{tmp_path}/tiring.py:Tiring"] * 2 + ["always-call"], 90, seed=1)
    alone = play_match(match)
    # Each seat has its own instance, which plays exactly its first thirty hands.
    assert [score.hands_played for score in alone[:2]] == [30, 30]
    with local_workers(2) as workers:
        assert play_match(match, workers) == alone


def test_a_bot_given_as_an_object_keeps_what_it_learned_in_the_order_played():
    alone, shared = Diarist(), Diarist()
    play_match(Match([alone, "novice"], 40, seed=1))
    with ThreadPoolExecutor(3) as pool:
        play_match(Match([shared, "novice"], 40, seed=1), Workers(pool, 3))
    assert shared.endings == alone.endings
    assert [view.seat for view in alone.endings].count(0) == 20


def test_an_error_while_learning_names_the_hand():
    class Forgetful(Diarist):
        def hand_ended(self, view):
            return {}["notes"]

    with pytest.raises(BotError, match="Hand 1 of seed 3: Forgetful's hand_ended raised KeyError"):
        play_match(Match([Forgetful(), "novice"], seed=3))
