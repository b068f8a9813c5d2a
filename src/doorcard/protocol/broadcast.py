"""A table as each viewer's TableState, in parts: most that all share, and some of their own.

The shared parts come from the spectator's view. A viewer's own cards come from that viewer's view.
No message is made by removing cards from a fuller one, so none can keep a hidden card by mistake.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import fields
from operator import attrgetter

from doorcard.bots import BOT_NAMES
from doorcard.protocol import messages as m
from doorcard.protocol.changes import Compared, Joined, Part, Written, whole
from doorcard.protocol.listed_games import about_bots, own_games
from doorcard.protocol.live_hand import NO_HAND, NO_PART_IN_IT, LiveHand
from doorcard.table import Table
from doorcard.table.dealing import who_can_ask_hint, who_can_hurry, who_can_show
from doorcard.table.events import Said
from doorcard.table.picking import up_next
from doorcard.table.seating import top_up

_EACH_MOVE = ("hand", "street", "since", "sequence", "chat")
_all_else = attrgetter(*[field.name for field in fields(Table) if field.name not in _EACH_MOVE])


class Broadcast:
    """Call ``show`` with each new state of one table, then ``parts`` or ``to`` for each viewer.

    A part that a move leaves unchanged stays the same object, and is not built or compared again.
    """

    def __init__(self) -> None:
        self._hand: LiveHand | None = None
        self._shown: object = None
        self._hand_shown: object = None
        self._allowed: tuple[Collection[str], ...] = ()
        self._stacks: Sequence[int] = ()

    def show(
        self,
        table: Table,
        present: Collection[str],
        error: str | None = None,
        chances: m.Chances | None = None,
        now: float = 0.0,
    ) -> None:
        """``present`` is replaced when it changes, and never mutated."""
        self._table = table
        if (shown := (_all_else(table), present, error)) != self._shown:
            self._shown, self._allowed = shown, ()
            self._between_moves = Compared(_between_moves(table, present) | {"trouble": error})
            self._players = _players(table, present)
        elif table.hand and table.hand.stacks != self._stacks:
            self._update_stacks(table)
        self._stacks = table.hand.stacks if table.hand else ()
        allowed = who_can_show(table), who_can_hurry(table), who_can_ask_hint(table)
        if allowed != self._allowed:
            self._allowed = allowed
            self._own: dict[tuple[str, bool], Part] = {}
        each_move = {
            "sequence": table.sequence,
            "turn": table.turn,
            "now": now,
            "clock": _clock(table),
        }
        some_moves = {
            "players": self._players,
            "picking": _picking(table),
            "chances": chances if chances and chances.turn == table.turn else None,
        }
        self._shared = Joined(
            (
                self._between_moves,
                Written.of(each_move),
                Compared(some_moves),
                *self._show_hand(table),
            )
        )

    def parts(self, viewer: str, claims: Sequence[m.Claim] = ()) -> tuple[Part, ...]:
        hand = self._hand
        # Folding is the only move that changes what a player may buy.
        own = self._own.get(key := (viewer, hand is not None and hand.has_cards(viewer)))
        if claims:
            own = Compared(self._own_fields(viewer) | {"claims": claims})
        elif own is None:
            own = self._own[key] = Compared(self._own_fields(viewer))
        return self._shared, own, *(hand.to(viewer) if hand else NO_PART_IN_IT)

    def to(self, viewer: str, now: float, claims: Sequence[m.Claim] = ()) -> str:
        """The whole state, as JSON."""
        return whole((*self.parts(viewer, claims), Written.of({"now": now}))).decode()

    def _show_hand(self, table: Table) -> tuple[Part, ...]:
        if table.hand is None:
            self._hand = None
            return NO_HAND
        # Turning up a held all-in, or a muck, changes what has been told of the hand so far.
        shown = table.hands_dealt, table.is_held, table.hand.mucked
        if self._hand is None or shown != self._hand_shown:
            self._hand, self._hand_shown = LiveHand(table), shown
        return self._hand.show(table)

    def _update_stacks(self, table: Table) -> None:
        assert table.hand is not None
        ids, rows = list(table.players), self._players.copy()
        for dealt, before, now in zip(table.dealt_in, self._stacks, table.hand.stacks, strict=True):
            if before != now:
                n = ids.index(dealt.id)
                rows[n] = {**rows[n], "stack": table.chips_behind(table.players[dealt.id])}
        self._players = rows

    def _own_fields(self, viewer: str) -> dict[str, object]:
        table, (show, hurry, hint) = self._table, self._allowed
        player = table.players.get(viewer)
        return {
            **({"hand.your_seat": self._hand.table_seat(viewer)} if self._hand else {}),
            "you": viewer,
            "claims": (),
            "top_up": top_up(table, player) if player else 0,
            "barred": viewer in table.barred,
            "can_show": viewer in show,
            "can_hurry": viewer in hurry,
            "can_ask_hint": viewer in hint,
            "notices": [
                {"sequence": notice.sequence, "kind": notice.kind, "text": notice.text}
                for notice in table.notices
                if notice.to == viewer
            ],
        }


def _between_moves(table: Table, present: Collection[str]) -> dict[str, object]:
    return {
        "type": "table",
        "host": table.host,
        "host_present": table.host in present,
        "status": table.status,
        "locked": table.locked,
        "next_game": table.next_game,
        "up_next": up_next(table),
        "picked": table.order.pick,
        "about_bots": about_bots(table),
        "waiting": _waiting(table, present),
        "watchers": len(set(present).difference([player.id for player in table.people])),
        "tournament": table.tournament,
        "held": table.is_held,
        "settings": table.settings,
        "seats": table.settings.seats,
        "bots": BOT_NAMES,
        "own_games": own_games(table.settings),
    }


def _players(table: Table, present: Collection[str]) -> list[dict[str, object]]:
    return [
        {
            "id": player.id,
            "name": player.name,
            "seat": player.seat,
            "bot": m.REMOTE_BOT if player.remote_bot else player.bot,
            "stack": player.stack if player.seat is None else table.chips_behind(player),
            "bought": player.bought,
            "result": player.result,
            "sitting_out": player.sitting_out,
            "leaving": player.leaving or player.next_owner is not None,
            "barred": player.id in table.barred,
            "present": player.bot is not None or player.id in present,
        }
        for player in table.players.values()
    ]


def chat_since(sent: Sequence[Said], chat: Sequence[Said]) -> m.Chat:
    """For a reader who has ``sent``. Lines are told apart by identity, since two may be equal."""
    kept = next((n for n, line in enumerate(chat, 1) if sent and line is sent[-1]), 0)
    return m.Chat(kept=kept, lines=list(chat[kept:]))


def _waiting(table: Table, present: Collection[str]) -> list[m.WaiterState]:
    return [
        m.WaiterState(id=w.id, name=w.name, present=w.id in present, locked_out=table.locks_out(w))
        for w in table.waiting
    ]


def _picking(table: Table) -> m.Picking | None:
    if table.picker is None:
        return None
    ends = table.deadline
    clock = m.Clock(starts=table.order.since, bank_starts=ends, ends=ends) if ends else None
    return m.Picking(player=table.picker.id, clock=clock)


def _clock(table: Table) -> dict[str, float] | None:
    ends = table.deadline
    if ends is None or ends == table.since or table.picker:
        return None
    return {"starts": table.since, "bank_starts": table.since + table.turn_seconds, "ends": ends}
