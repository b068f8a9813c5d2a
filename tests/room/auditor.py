"""Checks a table's log with nothing but SQL, JSON and the engine: no table code is used."""

import json
import re
import sqlite3
from collections import Counter
from contextlib import closing
from typing import NamedTuple

import psycopg

from doorcard import Action, Deck, Hand, Stakes, parse_cards
from doorcard.engine.stored_rules import rules_from_json, stored_rules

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
        turns = Turns()
        for row in rows:
            turns.read(row.kind, row.body)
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
        elif kind == "Reseated":
            # The stacks of a hand that the tournament has yet to hear of stay the table's own.
            is_ahead = event["hands_reported"] < len(self.hands)
            own = {player: self.chips[player] for player in self.hands[-1][0]} if is_ahead else {}
            self.chips = Counter({p["id"]: own.get(p["id"], p["stack"]) for p in event["players"]})
            self.bought = self.chips.copy()
        elif kind == "Dealt":
            ids = [player["id"] for player in event["players"]]
            stacks = [player["stack"] for player in event["players"]]
            assert stacks == [self.chips[player] for player in ids], "dealt in with other chips"
            whole = event.get("full_rules") and rules_from_json(json.dumps(event["full_rules"]))
            rules = stored_rules(event["rules"], event["game"], whole)
            deck = parse_cards(event["cards"])
            assert len(deck) == 52
            hand = Hand.deal(rules, Stakes(**event["stakes"]), stacks, Deck(deck))
            self.hands.append((ids, {sequence: hand}))
            self._is_called_off = False
            self._dead = {ids.index(player) for player in event.get("absent", ())}
        elif kind == "HandCalledOff":
            _, states = self.hands[-1]
            assert not states[max(states)].outcome, "called off when the winner was known"
            self._is_called_off = True
        elif kind in ("Acted", "Showed", "Mucked", "HandEnded"):
            assert not self._is_called_off, "played on after it was called off"
            ids, states = self.hands[-1]
            hand = states[max(states)]
            if kind == "Acted":
                states[sequence] = hand.apply(Action.parse(event["action"]))
            elif kind == "Mucked":
                assert event["hand_seat"] in self._dead, "a live hand was mucked"
                states[sequence] = hand.muck(event["hand_seat"])
            elif kind == "Showed":
                assert hand.in_hand == (event["hand_seat"],), "shown by another than the winner"
                states[sequence] = hand.show(event["hand_seat"])
            else:
                assert hand.outcome, "paid before the hand was over"
                assert list(hand.outcome.net) == event["net"], "paid otherwise than the cards say"
                is_live = [seat not in self._dead for seat in hand.claimants]
                assert all(is_live) or len(self._dead) == len(ids), "a dead hand won"
                self.chips.update(dict(zip(ids, event["net"], strict=True)))

    def may_see(self, visitor, hand_number, sequence):
        """The cards of a hand that a visitor could rightly know at a point in the log."""
        hand, open_seats = self._as_known(visitor, hand_number, sequence)
        cards = {str(hand.community)}
        for seat, held in enumerate(hand.cards):
            cards.update(map(str, held if seat in open_seats else face_up(hand.rules.game, held)))
        return cards

    def _as_known(self, visitor, hand_number, sequence):
        """The hand at a point in the log, and the seats whose down cards a visitor knows."""
        ids, states = self.hands[hand_number - 1]
        hand = states[max(at for at in states if at <= sequence)]
        own = {seat for seat, player in enumerate(ids) if player == visitor}
        return hand, own | ({*hand.turned_up} if hand.to_act is None else set())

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
        if "number" in hand:
            played, open_seats = self._as_known(visitor, hand["number"], sequence)
            wild = played.rules.game.wild
            if wild.low_hole and not wild.follow:
                hidden = (x for seat, x in enumerate(hand["seats"]) if seat not in open_seats)
                assert all({*x["wild"]} <= {*wild.ranks} for x in hidden), "a wild rank was told"


class Turns:
    """Checks the order of things: picks, games, the first card, and the waiting list."""

    def __init__(self):
        self.settings, self.locked, self.picker, self.picked = {}, False, None, None
        self.seats, self.waiting, self.claimants = {}, [], set()
        self.first_dealt = None

    def read(self, kind, event):
        player = event.get("player")
        if kind == "SettingsChanged":
            self.settings = event["settings"]
        elif kind == "LockChanged":
            self.locked = event["locked"]
        elif kind == "PickPassed":
            assert player is None or player in self.seats, "the pick went to one with no seat"
            self.picker, self.picked = player, None
        elif kind == "Picked":
            assert player == self.picker, "picked out of turn, or twice"
            self.picker, self.picked = None, event["game"]
        elif kind == "Dealt":
            self._check_deal(event)
        elif kind == "BeganWaiting":
            assert player not in self.seats, "in line with a seat"
            self.waiting = [*(x for x in self.waiting if x != player), player]
        elif kind in ("MovedToFront", "StoppedWaiting"):
            self.waiting.remove(player)
            self.waiting[:0] = [player] * (kind == "MovedToFront")
        elif kind == "SeatClaimed":
            self.claimants.add(event["claimant"])
        elif kind == "Seated":
            self._check_seating(player, event["seat"])
        elif kind == "Left":
            del self.seats[player]
        elif kind == "SeatGiven":
            if player in self.seats:
                self.seats[event["heir"]] = self.seats.pop(player)
            self.waiting = [x for x in self.waiting if x != player and x not in self.seats]

    def _check_deal(self, event):
        listed = [x if isinstance(x, str) else x["name"] for x in self.settings["games"]]
        assert event["game"] in listed, "a game that the host did not list"
        if self.settings.get("dealers_choice"):
            assert event["game"] == self.picked, "not the game that was picked"
        seats = [player["seat"] for player in event["players"]]
        first = seats.index(min(seats))
        assert seats[first:] + seats[:first] == sorted(seats), "not dealt clockwise"
        if event["game"] == "follow-the-queen":
            assert seats[0] != self.first_dealt, "the first card did not move on"
            self.first_dealt = seats[0]

    def _check_seating(self, player, seat):
        ahead = self.waiting[: [*self.waiting, player].index(player)]
        # A lock or a request for a lost seat can rightly pass someone over.
        if not self.locked:
            owed = [x for x in ahead if x not in self.claimants]
            assert len(self.seats) + len(owed) < self.settings["seats"], "the line was jumped"
        self.seats[player] = seat
        self.waiting = [x for x in self.waiting if x != player]


def face_up(game, held):
    """A seat's up cards, worked out from the game's streets and not by the engine."""
    cards, up = iter(map(str, held)), []
    for street in game.deal.streets:
        dealt = [card for facing, card in zip(street.cards, cards, strict=False) if facing == "up"]
        up += dealt
        for card in dealt:
            if card[0] == game.deal.extra_card_for:
                next(cards, None)
    return up


def cards_in(value):
    """Cards in any string: alone, run together, or with a suit symbol in a sentence."""
    text = re.sub("10(?=[♣♦♥♠])", "T", json.dumps(value, ensure_ascii=False))
    # What a wild card stands for is no card of the deck.
    text = re.sub("(?<=[♣♦♥♠]) as .[♣♦♥♠]", "", text)
    plain = re.findall(r'(?<=[" ])(?:[2-9TJQKA][cdhs])+(?=[" ,.])', text)
    drawn = "".join(re.findall("[2-9TJQKA][♣♦♥♠]", text)).translate(str.maketrans("♣♦♥♠", "cdhs"))
    return set(re.findall("..", "".join(plain) + drawn))
