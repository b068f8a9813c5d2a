"""A history that was mailed, posted, cut short or saved in another way reads as a clean one."""

import re
import textwrap

import pytest

from doorcard.history import Replay
from doorcard.history.export import export
from doorcard.history.reading import read_one
from tests.history.samples import CARDROOM, CASES, CONTROL, GERMAN, SHOWDOWN, read, records
from tests.history.test_files import TWO
from tests.history.test_sites import STARS, TILT

ALL = "\n".join([STARS, TILT, CARDROOM, SHOWDOWN])


def each_line(form, text=ALL):
    return "".join(form.format(line) + "\n" for line in text.splitlines())


def wrapped(width, text=ALL):
    return "\n".join(textwrap.fill(line, width) for line in text.splitlines())


def assert_reads_as_clean(text):
    assert records(text) == records(ALL)
    assert [read_one(record.source).record for record in records(text)] == records(ALL)


@pytest.mark.parametrize("width", range(30, 101, 2))
def test_wrapped_at_any_width(width):
    assert_reads_as_clean(wrapped(width))


@pytest.mark.parametrize("width", [60, 64, 72, 76, 80])
def test_wrapped_inside_words(width):
    assert_reads_as_clean(re.sub(rf"(.{{{width}}})(?=.)", "\\1\n", ALL))


@pytest.mark.parametrize(
    "text",
    [
        each_line("> > {}"),
        each_line(">>>{}", wrapped(60)),
        each_line("    {}"),
        each_line("[b]{}[/b]"),
        each_line('<span style="color:red">{}</span><br>'),
        f'Look at these: [QUOTE="Ann, post: 7"][size=2]{ALL.strip()}[/size][/QUOTE] Well?',
        f"Hand #1 - my bluff on PokerStars 1234567\n*** Forwarded ***\n```text\n{ALL}```\n",
        ALL.replace("\n\n", ""),
        ALL + "A signature, or a long thread. " * 10_000,
        ALL + "\0" * 4096,
    ],
    ids=range(10),
)
def test_quoted_or_tagged(text):
    assert_reads_as_clean(text)


def test_a_quoted_name_keeps_its_own_mark():
    (record,) = records(each_line("> {}", CONTROL.replace("Bob", ">Bob")))
    assert record.players == ("Ann", ">Bob")


@pytest.mark.parametrize(
    "text", [f"Ann wrote:\n{each_line('> > {}', TWO)}Nice.", f"See [code]{TWO}[/code]\nNice."]
)
def test_quoted_or_tagged_phh(text):
    assert records(text) == records(TWO)
    assert len(records(TWO)) == 2


def test_all_in_capitals():
    assert [hand.net for hand in read(ALL.upper())] == [hand.net for hand in read(ALL)]


@pytest.mark.parametrize(
    ("form", "code", "unit"),
    [
        (r"¥\1", " CNY", "CNY"),
        (r"R$\1", "", "BRL"),
        (r"C$\1", " CAD", "CAD"),
        (r"₴\1", "", "₴"),
        (r"Rs. \1", " INR", "INR"),
        (r"\1 €", "", "EUR"),
        (r"\1 zł", " PLN", "PLN"),
    ],
)
def test_any_currency_is_read_and_exported(form, code, unit):
    (hand,) = read(re.sub(r"\$([0-9.]+)", form, SHOWDOWN).replace(" USD", code))
    assert (hand.net, hand.record.unit) == ((575, -625), unit)
    for kind in ("text", "phh"):
        again = read_one(export([(hand, 0)], kind)[0])
        assert (again.net, again.record.unit) == (hand.net, unit)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_file_cut_anywhere_keeps_its_whole_hand_and_reports_the_other(encoding):
    first = CONTROL.replace("Bob", "Zoë") + "\n"
    data = (first + SHOWDOWN.replace("Bob", "Zoë")).encode(encoding)
    start = len(first.encode(encoding))
    for end in [*range(start + 2, start + 220), *range(start + 220, len(data) - 350, 13)]:
        whole, cut = read(data[:end])
        assert (whole.record.players, whole.net) == (("Ann", "Zoë"), (100, -100))
        assert str(cut).startswith("hands.txt, line 20: ")


