"""A tournament hand stays one through every format, and is never taken for a cash game's."""

import re
from dataclasses import replace

import pytest

from doorcard import Rules
from doorcard.history import Replay, TournamentHand, phh, read_hands, record_of, referee
from doorcard.history.export import export
from doorcard.history.reading import read_one
from doorcard.study.stats.hand_stats import study_hand
from tests.dealing import random_hand
from tests.history.test_export import forms, read_back
from tests.places import REAL_HANDS, needs_real_hands

FRIDAY = TournamentHand("tour-secret-link", 'Friday {"stud"}', level=49, table=3, seat_count=8)


def played(tournament, game="stud"):
    hand = random_hand(Rules.named("casino", game), 1)[-1]
    return referee(record_of(hand.view(0), tournament=tournament)), 0


@forms
@pytest.mark.parametrize("game", ["stud", "razz", "baseball"])
def test_a_tournament_hand_reads_back_with_its_level_and_table_but_not_its_link(form, game):
    hands = [played(FRIDAY, game), played(None, game)]
    assert FRIDAY.id not in export(hands, form)[0]
    again, cash = read_back(hands, form)
    name = FRIDAY.name if form == "phh" else ""
    assert again.record.tournament == replace(FRIDAY, id=FRIDAY.public_number, name=name)
    assert again.hand.view(0) == hands[0][0].hand.view(0)
    assert cash.record.tournament is None
    units = [study_hand(each, 0, 0).facts.unit for each in (again, cash)]
    assert units == ["tournament chips", "chips"]


def test_the_text_has_the_header_of_a_pokerstars_tournament():
    first, second, *_ = export([played(FRIDAY)], "text")[0].splitlines()
    header = r"\} Tournament #(\d+), Freeroll  7 Card Stud Limit - Level XLIX \(\d+/\d+\) - \d{4}/"
    assert second == f"Table '{re.search(header, first)[1]} 3' 8-max"


def test_pokerkit_finds_the_event_level_and_table():
    from pokerkit import HandHistory

    hand = HandHistory.loads(export([played(FRIDAY)], "phh")[0])
    assert (hand.event, hand.level, hand.table, hand.seat_count) == (FRIDAY.name, 49, 3, 8)


@pytest.mark.parametrize(
    ("fields", "is_tournament"),
    [
        ("", False),
        ("level = 3", True),
        ("level = 3\ncurrency = 'USD'", True),
        ("level = 'deep'\ntable = 4", False),
        ("event = 'Spring Stud Championship'", True),
        ("event = 'High Stakes'\ncurrency = 'USD'", False),
        ("event = 'Friday cash game'", False),
        ("_unit = 'tournament chips'", True),
    ],
)
def test_what_makes_another_programs_phh_a_tournament_hand(fields, is_tournament):
    record = replace(played(None)[0].record, dealt_by_doorcard=False, unit="other chips")
    found = read_one(f"{fields}\n{phh.dumps(record)}").record
    assert bool(found.tournament) == (found.unit == "tournament chips") == is_tournament


@forms
@needs_real_hands
def test_real_tournament_hands_are_known_and_export_as_such(form):
    for path in [*REAL_HANDS.glob("*/*.txt"), *sorted(REAL_HANDS.glob("phh/*"))[:1]]:
        hand = next((each for each in read_hands(path) if isinstance(each, Replay)), None)
        if hand is None:
            continue
        found, text = hand.record.tournament, hand.record.source.partition("\n")[0]
        assert bool(found) == bool(re.search("Tournament #|Sit & Go|^$", text)), path
        if found and text:
            assert (found.id in text, found.table > 0) == (True, True)
            assert bool(found.level) == ("Level" in text)
            [again] = read_back([(hand, hand.record.seen_by)], form)
            assert replace(again.record.tournament, seat_count=found.seat_count) == found
