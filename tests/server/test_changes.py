"""A reader who applies the changes has the whole state, in Python and on the page."""

import json
import random
import re
import shutil
import subprocess
from collections import defaultdict
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import doorcard
from doorcard.cards import Deck
from doorcard.engine import ALL_GAMES, Rules, Stakes
from doorcard.history.record import TournamentHand
from doorcard.protocol.broadcast import Broadcast, chat_since
from doorcard.protocol.changes import Compared, Feed, Rebuilder
from doorcard.protocol.views import view_of
from doorcard.table import RefusedError, Settings, Table, decide
from doorcard.table import commands as c
from doorcard.table.events import DealtIn, PartOf, Reseated, SeatedEntrant
from tests.room.test_simulation import check_state

CARD = re.compile(r'"([2-9TJQKA][cdhs])"')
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


def tournament_night(seed, steps=250):
    """One table of a tournament, with dead hands, held all-ins and a new field every hand."""
    rng, table = random.Random(seed), Table()
    for now in range(steps):
        if table.is_held:
            commands = [(None, c.TurnUp())]
        elif table.to_act:
            action = str(rng.choice(table.hand.legal_actions))
            commands = [(table.to_act.id, c.Act(action, table.turn))]
        elif table.running:
            commands = [(None, c.RunOut())]
        else:
            commands = [(None, each) for each in next_tournament_hand(table, rng)]
        for by, command in commands:
            _, table = decide(table, by, command, now)
            yield table, PEOPLE, now


def next_tournament_hand(table, rng):
    settings, seats = any_settings(rng), sorted(rng.sample(range(7), rng.randint(2, 6)))
    dealt = tuple(DealtIn(PEOPLE[n], PEOPLE[n], n, rng.choice([3, 12, 60])) for n in seats)
    seated = tuple(SeatedEntrant(*astuple(each), None, False, False, False) for each in dealt)
    part_of = PartOf("tour", "", 1, False, rng.random() < 0.5, False)
    yield c.Reseat(settings, Reseated(part_of, seated, table.hands_dealt, table.sequence), False)
    rules, deck = Rules.named("home", ALL_GAMES[settings.games[0]]), Deck.shuffled(rng.random())
    where, absent = TournamentHand("tour", "", 1, 1, 8), (dealt[0].id,) * (rng.random() < 0.4)
    yield c.DealAsTold(table.hands_dealt + 1, dealt, rules, Stakes(), deck, where, absent)


def frames_to(readers, states, seed):
    """Each reader's frames, with the whole message that each stands for, built with no cache.

    ``readers`` has the chance that each reads a state. They share one Broadcast, as at a table.
    """
    rng, broadcast, feeds, chats = random.Random(seed), Broadcast(), defaultdict(Feed), {}
    for table, present, now in states(seed):
        broadcast.show(table, present, now=now)
        (afresh := Broadcast()).show(table, present)
        for viewer, reads in readers.items():
            if rng.random() > reads:
                continue
            if rng.random() < 0.02:  # a reconnection
                feeds[viewer], chats[viewer] = Feed(), ()
            view = view_of(table, viewer)
            parts = (*broadcast.parts(viewer), Compared({"view": view and view.model_dump()}))
            frame, whole = feeds[viewer].message(parts).decode(), afresh.to(viewer, now)
            seen = table.view(viewer).seen_cards if view else ()
            assert {*CARD.findall(frame)} <= {*map(str, seen)}
            if view and rng.random() < 0.2:
                check_state(table, viewer, whole)
            yield viewer, frame, json.loads(whole) | {"view": view and view.model_dump(mode="json")}
            if (chat := chats.get(viewer, ())) is not table.chat:
                said, chats[viewer] = chat_since(chat, table.chat), table.chat
                whole_chat = chat_since((), table.chat).model_dump(mode="json")
                yield viewer, said.model_dump_json(), whole_chat


@pytest.mark.parametrize("states", [night, tournament_night])
def test_each_reader_has_their_own_whole_state_and_no_other_card_whatever_they_skip(states):
    readers, hands, was_held = {PEOPLE[0]: 1, PEOPLE[1]: 0.5, PEOPLE[2]: 0.1, "rail": 0.3}, 0, False
    for seed in range(4):
        rebuilders = defaultdict(Rebuilder)
        for viewer, frame, expected in frames_to(readers, states, seed):
            assert rebuilders[viewer].read(frame) == expected
            if expected["type"] == "table" and expected["hand"]:
                hand, was_held = expected["hand"], was_held or expected["held"]
        hands += hand["number"]
    assert hands > 12
    assert was_held == (states is tournament_night)


def test_the_code_on_the_protocol_page_rebuilds_the_same():
    page = (Path(__file__).parents[2] / "docs/programming/protocol.md").read_text("utf-8")
    exec(re.search(r"```python\n(def with_value.*?)```", page, re.DOTALL)[1], names := {})
    for _, frame, expected in frames_to({PEOPLE[2]: 0.7}, night, 3):
        if (message := json.loads(frame))["type"] == "table":
            state = message
        elif message["type"] == "changes":
            assert (state := names["updated"](state, message)) == expected


@pytest.mark.skipif(not shutil.which("node"), reason="needs node")
def test_the_page_rebuilds_the_same_and_never_alters_an_earlier_state():
    _, frames, expected = zip(
        *frames_to({PEOPLE[1]: 1}, night, 1),
        *frames_to({"rail": 0.3}, night, 2),
        *frames_to({PEOPLE[1]: 0.5}, tournament_night, 3),
        strict=True,
    )
    # A newer server's message, of a kind that the page does not know, leaves its state alone.
    frames = (frames[0], '{"type": "weather"}', *frames[1:])
    expected = (expected[0], {"type": "weather"}, *expected[1:])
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
