"""Checks a tournament from its stored events and its tables' hands, with books of its own.

It reads the events as JSON and uses none of the tournament's code, so a mistake there cannot hide
itself. The tournament must have prize shares of its own.
"""

import json
from collections import Counter
from types import SimpleNamespace


class Auditor:
    def __init__(self):
        self.settings = None
        self.entries, self.stacks, self.seats, self.absent = {}, {}, {}, set()
        self.running, self.hands, self.last_opened = {}, Counter(), {}
        self.level, self.on_break, self.paused = 0, False, False
        self.clock, self.at, self.round_clock = 0.0, 0.0, 0.0
        self.round, self.just_out, self.out = None, {}, []
        self.result, self.levels, self.claims, self.heirs = None, [], {}, {}
        self.seen = Counter()

    def read(self, kind, text, at):
        assert self.result is None, "an event after the end"
        event = json.loads(text, object_hook=lambda fields: SimpleNamespace(**fields))
        self.run_clock(at - (event.seconds if kind == "ClockSetBack" else 0))
        self.at = at
        self.seen[kind] += 1
        getattr(self, kind)(event)
        with_chips = {player for player, stack in self.stacks.items() if stack}
        assert self.seats.keys() == with_chips, "chips with no seat, or a seat with no chips"
        assert len(set(self.seats.values())) == len(self.seats), "two players in one seat"
        assert all(0 <= seat < self.size for _, seat in self.seats.values()), "no such seat"
        assert sum(self.stacks.values()) == self.issued, "other chips in play than were issued"

    def compare(self, tournament):
        seated = [
            (player, (number, seat))
            for number, table in tournament.tables.items()
            for seat, player in table.players.items()
        ]
        assert sorted(seated) == sorted(self.seats.items())
        assert sum(each.stack for each in tournament.remaining) == tournament.chips_issued
        assert all(each.stack == self.stacks[each.id] for each in tournament.remaining)

    def check_tables(self, hands_in_play):
        """What the tables really hold: a mapping of players to chips for each unfinished hand."""
        players = [player for hand in hands_in_play for player in hand]
        assert len(players) == len(set(players))
        assert all(self.stacks[p] == chips for hand in hands_in_play for p, chips in hand.items())

    @property
    def issued(self):
        return sum(self.entries.values()) * self.settings.chips if self.level else 0

    @property
    def counts(self):
        return Counter(table for table, _ in self.seats.values())

    @property
    def paid(self):
        return min(len(self.settings.prize_shares), len(self.entries))

    @property
    def period(self):
        level = self.levels[min(self.level, len(self.levels)) - 1]
        return 60 * (level.break_minutes if self.on_break else level.minutes)

    def run_clock(self, at):
        seconds = 0 if self.paused or not self.level else at - self.at
        if self.round is not None and not self.on_break:
            seconds = min(seconds, 180 - self.round_clock)
            self.round_clock += seconds
        self.clock += seconds

    def Opened(self, event):
        assert self.settings is None
        self.settings = event.settings
        self.size = event.settings.seats or (7 if "baseball" in event.settings.games else 8)

    def Configured(self, event):
        assert event.settings.levels[: self.level] == self.levels[: self.level]
        self.levels = event.settings.levels

    def Registered(self, event):
        assert event.player not in self.entries
        self.entries[event.player] = 1
        if self.level:
            self.enter_late(event.seat)

    def Unregistered(self, event):
        assert not self.level
        del self.entries[event.player]
        self.absent.discard(event.player)

    def ReEntered(self, event):
        player = event.seat.player
        assert not self.stacks[player]
        assert self.entries[player] <= self.settings.re_entries
        self.entries[player] += 1
        self.just_out.pop(player, None)
        self.absent.discard(player)
        self.out = [tie - {player} for tie in self.out]
        self.enter_late(event.seat)

    def enter_late(self, seat):
        assert self.level <= self.settings.late_levels
        self.stacks[seat.player] = self.settings.chips
        self.seats[seat.player] = seat.table, seat.seat

    def AbsenceChanged(self, event):
        (self.absent.add if event.absent else self.absent.discard)(event.player)

    def EntryClaimed(self, event):
        assert event.claimant not in self.entries, "a claim from an entrant"
        self.claims[event.claimant] = event.player

    def ClaimAnswered(self, event):
        player = self.claims.pop(event.claimant)
        if event.granted:
            self.heirs[player] = event.claimant

    def EntryGiven(self, event):
        old, new = event.player, event.heir
        assert self.heirs.pop(old) == new, "an entry given without leave"
        assert new not in self.entries, "two entries for one player"
        dealt_in = [each.id for hand in self.running.values() for each in hand.players]
        assert old not in dealt_in, "an entry given in mid-hand"
        for book in (self.entries, self.stacks, self.seats, self.just_out):
            if old in book:
                book[new] = book.pop(old)
        self.absent.discard(old)
        self.out = [{new if player == old else player for player in tie} for tie in self.out]

    def CalledOff(self, _):
        self.result = []

    def HostChanged(self, _):
        pass

    def TimeNoted(self, _):
        pass

    def ClockRunDown(self, _):
        self.clock = self.period

    def Started(self, event):
        assert not self.level
        self.level, self.levels = 1, event.levels
        self.stacks = dict.fromkeys(self.entries, self.settings.chips)
        self.seats = {seat.player: (seat.table, seat.seat) for seat in event.seats}
        assert max(self.counts.values()) - min(self.counts.values()) <= 1

    def PauseChanged(self, event):
        assert event.paused != self.paused
        self.paused = event.paused

    def LevelBegan(self, event):
        assert event.level == self.level + 1
        if self.level <= len(self.levels):
            assert self.on_break == bool(self.levels[self.level - 1].break_minutes)
        self.end_period()
        self.level, self.on_break = event.level, False

    def BreakBegan(self, _):
        self.end_period()
        self.on_break = True

    def end_period(self):
        self.clock -= self.period
        assert self.clock > -1e-6

    def ClockSetBack(self, event):
        assert event.seconds > 0

    def HandBegan(self, event):
        table, counts = event.table, self.counts
        assert not any([self.paused, self.on_break, table in self.running])
        assert self.clock < self.period + 1e-6
        self.hands[table] += 1
        assert (event.hand, event.number) == (self.hands[table], self.hands.total())
        here = {p: (seat, self.stacks[p]) for p, (at, seat) in self.seats.items() if at == table}
        assert {each.id: (each.seat, each.stack) for each in event.players} == here, (
            "dealt to others than sit there"
        )
        assert set(event.absent) == self.absent & here.keys()
        if self.level <= len(self.levels):
            assert event.stakes == self.levels[self.level - 1].stakes
        else:
            assert event.stakes.ante > self.levels[-1].stakes.ante
        if self.round is None:
            self.check_seating(table, counts)
        else:
            self.round.remove(table)
        self.running[table] = event

    def check_seating(self, table, counts):
        players, fullest = len(self.seats), max(counts.values())
        assert len(counts) == -(-players // self.size), "a table should have been broken"
        assert len(counts) == 1 or players != self.paid + 1, "this is the bubble"
        assert fullest - counts[table] < 3
        # Tables may differ by more than one only until the fullest finishes its hand.
        if fullest - min(counts.values()) > 1:
            assert all(each in self.running for each in counts if counts[each] == fullest)

    def StacksReported(self, event):
        hand = self.running.pop(event.table)
        self.absent.update(event.timed_out)
        for player, stack in zip(hand.players, event.stacks, strict=True):
            self.stacks[player.id] = stack
            if not stack:
                self.last_opened[event.table] = self.seats.pop(player.id)[1]
                self.just_out[player.id] = event.table, player.stack

    def Placed(self, event):
        assert self.round is None
        rank = {player: number for number, tie in enumerate(event.ties) for player in tie}
        assert rank.keys() == self.just_out.keys()
        for one, (table, chips) in self.just_out.items():
            rivals = {p: theirs for p, (at, theirs) in self.just_out.items() if at == table}
            assert all((rank[one] < rank[p]) == (chips > theirs) for p, theirs in rivals.items())
            assert (rank[one] == 0) == (chips == max(rivals.values()))
        self.seen["ties"] += any(len(tie) > 1 for tie in event.ties)
        self.out, self.just_out = [*map(set, event.ties), *self.out], {}

    def Moved(self, event):
        counts, seat = self.counts, event.seat
        source = self.seats[seat.player][0]
        assert counts[source] == max(counts.values()) > counts[seat.table] + 1
        assert counts[seat.table] == min(counts.values())
        if (opened := self.last_opened.pop(seat.table, None)) is not None:
            assert seat.seat == opened or (seat.table, opened) in self.seats.values()
        if (source, seat.seat) in self.seats.values():
            assert self.seats[seat.player] == (source, seat.seat)
        self.move([seat])

    def TableBroken(self, event):
        self.move(event.seats)
        assert event.table not in self.counts, "a player left at a broken table"

    def FinalTableDrawn(self, event):
        assert len(event.seats) == len(self.seats)
        self.move(event.seats)
        assert len(self.counts) == 1

    def move(self, seats):
        assert self.round is None
        for seat in seats:
            table = self.seats[seat.player][0]
            assert table not in self.running, "moved in mid-hand"
            self.last_opened[table] = self.seats[seat.player][1]
            self.seats[seat.player] = seat.table, seat.seat

    def RoundBegan(self, event):
        assert len(self.seats) == self.paid + 1
        dealing = {table for table, count in self.counts.items() if count > 1}
        assert set(event.tables) == (set() if self.running else dealing)
        self.round, self.round_clock = set(event.tables), 0.0

    def RoundEnded(self, _):
        assert (self.round, self.running) == (set(), {})
        self.round = None

    def Finished(self, event):
        (winner,) = self.seats
        expected, ahead = {}, 0
        for tie in [{winner}, *self.out]:
            expected |= dict.fromkeys(tie, ahead + 1)
            ahead += len(tie)
        assert {each.player: each.place for each in event.places} == expected, "wrong places"
        assert len(event.places) == len(self.entries)
        pool = sum(self.entries.values()) * self.settings.prize_per_entry
        assert sum(each.prize for each in event.places) == pool
        shares = self.settings.prize_shares[: self.paid]
        for each in event.places:
            tied = list(expected.values()).count(each.place)
            fair = pool * sum(shares[each.place - 1 :][:tied]) / sum(shares) / tied
            assert abs(each.prize - fair) < 2
        self.result = event.places
