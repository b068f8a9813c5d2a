"""Checks a table's log with nothing but SQL, JSON and the engine: no table code is used."""

import json
import re
import sqlite3
from collections import Counter
from contextlib import closing
from typing import NamedTuple

import psycopg

from doorcard import Action, Deck, Hand, Rules, Stakes, parse_cards

_EVENTS = "SELECT sequence, command_id, at, kind, body FROM events WHERE table_id = {} ORDER BY 1"


class Row(NamedTuple):
    sequence: int
    command_id: str | None
    at: float
    kind: str
    body: dict


def read_log(place, table_id):
    """``place`` is an SQLite file or a PostgreSQL address."""
    on_postgres = str(place).startswith("postgresql://")
    with closing(psycopg.connect(place) if on_postgres else sqlite3.connect(place)) as db:
        rows = db.execute(_EVENTS.format("%s" if on_postgres else "?"), [table_id]).fetchall()
    return [Row(*row[:-1], json.loads(row[-1])) for row in rows]


class Audit:
    def __init__(self, place, table_id):
        self.rows = rows = read_log(place, table_id)
        assert [row.sequence for row in rows] == list(range(1, len(rows) + 1)), "the log has a gap"
        self.commands = Counter(row.command_id for row in rows if row.command_id)
        self.kinds = Counter(row.kind for row in rows)
        self.chips, self.bought = Counter(), Counter()
        self.hands = []
        """Each hand's players, and its state after each sequence number that changed it."""
        self.books = [({}, {})]
        """Everyone's chips, and what they had bought, after each sequence number."""
        for row in rows:
            self._read(row.sequence, row.kind, row.body)
            assert sum(self.chips.values()) == sum(self.bought.values()), "chips made or lost"
            assert min(self.chips.values(), default=0) >= 0, "a stack below zero"
            self.books.append((dict(self.chips), dict(self.bought)))

    def _read(self, sequence, kind, event):
        if kind == "BoughtIn":
            self.chips[event["player"]] += event["chips"]
            self.bought[event["player"]] += event["chips"]
        elif kind == "SeatGiven":
            for book in (self.chips, self.bought):
                book[event["heir"]] += book.pop(event["player"])
        elif kind == "Dealt":
            ids = [player["id"] for player in event["players"]]
            stacks = [player["stack"] for player in event["players"]]
            assert stacks == [self.chips[player] for player in ids], "dealt in with other chips"
            rules, deck = Rules.named(event["rules"], event["game"]), parse_cards(event["cards"])
            assert len(deck) == 52
            hand = Hand.deal(rules, Stakes(**event["stakes"]), stacks, Deck(deck))
            self.hands.append((ids, {sequence: hand}))
        elif kind in ("Acted", "Showed", "HandEnded"):
            ids, states = self.hands[-1]
            hand = states[max(states)]
            if kind == "Acted":
                states[sequence] = hand.apply(Action.parse(event["action"]))
            elif kind == "Showed":
                assert hand.in_hand == (event["hand_seat"],), "shown by another than the winner"
                states[sequence] = hand.show(event["hand_seat"])
            else:
                assert hand.outcome, "paid before the hand was over"
                assert list(hand.outcome.net) == event["net"], "paid otherwise than the cards say"
                self.chips.update(dict(zip(ids, event["net"], strict=True)))

    def may_see(self, visitor, hand_number, sequence):
        """The cards of a hand that a visitor could rightly know at a point in the log."""
        ids, states = self.hands[hand_number - 1]
        hand = states[max(at for at in states if at <= sequence)]
        over = hand.to_act is None
        open_hands = {*hand.turned_up} if over else set()
        cards = {str(hand.community)}
        for seat, held in enumerate(hand.cards):
            whole = ids[seat] == visitor or seat in open_hands
            cards.update(map(str, held if whole else held[2:6]))
        return cards

    def check_message(self, visitor, text):
        """A message may name a card only inside a hand, and only one that its reader may see."""
        message = json.loads(text)
        if isinstance(message, list):
            for hand in message:
                self._check_hand(visitor, hand, float("inf"))
        elif isinstance(message, dict):
            if hand := message.pop("hand", None):
                self._check_hand(visitor, hand, message["sequence"])
            assert not cards_in(message), "a card outside any hand"

    def _check_hand(self, visitor, hand, sequence):
        allowed = self.may_see(visitor, hand["number"], sequence) if "number" in hand else set()
        assert cards_in(hand) <= allowed, "a hidden card was sent"


def cards_in(value):
    """Cards in any string: alone, run together, or with a suit symbol in a sentence."""
    text = json.dumps(value, ensure_ascii=False)
    plain = re.findall(r'(?<=[" ])(?:[2-9TJQKA][cdhs])+(?=[" ,.])', text)
    drawn = "".join(re.findall("[2-9TJQKA][♣♦♥♠]", text)).translate(str.maketrans("♣♦♥♠", "cdhs"))
    return set(re.findall("..", "".join(plain) + drawn))
