"""A table as each viewer's TableState: a part that all share, and a small part of their own.

The shared part comes from the spectator's view, and is built once a move. A viewer's own part comes
from that viewer's view. No message is made by removing cards from a fuller one, so none can keep a
hidden card by mistake.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence

from doorcard.bots import BOT_NAMES
from doorcard.protocol import messages as m
from doorcard.protocol.changes import Fields, Shared, whole
from doorcard.protocol.listed_games import about_bots, own_games
from doorcard.protocol.live_hand import LiveHand
from doorcard.table import Table
from doorcard.table.dealing import who_can_ask_hint, who_can_hurry, who_can_show
from doorcard.table.events import Said
from doorcard.table.picking import up_next
from doorcard.table.seating import top_up
from doorcard.table.state import Player


class Broadcast:
    """Call ``show`` with each new state of one table, then ``parts`` or ``to`` for each viewer.

    What a move leaves unchanged stays the same object, so it is neither built nor compared again.
    """

    def __init__(self) -> None:
        self._hand: LiveHand | None = None
        self._is_held = False
        self._settings: Fields = {}
        self._rows: dict[str, tuple[object, dict[str, object]]] = {}
        """Each player's PlayerState, and what it was made from."""

    def show(
        self,
        table: Table,
        present: Collection[str],
        error: str | None = None,
        chances: m.Chances | None = None,
    ) -> None:
        self._table, settings = table, table.settings
        if self._is_held != table.is_held:
            self._hand, self._is_held = None, table.is_held  # the same hand shows other cards
        if self._settings.get("settings") is not settings:
            self._settings = {
                "settings": settings,
                "seats": settings.seats,
                "bots": BOT_NAMES,
                "own_games": own_games(settings),
            }
        if table.hand is None:
            self._hand = None
        elif self._hand is None or self._hand.number != table.hands_dealt:
            self._hand = LiveHand(table)
        self._allowed = who_can_show(table), who_can_hurry(table), who_can_ask_hint(table)
        self._shared = Shared(
            {
                "type": "table",
                "sequence": table.sequence,
                "turn": table.turn,
                "host": table.host,
                "host_present": table.host in present,
                "status": table.status,
                "locked": table.locked,
                "next_game": table.next_game,
                "up_next": up_next(table),
                "picking": _picking(table),
                "picked": table.order.pick,
                "about_bots": about_bots(table),
                "waiting": _waiting(table, present),
                "players": [self._row(player, present) for player in table.players.values()],
                "watchers": len(present) - sum([player.id in present for player in table.people]),
                "clock": _clock(table),
                "chances": chances if chances and chances.turn == table.turn else None,
                "trouble": error,
                "tournament": table.tournament,
                "held": table.is_held,
                **self._settings,
                **(self._hand.show(table) if self._hand else {"hand": None}),
            }
        )

    def parts(
        self, viewer: str, now: float, claims: Sequence[m.Claim] = ()
    ) -> tuple[Shared, dict[str, object]]:
        table, (show, hurry, hint) = self._table, self._allowed
        player = table.players.get(viewer)
        own: dict[str, object] = {
            "now": now,
            "you": viewer,
            "top_up": top_up(table, player) if player else 0,
            "barred": viewer in table.barred,
            "can_show": viewer in show,
            "can_hurry": viewer in hurry,
            "can_ask_hint": viewer in hint,
            "claims": claims,
            "notices": [
                {"sequence": notice.sequence, "kind": notice.kind, "text": notice.text}
                for notice in table.notices
                if notice.to == viewer
            ],
        }
        if self._hand:
            own.update(self._hand.to(viewer))
        return self._shared, own

    def to(self, viewer: str, now: float, claims: Sequence[m.Claim] = ()) -> str:
        """The whole state, as JSON."""
        return whole(*self.parts(viewer, now, claims))

    def _row(self, player: Player, present: Collection[str]) -> dict[str, object]:
        table = self._table
        stack = player.stack if player.seat is None else table.chips_behind(player)
        barred, is_here = player.id in table.barred, player.bot is not None or player.id in present
        made_from, row = self._rows.get(player.id, (None, {}))
        if made_from != (facts := (player, stack, barred, is_here)):
            row = {
                "id": player.id,
                "name": player.name,
                "seat": player.seat,
                "bot": m.REMOTE_BOT if player.remote_bot else player.bot,
                "stack": stack,
                "bought": player.bought,
                "result": player.result,
                "sitting_out": player.sitting_out,
                "leaving": player.leaving or player.next_owner is not None,
                "barred": barred,
                "present": is_here,
            }
        self._rows[player.id] = facts, row
        return row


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
