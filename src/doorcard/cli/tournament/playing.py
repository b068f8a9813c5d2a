"""Plays a tournament among bots, on a simulated clock."""

from __future__ import annotations

import random
from collections import deque
from collections.abc import Callable, Iterator, Sequence

from doorcard.bots.validation import BotError, legal_action
from doorcard.cards import Deck
from doorcard.engine import MIN_PLAYERS, Hand, SetupError, View
from doorcard.study.match.entrants import enter
from doorcard.tournament import Settings, Tournament, decide, due
from doorcard.tournament import commands as c
from doorcard.tournament import events as e
from doorcard.tournament.dealing import why_no_deal
from doorcard.tournament.settings import MAX_ENTRANTS

# About the pace of people at an online table, which is what a schedule is made for.
SECONDS_A_MOVE = 3
SECONDS_BETWEEN_HANDS = 6
_HOST = "host"


class BotTournament:
    """A bot's id in the tournament is the name that a match would give it."""

    def __init__(self, bots: Sequence[str], settings: Settings, seed: int | None = None) -> None:
        if not MIN_PLAYERS <= len(bots) <= MAX_ENTRANTS:
            raise SetupError(
                f"A tournament takes {MIN_PLAYERS} to {MAX_ENTRANTS} bots, not {len(bots)}."
            )
        self.entrants = {entrant.name: entrant for entrant in enter(bots)}
        self.seed = random.SystemRandom().randrange(10**9) if seed is None else seed
        self.state, self.now = Tournament(), 0.0
        self._reports: dict[int, tuple[float, c.EndHand]] = {}
        """For each table in a hand, when it will end, and how."""
        self._send(None, c.Open(_HOST, settings, f"{self.seed}/seats"))
        for number, name in enumerate(self.entrants, 1):
            self._send(name, c.Register(f"Bot {number}"))

    def play(self, on_hand: Callable[[e.HandBegan, View], None] | None = None) -> Iterator[e.Event]:
        """Each event as it happens. ``on_hand`` gets a spectator's view of each finished hand."""
        while self.state.status != "finished":
            for event in self._send(*self._next_step()):
                yield event
                if isinstance(event, e.HandBegan):
                    hand = self._play_hand(event)
                    if on_hand:
                        on_hand(event, hand.view(None))

    def finish(self) -> Tournament:
        deque(self.play(), maxlen=0)
        return self.state

    def _send(self, by: str | None, command: c.Command) -> list[e.Event]:
        events, self.state = decide(self.state, by, command, self.now)
        return events

    def _next_step(self) -> tuple[str | None, c.Command]:
        """What can be done now; or else the clock moves on to the next thing that can."""
        state = self.state
        if not state.has_started:
            return _HOST, c.Start()
        for entrant in filter(state.can_re_enter, state.entrants.values()):
            return entrant.id, c.ReEnter(entrant.entries + 1)
        for number, table in state.tables.items():
            if why_no_deal(state, number) is None:
                return None, c.BeginHand(number, table.hands + 1)
        tick = due(state)
        if self._reports:
            ends, report = min(self._reports.values(), key=lambda each: each[0])
            if tick is None or ends < tick:
                del self._reports[report.table]
                self.now = ends
                return None, report
        assert tick is not None
        self.now = max(self.now, tick)
        return None, c.Tick()

    def _play_hand(self, began: e.HandBegan) -> Hand:
        where = f"{self.seed}/{began.number}"
        names = [player.id for player in began.players]
        # New bots for each hand, as in a match, but for those that learn.
        bots = [self.entrants[name].seated_in(began.rules.game) for name in names]
        rngs = [random.Random(f"{where}/seat {seat}") for seat in range(len(names))]
        stacks = [player.stack for player in began.players]
        hand = Hand.deal(began.rules, began.stakes, stacks, Deck.shuffled(f"{where}/cards"))
        try:
            while (seat := hand.to_act) is not None:
                view = hand.view(seat)
                hand = hand.apply(legal_action(bots[seat], names[seat], view, rngs[seat]))
            for seat, name in enumerate(names):
                self.entrants[name].hand_ended(hand.view(seat))
        except BotError as error:
            message = f"Hand {began.number} of seed {self.seed}: {error}"
            raise BotError(message, error.view) from error.__cause__
        assert hand.outcome is not None
        after = tuple(stack + net for stack, net in zip(stacks, hand.outcome.net, strict=True))
        ends = self.now + SECONDS_A_MOVE * len(hand.moves) + SECONDS_BETWEEN_HANDS
        self._reports[began.table] = ends, c.EndHand(began.table, began.hand, after)
        return hand
