"""The ledger's payments, its exports, and the summary."""

import csv
import io
import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest

from doorcard import Deck
from doorcard.cards import CARDS
from doorcard.room.night import summary
from doorcard.room.night.ledger import ledger_of
from doorcard.room.night.payments import MOST_SEARCHED, balances, fewest_payments
from doorcard.room.night.spreadsheet import payments_csv, results_csv
from doorcard.table import Settings
from doorcard.table import commands as c
from doorcard.table.state import Player
from tests.server.visiting import Visitor
from tests.serving import Server
from tests.staging import Stage


def zero_sum(rng, count, size):
    amounts = [rng.randint(-size, size) for _ in range(count - 1)]
    return [*amounts, -sum(amounts)]


def settle(amounts):
    """How many payments, and whether they are known to be the fewest. They must settle it."""
    owed = {f"p{number}": amount for number, amount in enumerate(amounts)}
    payments, is_fewest = fewest_payments(owed)
    left = Counter(owed)
    for payer, payee, amount in payments:
        assert owed[payer] < 0 < min(amount, owed[payee])
        left.update({payer: amount, payee: -amount})
    assert not any(left.values())
    return len(payments), is_fewest


@cache
def fewest_by_brute_force(amounts):
    if not amounts:
        return 0
    first, *others = amounts
    return min(
        size + fewest_by_brute_force(tuple(x for n, x in enumerate(others) if n not in group))
        for size in range(len(amounts))
        for group in combinations(range(len(others)), size)
        if first + sum(others[n] for n in group) == 0
    )


def test_no_fewer_payments_would_do():
    rng = random.Random(1)
    for _ in range(300):
        amounts = zero_sum(rng, rng.randint(1, 10), rng.choice([4, 12, 60]))
        assert settle(amounts) == (fewest_by_brute_force(tuple(amounts)), True)


