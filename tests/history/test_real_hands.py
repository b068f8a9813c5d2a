import json
import re
from decimal import Decimal

from doorcard.history import HistoryError, Replay, Skipped, read_hands
from tests.places import REAL_HANDS, needs_real_hands


@needs_real_hands
def test_the_tournament_hands_end_with_their_recorded_stacks(tmp_path):
    rows = map(json.loads, (REAL_HANDS / "expected.jsonl").read_text("utf-8").splitlines())
    expected = {row["hand"]: row["net"] for row in rows if row["file"].startswith("phh/")}
    # With the result taken out of each record, only the actions can give it.
    for path in (REAL_HANDS / "phh").glob("*.phh"):
        text = re.sub(r"finishing_stacks.*", "", path.read_text("utf-8"))
        (tmp_path / path.name).write_text(text, "utf-8")
    for folder in (tmp_path, REAL_HANDS / "phh"):
        nets = {hand.record.name: list(map(str, hand.net)) for hand in read_hands(folder)}
        assert nets == expected
    assert len(expected) == 21


@needs_real_hands
def test_every_site_hand_gives_its_net_and_the_damaged_one_is_named():
    rows = map(json.loads, (REAL_HANDS / "expected.jsonl").read_text("utf-8").splitlines())
    expected = {
        row["hand"]: (row["game"], Decimal(row["rake"]), list(map(Decimal, row["net"])))
        for row in rows
        if not row["file"].startswith("phh/")
    }
    found = list(read_hands(REAL_HANDS / "pokerstars", REAL_HANDS / "fulltilt"))
    assert expected == {
        hand.record.name: (
            hand.record.game,
            hand.record.money(hand.rake),
            list(map(hand.record.money, hand.net)),
        )
        for hand in found
        if isinstance(hand, Replay)
    }
    assert found.count(Skipped("other game")) == 138
    (damaged,) = (str(error) for error in found if isinstance(error, HistoryError))
    assert re.search(r"card\.txt, line \d+: .* is not a card.*#91733835979", damaged)
