"""One moment of a table as each viewer's TableState, in JSON.

What everyone may see comes from the spectator's view and is written once. A viewer's own part
comes from that viewer's view. Nothing is ever blanked, so nothing can be left in by mistake.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping

from pydantic_core import to_json

from doorcard.bots import BOT_NAMES
from doorcard.protocol import messages as m
from doorcard.protocol.present import own_part, seats_in_hand, shared_part
from doorcard.protocol.story import Story
from doorcard.table import Table
from doorcard.table.dealing import can_ask_hint, can_hurry, can_show
from doorcard.table.seating import top_up


class Broadcast:
    def __init__(
        self,
        table: Table,
        present: Collection[str],
        story: Story,
        trouble: str | None = None,
        chances: m.Chances | None = None,
    ) -> None:
        self._table, self._present, self._story = table, present, story
        self._shared = _members(
            {
                "type": "table",
                "sequence": table.sequence,
                "turn": table.turn,
                "host": table.host,
                "settings": table.settings,
                "seats": table.settings.seats,
                "status": table.status,
                "locked": table.locked,
                "next_game": table.next_game,
                "players": _players(table, present),
                "watchers": len(set(present).difference([player.id for player in table.people])),
                "clock": _clock(table),
                "chances": chances if chances and chances.turn == table.turn else None,
                "bots": BOT_NAMES,
                "trouble": trouble,
            }
        )
        self._view = view = table.view(None)
        if view is not None:
            story.follow(view, [dealt.name for dealt in table.dealt_in], table.hands_dealt)
            self._hand = _members(shared_part(view, table.dealt_in, table.hands_dealt))
            self._seats = seats_in_hand(view, table.dealt_in, table.settings.seen_cards)
            self._seats_json = [to_json(seat) for seat in self._seats]

    def to(self, viewer: str, now: float) -> str:
        table = self._table
        player = table.players.get(viewer)
        own = {
            "now": now,
            "you": viewer,
            "barred": viewer in table.barred,
            "can_show": can_show(table, viewer),
            "can_hurry": can_hurry(table, viewer),
            "can_ask_hint": can_ask_hint(table, viewer),
            "top_up": top_up(table, player) if player else 0,
            "claims": [
                m.Claim(claimant=claimant, player=owner)
                for claimant, owner in table.claims.items()
                if viewer in (table.host, claimant) and owner not in self._present
            ],
        }
        return (
            b'{%b,%b,"hand":%b}' % (self._shared, _members(own), self._hand_to(viewer))
        ).decode()

    def _hand_to(self, viewer: str) -> bytes:
        view = self._table.view(viewer)
        if view is None:
            return b"null"
        seats = self._seats_json
        if (seat := view.seat) is not None:
            seats = seats.copy()
            seats[seat] = to_json(self._seats[seat] | {"cards": list(map(str, view.cards[seat]))})
        own = _members(own_part(view, self._table.dealt_in))
        parts = (self._hand, own, b",".join(seats), self._story.to(seat))
        return b'{%b,%b,"seats":[%b],"story":%b}' % parts


def _members(fields: Mapping[str, object]) -> bytes:
    """An object's JSON without its braces, to be joined with more of the same object."""
    return to_json(fields)[1:-1]


def _players(table: Table, present: Collection[str]) -> list[dict[str, object]]:
    return [
        {
            "id": player.id,
            "name": player.name,
            "seat": player.seat,
            "bot": m.REMOTE_BOT if player.remote_bot else player.bot,
            "stack": table.chips_behind(player),
            "bought": player.bought,
            "result": player.result,
            "sitting_out": player.sitting_out,
            "leaving": player.leaving or player.heir is not None,
            "barred": player.id in table.barred,
            "present": player.bot is not None or player.id in present,
        }
        for player in table.players.values()
    ]


def _clock(table: Table) -> dict[str, float] | None:
    ends = table.deadline
    if ends is None or ends == table.since:
        return None
    return {"starts": table.since, "bank_starts": table.since + table.settings.clock, "ends": ends}
