"""What a table's log says of its night: results over time, the biggest pots, and the games."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from math import ceil
from operator import add, itemgetter

from doorcard.engine import Action
from doorcard.engine.stored_rules import stored_rules
from doorcard.protocol.night import BigPot, GamePlayed, Summary
from doorcard.room.live_table import LiveTable
from doorcard.room.night.ledger import ledger_of
from doorcard.room.past_hands import Runner, finished, hands_finished
from doorcard.store import Log
from doorcard.store.entries import Stored, entries_in
from doorcard.table import Settings
from doorcard.table import events as e
from doorcard.table.state import Player, Table

POTS_LISTED = 5
CHART_POINTS = 200
BATCH = 500
_TALLIED = ("Dealt", "Acted", "HandEnded", "HandCalledOff", "SeatGiven")


@dataclass(slots=True)
class Tally:
    """The night so far. It goes to the worker and back with each batch of hands."""

    hands: range
    """The numbers of those to be counted."""
    after_hands: list[int] = field(default_factory=lambda: [0])
    results: dict[str, list[int]] = field(default_factory=dict)
    """Each player's result after each of ``after_hands``, and then as it stands."""
    names: dict[str, str] = field(default_factory=dict)
    bought: Counter[str] = field(default_factory=Counter)
    """The chips that each player brought to these hands."""
    games: Counter[str] = field(default_factory=Counter)
    pots: list[BigPot] = field(default_factory=list)
    started: float | None = None
    finished: float | None = None

    def results_of(self, player: str) -> list[int]:
        return self.results.setdefault(player, [0] * (len(self.after_hands) + 1))

    def deal(self, players: Sequence[e.DealtIn]) -> None:
        for player in players:
            self.names[player.id] = player.name
            self.bought[player.id] = player.stack - self.results_of(player.id)[-1]

    def end_hand(self, number: int, players: Sequence[str], net: Sequence[int]) -> None:
        for player, won in zip(players, net, strict=True):
            self.results_of(player)[-1] += won
        played = self.hands.index(number) + 1
        if played % ceil(len(self.hands) / CHART_POINTS) == 0 or played == len(self.hands):
            self.after_hands.append(played)
            for results in self.results.values():
                results.append(results[-1])

    def give_seat(self, player: str, heir: str) -> None:
        """As in the ledger, the two become one line."""
        self.results[heir] = list(map(add, self.results_of(player), self.results_of(heir)))
        del self.results[player]
        self.bought[heir] += self.bought.pop(player, 0)
        if player in self.names:
            self.names[heir] = self.names.pop(player)

    def players(self, table: Table) -> list[Player]:
        """The ledger's rows, as if the table had played only these hands."""
        rows = []
        for player, name in self.names.items():
            bot = table.players[player].bot if player in table.players else None
            bought, result = self.bought[player], self.results_of(player)[-1]
            rows.append(Player(player, name, None, bot, bought + result, bought))
        return rows


async def summary_of(
    log: Log,
    live: LiveTable,
    settings: Settings,
    visitor: str,
    run: Runner,
    part: range | None = None,
) -> Summary:
    """Of the whole table, or only of the hands whose numbers are in ``part``."""
    table = live.table
    dealt = range(1, table.hands_dealt + 1) if part is None else part
    tally = Tally(range(dealt.start, min(dealt.stop, hands_finished(live) + 1)))
    for start in dealt[::BATCH]:
        rows = await log.hands(live.id, range(start, min(start + BATCH, dealt.stop)))
        tally = await run(_count, tally, rows)
    players = list(table.players.values()) if part is None else tally.players(table)
    return Summary(
        name=settings.name,
        is_over=table.status == "ended" or dealt.stop <= table.hands_dealt,
        started=tally.started,
        finished=tally.finished,
        has_chip_value=bool(settings.chip_value),
        can_repeat=visitor == table.host or visitor in table.players,
        ledger=await run(ledger_of, players, settings),
        after_hands=tally.after_hands,
        results={player.id: tally.results_of(player.id)[:-1] for player in players},
        pots=tally.pots,
        games=[GamePlayed(title=title, hands=hands) for title, hands in tally.games.most_common()],
    )


def _count(tally: Tally, rows: list[Stored]) -> Tally:
    candidates: list[tuple[int, list[Stored]]] = []
    for number, group in groupby((row for row in rows if row[0] in _TALLIED), itemgetter(2)):
        own, players, most_in_pot, title = list(group), [], 0, ""
        for event, _, at in entries_in(own):
            match event:
                case e.Dealt() if number in tally.hands:
                    tally.deal(event.players)
                    players = [player.id for player in event.players]
                    most_in_pot = event.stakes.ante * len(players)
                    title = stored_rules(event.rules, event.game, event.full_rules).game.title
                    tally.started = at if tally.started is None else tally.started
                case e.Acted(action):
                    most_in_pot += Action.parse(action).amount
                case e.HandEnded(net) if players:
                    tally.end_hand(number, players, net)
                    tally.games[title] += 1
                    tally.finished = at
                    candidates.append((most_in_pot, own))
                case e.HandCalledOff() if players:
                    tally.end_hand(number, [], [])
                case e.SeatGiven(player, heir):
                    tally.give_seat(player, heir)
    # Only the engine knows a pot, but playing a hand through is slow. The amounts that a hand's
    # moves name add up to at least its pot, which rules out most hands.
    for most_in_pot, own in sorted(candidates, key=itemgetter(0), reverse=True):
        if len(tally.pots) == POTS_LISTED and most_in_pot < tally.pots[-1].chips:
            break
        pots = sorted([*tally.pots, _pot_of(own)], key=lambda pot: (-pot.chips, pot.hand))
        tally.pots = pots[:POTS_LISTED]
    return tally


def _pot_of(rows: list[Stored]) -> BigPot:
    past = next(finished(rows))
    assert past.hand.outcome is not None
    won = past.hand.outcome.winnings
    seats = sorted((seat for seat, chips in enumerate(won) if chips), key=lambda seat: -won[seat])
    return BigPot(
        hand=past.number,
        game=past.hand.rules.game.title,
        chips=sum(won),
        winners=[past.players[seat].name for seat in seats],
    )
