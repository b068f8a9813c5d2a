"""Every case in rules.jsonl. The answers there are model-labelled."""

import json
from pathlib import Path

import pytest

from doorcard import Deck, Stakes
from tests.dealing import call_down, legal, play

CASES = [
    json.loads(line)
    for line in Path(__file__).with_name("rules.jsonl").read_text("utf-8").splitlines()
]


def cases(kind):
    chosen = [case for case in CASES if case["kind"] == kind]
    return pytest.mark.parametrize("case", chosen, ids=[case["id"] for case in chosen])


@cases("showdown")
def test_showdown(case):
    outcome = call_down(play(case["hands"], game=case["game"])).outcome
    winners = {award.side: list(award.winners) for award in outcome.awards}
    assert (winners.get("high", []), winners.get("low", [])) == (case["high"], case["low"])


@cases("hand")
def test_hand(case):
    hand = play(
        case["cards"],
        ",".join(case["actions"]),
        rules=case["rules"],
        game=case["game"],
        stacks=case["stacks"],
        stakes=Stakes(case["ante"], case["bring_in"], case["small_bet"], case["big_bet"]),
        deck=Deck.arranged(case["cards"], community=case.get("community")),
    )
    seen = {"to_act": hand.to_act, "legal": legal(hand)}
    if hand.outcome is not None:
        seen["net"] = list(hand.outcome.net)
    assert seen == case["then"]
