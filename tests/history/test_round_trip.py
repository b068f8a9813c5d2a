"""Hands that we write come back the same, and hold only what their seat saw."""

import random
import re
from datetime import UTC, datetime

import pytest
from pokerkit import HandHistory

from doorcard import Rules
from doorcard.engine import GAMES, RULE_SETS
from doorcard.history import phh, read_hands, record_of, referee, save_hand
from tests.dealing import call_down, play, random_hand


def through_text(record):
    ((_, fields),) = phh.split(phh.dumps(record))
    return phh.read(fields, record.name)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_written_hand_reads_back_as_its_seat_saw_it(rules, game):
    for seed in range(250):
        hand = random_hand(Rules.named(rules, game), seed)[-1]
        seat = random.Random(seed).choice([None, *range(len(hand.cards))])
        view = hand.view(seat)
        record = record_of(view, number=seed, played_at=datetime(2026, 1, 2, 3, 4, 5, tzinfo=UTC))
        assert through_text(record) == record
        replay = referee(through_text(record))
        assert (replay.hand.view(seat), replay.net, replay.notes) == (view, hand.outcome.net, ())
        assert replay.hand.cards == view.cards


def test_awkward_names_stay_text():
    names = ['A "b" \\ #c', "Zoë\n[x]\x1b"]
    record = record_of(play(["As Ah 2c", "Ks Kh 8c"], "complete 5, fold").view(0), names)
    assert list(through_text(record).players) == names


def test_pokerkit_replays_a_hand_that_we_write():
    hand = call_down(play(["As Ah 2c 7d 9s Jc 4h", "Ks Kh 8c 3d Tc 5s Qd"], rules="casino"))
    *_, state = HandHistory.loads(phh.dumps(record_of(hand.view(0))))
    assert state.stacks == [103, 97]


def test_saving_never_overwrites(tmp_path):
    record = record_of(play(["As Ah 2c", "Ks Kh 8c"], "complete 5, fold").view(1))
    first = save_hand(record, tmp_path)
    first.write_text(first.read_text() + "# my note\n")
    second = save_hand(record, tmp_path)
    assert first.read_text().endswith("# my note\n")
    assert not re.search("As|Ah", second.read_text())
    assert [replay.net for replay in read_hands(tmp_path)] == [(1, -1), (1, -1)]
