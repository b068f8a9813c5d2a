"""One hand at a live table as the parts of its HandState, each built only when it changes."""

from __future__ import annotations

from functools import lru_cache

from doorcard.engine import Action, View
from doorcard.history.commentary import costs_all
from doorcard.protocol import hand_state as fields
from doorcard.protocol.changes import NOTHING, Compared, Part, Written
from doorcard.protocol.story import Story
from doorcard.table import Table

NO_HAND: tuple[Part, ...] = (Written.of({"hand": None}), *[NOTHING] * 5)
NO_PART_IN_IT: tuple[Part, ...] = (NOTHING,) * 4
_HAND, _SEATS = "hand.", "hand.seats.*."


class LiveHand:
    """Call ``show`` with each state of the table during this hand, then ``to`` for each viewer."""

    def __init__(self, table: Table) -> None:
        self._seats = {dealt.id: seat for seat, dealt in enumerate(table.dealt_in)}
        self._story = Story([dealt.name for dealt in table.dealt_in])
        view = _view(table, None)
        always = {} if view.rules.game.wild else fields.wild_part(view)
        self._heading = Compared(fields.heading(view, table.hands_dealt) | always, _HAND)
        self._names = fields.seat_names(table.dealt_in)
        self._cards_shown: object = None
        self._own_cards: dict[int | None, Part] = {}
        self._holdings: dict[int | None, Part] = {}

    def show(self, table: Table) -> tuple[Part, ...]:
        """The parts that are the same for everyone, all from the spectator's view."""
        view, seen_cards = _view(table, None), table.settings.seen_cards
        self._table, self._view = table, view
        self._story.follow(view)
        shown = view.street, view.cards, view.outcome, seen_cards or view.in_hand
        if shown != self._cards_shown:
            self._cards_shown = shown
            self._show_cards(view, seen_cards)
        progress = Compared(fields.progress(view, table.dealt_in), _HAND)
        bets = Compared(fields.seat_bets(view), _SEATS)
        return self._heading, self._layout, self._cards, progress, bets, self._story.shared

    def table_seat(self, viewer: str) -> int | None:
        seat = self._seats.get(viewer)
        return None if seat is None else self._table.dealt_in[seat].seat

    def has_cards(self, viewer: str) -> bool:
        return self._seats.get(viewer) in self._view.in_hand

    def to(self, viewer: str) -> tuple[Part, ...]:
        """The viewer's own parts, which go after the shared ones."""
        seat, view = self._seats.get(viewer), self._view
        if seat not in self._own_cards:
            self._show_own_cards(viewer, seat)
        story = NOTHING if seat is None else self._story.own[seat]
        if seat is None or seat not in view.in_hand:
            return self._own_cards[seat], _NO_HOLDING, _NO_TURN, story
        if seat == view.to_act and (hand := self._table.hand):
            legal = [(action, costs_all(action, view)) for action in hand.legal_actions]
            turn = _turn(view.to_call_for(seat), *legal)
        else:
            turn = _turn(view.to_call_for(seat))
        return self._own_cards[seat], self._holdings[seat], turn, story

    def _show_cards(self, view: View, seen_cards: bool) -> None:
        columns = self._names | fields.seat_cards(view, seen_cards) | fields.seat_results(view)
        # These cover a player's own cards, so each player's own part is sent again after them.
        covering = ("cards", "wild") if view.rules.game.wild else ("cards",)
        self._cards = Written.of({_SEATS + name: columns.pop(name) for name in covering})
        self._layout, self._own_cards = Compared(columns, _SEATS), {}

    def _show_own_cards(self, viewer: str, seat: int | None) -> None:
        """From this viewer's view, which is the only source of a down card."""
        view = self._view if seat is None else _view(self._table, viewer)
        own: dict[str, object] = {}
        if seat is not None:
            own[f"hand.seats.{seat}.cards"] = fields.cards_of(view, seat)
        if view.rules.game.wild:
            own |= {_HAND + name: words for name, words in fields.wild_part(view).items()}
            if seat is not None:
                own[f"hand.seats.{seat}.wild"] = fields.wild_marks(view, seat)
        self._own_cards[seat] = Written.of(own)
        if seat in view.in_hand:
            self._holdings[seat] = Written.of({"hand.holding": fields.holding(view)})


@lru_cache(maxsize=4096)
def _turn(to_call: int, *legal: tuple[Action, bool]) -> Part:
    choices = [fields.choice(action, all_in) for action, all_in in legal]
    return Written.of({"hand.to_call": to_call, "hand.choices": choices})


_NO_TURN, _NO_HOLDING = _turn(0), Written.of({"hand.holding": ""})


def _view(table: Table, viewer: str | None) -> View:
    view = table.view(viewer)
    assert view is not None
    return view