def test_a_file_cut_at_its_start_reports_the_first_hand():
    cut, whole = read(CONTROL[40:] + SHOWDOWN)
    assert ("first line is damaged" in str(cut), whole.net) == (True, (575, -625))


@pytest.mark.parametrize(
    ("start", "seat"),
    [
        ("PokerStars Hand #900000000001", "Platz"),
        ("Main PokerStars n°900000000001 ", "Siège"),
        ("Mano n.º 900000000001 de PokerStars", "Asiento"),
        ("Раздача PokerStars №900000000001", "Место"),
        ("Full Tilt Poker Spiel #900000000001", "Platz"),
    ],
)
def test_another_language_is_told_to_save_in_english(start, seat):
    text = GERMAN.replace("PokerStars Hand Nr. 900000000001", start).replace("Platz", seat)
    (alone,) = read(text)
    before, among, after = read(CONTROL + text + SHOWDOWN)
    assert all("in English" in str(error) for error in (alone, among))
    assert all(isinstance(hand, Replay) for hand in (before, after))


def test_americas_cardroom_states_its_pot_without_the_fees():
    (hand,) = read(CARDROOM)
    assert (hand.record.game, hand.net, hand.rake) == ("stud8", (-20, -20), 40)


@pytest.mark.parametrize(("title", "game"), [("7Stud", "stud"), ("Razz ", "razz")])
def test_an_americas_cardroom_tournament_with_an_uncalled_bring_in(title, game):
    low, high = ("Ann", "Bob") if game == "stud" else ("Bob", "Ann")
    (hand,) = read(
        f"Game Hand #82000001 - $500 GTD Tournament #11000001 - {title}(Fixed Limit) - "
        "Level 2 (200.00/400.00)- 2026/07/25 02:31:33 UTC\nTable '1' 8-max\n"
        "Seat 1: Ann (3000.00)\nSeat 2: Bob (3000.00)\nAnn posts ante 20.00\nBob posts ante 20.00\n"
        f"*** 3rd STREET ***\nMain pot 40.00\nDealt to {low} [As Ad 2c]\nDealt to {high} [Kc]\n"
        "Ann brings in 60.00\nBob folds\nAnn does not show\n*** SUMMARY ***\nTotal pot 100.00\n"
        "Seat 1: Ann did not show and won 100.00\nSeat 2: Bob folded on the 3rd Street\n"
    )
    assert (hand.record.game, hand.net, hand.record.unit) == (game, (20, -20), "tournament chips")


def test_americas_cardroom_may_not_pay_the_wrong_player():
    text = (CASES / "acr.txt").read_text("utf-8").replace("1: Ann did", "2: Bob did")
    assert "The record gives Ann -1.00, but the actions give +1.00" in records(text)[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("zeros", [8, 990, 4096])
def test_zeros_left_by_a_crash_between_two_sessions(encoding, zeros):
    data = f"{STARS}\n{chr(0) * zeros}{TILT}".encode(encoding)
    assert records(data) == records(STARS) + records(TILT)


def test_a_very_long_line_of_chat():
    chatty = ALL.replace("*** 4th", f'Railbird said, "{"ha" * 700}"\n*** 4th')
    assert chatty != ALL
    assert_reads_as_clean(chatty)


@pytest.mark.parametrize(
    "form",
    ["Hi,\n\n{}\n-- \nAnn\n", "Look:\n{}\n\nWas I wrong?\nAnn", "[code]{}[/code] Any thoughts?"],
)
@pytest.mark.parametrize("count", [1, 2])
def test_phh_between_a_greeting_and_a_sign_off(form, count):
    text = export([(read_one(STARS), 2)] * count, "phh")[0]
    assert len(records(text)) == count
    assert records(form.format(text.strip())) == records(text)
