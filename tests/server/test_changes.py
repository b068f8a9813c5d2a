"""A reader who applies the changes has the whole state, in Python and on the page."""

import json
import random
import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import doorcard
from doorcard.cards import Deck
from doorcard.engine.games import ALL_GAMES
from doorcard.protocol.broadcast import Broadcast, chat_since
from doorcard.protocol.changes import Compared, Feed, Rebuilder
from doorcard.protocol.messages import TableState
from doorcard.protocol.views import view_of
from doorcard.table import RefusedError, Settings, Table, decide
from doorcard.table import commands as c

PEOPLE = [f"person {n}" for n in range(9)]
KEYS = st.sampled_from(["a", "b", "0", "*", "a.b", "a.*", ""])
VALUES = st.recursive(
    st.none() | st.integers(2, 4),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=12,
)
IN_NODE = """
import { readFileSync } from "node:fs";
const rebuilder = new Rebuilder();
const read = JSON.parse(readFileSync(0, "utf8")).map((frame) => rebuilder.read(JSON.parse(frame)));
process.stdout.write(JSON.stringify(read));
"""


@settings(max_examples=150, deadline=None)
@given(st.lists(VALUES, min_size=2, max_size=5))
def test_any_json_is_rebuilt(values):
    feed, rebuilder = Feed(), Rebuilder()
    states = [{"type": "table", "value": value} for value in values]
    assert [rebuilder.read(feed.message([Compared(state)])) for state in states] == states


def any_settings(rng):
    games = tuple(rng.sample(sorted(ALL_GAMES), 2))
    chips, seen_cards = rng.choice([12, 300]), rng.random() < 0.5
    return Settings(games, hands_a_game=1, seats=8, chips=chips, seen_cards=seen_cards)


def any_command(table, rng):
    who, luck = rng.choice(PEOPLE), rng.random()
    if luck < 0.25:
        return rng.choice(
            [
                *[(who, c.Sit(who))] * 4,
                (who, c.Leave()),
                (who, c.BuyIn()),
                (who, c.Say("again")),
                (who, c.Rename(f"{who}{rng.randrange(3)}")),
                (who, c.Show(table.turn)),
                (who, c.ClaimSeat(rng.choice(PEOPLE))),
                (table.host, c.AnswerClaim(next(iter(table.claims), who), True)),
                (table.host, c.Configure(any_settings(rng))),
            ]
        )
    if luck < 0.26 and not table.to_act:
        return None, c.CutOff(frozenset([who]), True)
    if table.to_act:
        return table.to_act.id, c.Act(str(rng.choice(table.hand.legal_actions)), table.turn)
    if table.status == "waiting":
        return table.host, c.Run("start")
    return None, c.RunOut() if table.running else c.Deal(Deck.shuffled(rng.randrange(10**9)))


def night(seed, steps=200):
    rng = random.Random(seed)
    _, table = decide(Table(), None, c.Open(PEOPLE[0], any_settings(rng)), 0)
    present = PEOPLE
    for now in range(steps):
        with suppress(RefusedError):
            _, table = decide(table, *any_command(table, rng), now)
        present = rng.sample(PEOPLE, 8) if rng.random() < 0.1 else present
        yield table, present, now


def frames_to(viewer, seed, reads):
    """Each frame, with the whole message that it stands for, built with nothing cached."""
    rng, broadcast, feed, chat = random.Random(seed), Broadcast(), Feed(), ()
    for table, present, now in night(seed):
        broadcast.show(table, present, now=now)
        if rng.random() > reads:
            continue
        view = view_of(table, viewer)
        frame = feed.message(
            (*broadcast.parts(viewer), Compared({"view": view and view.model_dump()}))
        ).decode()
        (afresh := Broadcast()).show(table, present)
        seen = view and view.model_dump(mode="json")
        yield frame, json.loads(afresh.to(viewer, now)) | {"view": seen}
        if chat is not table.chat:
            said, chat = chat_since(chat, table.chat), table.chat
            yield said.model_dump_json(), chat_since((), chat).model_dump(mode="json")


@pytest.mark.parametrize("reads", [1, 0.5, 0.1], ids=["quick", "slow", "very slow"])
def test_a_reader_has_the_whole_state_whatever_happens_and_whatever_they_skip(reads):
    hands = 0
    for seed in range(4):
        rebuilder = Rebuilder()
        for frame, expected in frames_to(PEOPLE[seed], f"{reads} {seed}", reads):
            assert rebuilder.read(frame) == expected
            if expected["type"] == "table" and expected["hand"]:
                hand = TableState.model_validate(expected).hand
        hands += hand.number
    assert hands > 12


def test_the_code_on_the_protocol_page_rebuilds_the_same():
    page = (Path(__file__).parents[2] / "docs/programming/protocol.md").read_text("utf-8")
    exec(re.search(r"```python\n(def with_value.*?)```", page, re.DOTALL)[1], names := {})
    for frame, expected in frames_to(PEOPLE[2], 3, 0.7):
        if (message := json.loads(frame))["type"] == "table":
            state = message
        elif message["type"] == "changes":
            assert (state := names["updated"](state, message)) == expected


@pytest.mark.skipif(not shutil.which("node"), reason="needs node")
def test_the_page_rebuilds_the_same_and_never_alters_an_earlier_state():
    frames, expected = zip(*frames_to(PEOPLE[1], 1, 1), *frames_to("rail", 2, 0.3), strict=True)
    script = (Path(doorcard.__file__).parent / "web/js/changes.js").read_text("utf-8")
    command = ["node", "--input-type=module", "-e", script + IN_NODE]
    ran = subprocess.run(command, input=json.dumps(frames), capture_output=True, encoding="utf-8")
    assert json.loads(ran.stdout or "null") == list(expected), ran.stderr


def test_a_chat_line_sends_only_itself_and_the_oldest_drops_off():
    table, rebuilder = decide(Table(), None, c.Open("ann", Settings()), 0)[1], Rebuilder()
    for _ in range(55):
        before, (_, table) = table, decide(table, "ann", c.Say("the same", "Ann"), 0)
        said = chat_since(before.chat, table.chat)
        assert len(said.lines) == 1
        assert len(rebuilder.read(said.model_dump_json())["lines"]) == len(table.chat)
    assert len(table.chat) == 50
