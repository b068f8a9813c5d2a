"""One hand at a live table as the fields of its HandState, built only as far as they change."""

from __future__ import annotations

from collections.abc import Mapping

from doorcard.engine import View
from doorcard.protocol import hand_state as parts
from doorcard.protocol.changes import Fields
from doorcard.protocol.story import Story
from doorcard.table import Table

_SEATS = "hand.seats.*."


class LiveHand:
    """Call ``show`` with each state of the table during this hand, then ``to`` for each viewer."""

    def __init__(self, table: Table) -> None:
        view = _view(table, None)
        self.number, self._story = table.hands_dealt, Story()
        self._names = [dealt.name for dealt in table.dealt_in]
        self._seats = {dealt.id: seat for seat, dealt in enumerate(table.dealt_in)}
        self._fields = {
            **_under("hand.", parts.heading(view, self.number)),
            **_under(_SEATS, parts.seat_names(table.dealt_in) | parts.seat_results(view)),
        }
        self._shown: object = None
        self._cards_shown: object = None

    def show(self, table: Table) -> Fields:
        """What is the same for everyone. It holds no card but those that a showdown names."""
        self._table, seen_cards = table, table.settings.seen_cards
        if self._shown == (shown := (id(table.hand), table.street, seen_cards)):
            return self._fields
        # The hand is held so that its id is not used again.
        self._shown, self._hand = shown, table.hand
        view = self._view = _view(table, None)
        self._story.follow(view, self._names, self.number)
        self._fields = fields = self._fields | _under(_SEATS, parts.seat_bets(view))
        fields.update(_under("hand.", parts.progress(view, table.dealt_in)))
        if view.outcome:
            fields.update(_under(_SEATS, parts.seat_results(view)))
        if self._cards_shown != (cards := (view.street, view.cards, seen_cards or view.in_hand)):
            self._cards_shown, self._cards = cards, parts.seat_cards(view, seen_cards)
            fields[f"{_SEATS}face_up"] = self._cards["face_up"]
            self._own: dict[int | None, Fields] = {}
        return fields

    def to(self, viewer: str) -> Fields:
        seat, view = self._seats.get(viewer), self._view
        own = self._own.get(seat) or self._own.setdefault(seat, self._cards_to(viewer, seat))
        acts = seat is not None and seat == view.to_act
        return {
            **own,
            "hand.choices": parts.choices(_view(self._table, viewer)) if acts else (),
            "hand.to_call": 0 if seat is None else view.to_call_for(seat),
            "hand.holding": own["hand.holding"] if seat in view.in_hand else "",
            "hand.story": self._story.to(seat),
        }

    def _cards_to(self, viewer: str, seat: int | None) -> Fields:
        """The cards that a spectator sees, and a player's own from that player's view."""
        view = self._view if seat is None else _view(self._table, viewer)
        cards, marks = list(self._cards["cards"]), list(self._cards["wild"])
        if seat is not None:
            cards[seat], marks[seat] = parts.cards_of(view, seat), parts.wild_marks(view, seat)
        return {
            "hand.your_seat": None if seat is None else self._table.dealt_in[seat].seat,
            "hand.holding": parts.holding(view),
            **_under("hand.", parts.wild_part(view)),
            f"{_SEATS}cards": cards,
            f"{_SEATS}wild": marks,
        }


def _view(table: Table, viewer: str | None) -> View:
    view = table.view(viewer)
    assert view is not None
    return view


def _under(prefix: str, fields: Mapping[str, object]) -> dict[str, object]:
    return {prefix + name: value for name, value in fields.items()}