def test_groups_are_found_up_to_the_limit_and_past_it_the_night_is_still_settled():
    rng = random.Random(2)
    amounts = [x for _ in range(MOST_SEARCHED // 4) for x in zero_sum(rng, 4, 10**9)]
    rng.shuffle(amounts)
    assert settle([*amounts, 5, -5, 0]) == (MOST_SEARCHED // 4 * 3 + 1, True)
    assert settle(zero_sum(rng, 100, 10**9)) == (99, False)


def test_rounding_balances_and_costs_nobody_a_whole_cent():
    rng = random.Random(3)
    for _ in range(200):
        results = dict(enumerate([*zero_sum(rng, 7, 500), 0]))
        value = Fraction(rng.randint(1, 999), 100)
        owed = balances(results, value)
        assert sum(owed.values()) == 0
        assert all(abs(owed[person] - chips * value) < 1 for person, chips in results.items())


def ledger(results, chip_value="0.25", currency="$"):
    players = [
        Player(f"id{n}", name, None, "novice" if name == "Deuce" else None, 300 + won, 300)
        for n, (name, won) in enumerate(results)
    ]
    return ledger_of(players, Settings(name="Friday", chip_value=chip_value, currency=currency))


@pytest.mark.parametrize(
    ("people", "payments"),
    [
        ((40, -30, -90), ["Cat pays Ann $7.50", "Bob pays Ann $2.50"]),
        ((90, 30, -40), ["Cat pays Ann $7.50", "Cat pays Bob $2.50"]),
        ((-10, -20, 0), []),
    ],
)
def test_bots_neither_pay_nor_are_paid(people, payments):
    text = ledger([*zip(("Ann", "Bob", "Cat"), people, strict=True), ("Deuce", -sum(people))]).text
    assert [line for line in text.splitlines() if " pays " in line] == payments
    assert f"the {abs(sum(people))} chips that they" in text


def test_the_text_for_a_chat_tells_namesakes_apart():
    assert ledger([("Bob", -150), ("Ann", 0), ("bob", 150)], "10", "kr").text == (
        "Friday\n\nResults, in chips:\nbob (2) +150\nAnn 0\nBob -150\n\n"
        "To settle up:\nBob pays bob (2) 1,500 kr\n\nA chip is worth 10 kr."
    )


def test_names_stay_text_in_a_spreadsheet():
    plain = ['Al "Ace", Jr', "Zoë", "李雷", "May", "Player 2", "🂡 Ann"]
    at_risk = ["=1+1", "+1", "-Al", "@SUM(A1)", "007", "1e5", "May 5", "TRUE", "€5", "\uff1d1+1"]
    found = ledger([("a;=1+1", -16), *((name, 1) for name in plain + at_risk)])
    for text, column in ((results_csv(found), 0), (payments_csv(found), 1)):
        assert text.startswith("\ufeff")
        rows = list(csv.reader(io.StringIO(text[1:])))
        assert {*plain, *(f"'{name}" for name in at_risk)} <= {row[column] for row in rows}
        assert '"a;\'=1+1"' in text
    assert rows[1][2] == "0.25"


def play_out(stage, rng):
    while stage.table.running:
        if stage.table.is_running_out:
            stage.do(None, c.RunOut())
        else:
            stage.play(str(rng.choice(stage.table.hand.legal_actions[-2:])))


def deal(stage, rng):
    for person in stage.table.people:
        if not person.stack:
            stage.do(person.id, c.BuyIn())
    stage.now += 75
    return stage.do(None, c.Deal(Deck(tuple(rng.sample(CARDS, len(CARDS))))))


def test_the_summary_agrees_with_the_table_hand_by_hand(tmp_path):
    rng, path, pots, results = random.Random(4), tmp_path / "room.sqlite", [], []
    stage = Stage("ann", "bob", "cat", games=("stud8", "baseball"), hands_a_game=10)
    stage.host(c.Run("start"))
    for number in range(1, 31):
        deal(stage, rng)
        if number == 12:
            stage.call_to(5).do(None, c.CutOff(frozenset(["bob"]), for_good=True))
            stage.do("new", c.ClaimSeat("bob")).host(c.AnswerClaim("new", True), c.Run("start"))
            results.append(results[-1])
            continue
        play_out(stage, rng)
        if number == 20:
            stage.do("cat", c.Leave()).do("newer", c.ClaimSeat("cat"))
            stage.host(c.AnswerClaim("newer", True)).do("newer", c.Sit("Cat"))
        pots.append((-sum(pot.chips for pot in stage.table.hand.outcome.pots), number))
        results.append({player.name: player.result for player in stage.table.players.values()})
    deal(stage, rng).save(path)

    with Server(path) as server:
        stranger = Visitor(server.url).http
        found = stranger.get("/api/tables/staged/summary").json()
        assert stranger.get("/api/tables/staged/ledger/payments.csv").status_code == 400
        assert stranger.get("/api/tables/staged/ledger?chip_value=lots").status_code == 400
        exported = stranger.get("/api/tables/staged/export?form=phh").text
        assert ["[11]\n" in exported, "[12]\n" in exported] == [True, False]
        paid = stranger.get("/api/tables/staged/ledger/payments.csv?chip_value=0,5").text
    lines = {line["name"]: found["results"][line["id"]] for line in found["ledger"]["lines"]}
    assert lines == {name: [0, *(each[name] for each in results)] for name in ("Ann", "Bob", "Cat")}
    assert [(-pot["chips"], pot["hand"]) for pot in found["pots"]] == sorted(pots)[:5]
    assert [game["hands"] for game in found["games"]] == [20, 9]
    owed = sum(chips for chips in results[-1].values() if chips > 0) / 2
    assert sum(float(row["Amount"]) for row in csv.DictReader(io.StringIO(paid))) == owed


def test_a_long_night_is_charted_at_fewer_points_and_ends_at_its_last_hand():
    tally = summary.Tally(range(1, 1002))
    for number in range(1, 1002):
        tally.end_hand(number, ["ann", "late" if number > 900 else "bob"], [1, -1])
    assert len(tally.after_hands) <= summary.CHART_POINTS + 1
    assert tally.results["ann"][:-1] == tally.after_hands
    assert tally.results["late"][:-1] == [min(0, 900 - number) for number in tally.after_hands]
    assert tally.after_hands[-1] == 1001
