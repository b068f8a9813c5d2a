import json
import re

from doorcard.history import read_hands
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
