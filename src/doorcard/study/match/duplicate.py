"""Duplicate stud: every bot plays each deal from every seat, so most of the luck cancels.

A bot that learns could recall its opponents' cards, however it was kept from them: in a global, a
file or its weights. So a match with one deals new cards for every hand, and only the seats rotate.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from copy import copy
from time import perf_counter_ns, thread_time_ns

from doorcard.bots import Bot
from doorcard.bots.by_strength import load_sampler
from doorcard.bots.validation import BotError, legal_action
from doorcard.cards import Deck
from doorcard.engine import (
    GAMES,
    MIN_PLAYERS,
    Game,
    Hand,
    Rules,
    SetupError,
    Stakes,
    require_standard,
)
from doorcard.odds.shares import is_standard
from doorcard.study.match.entrants import enter
from doorcard.study.match.saving import phh_section
from doorcard.study.match.scores import Score

STACK_BIG_BETS = 100


def duplicate_deck(seats: int, seed: int | str, game: Game = GAMES["stud"]) -> Deck:
    """A fair deck that gives each seat the same cards whoever folds.

    Eight seats would need 56 cards. There the last four seats' river cards are whichever the
    folded seats left undealt; the community card, when there is one, is always the same.
    Extra cards, as in Baseball, lengthen a hand with spare cards.
    """
    stock = Deck.shuffled(seed).stock
    # Seats are served from the bottom, as spare cards come off the top. Deck.arranged would take
    # spares in a fixed order, which favours some cards.
    reserved = tuple(stock[::-1][seat::seats][: game.streets[-1]] for seat in range(seats))
    return Deck(stock, reserved)


class Match:
    """All that decides a match's result. Unless a bot learns, each deal can be played alone."""

    def __init__(
        self,
        bots: Sequence[str | Bot],
        hands: int = 2000,
        seed: int | str | None = None,
        rules: Rules | None = None,
        stakes: Stakes | None = None,
    ) -> None:
        if isinstance(bots, str):
            raise SetupError("Give a list of bots, like ['regular', 'novice'].")
        self.rules = rules or Rules.named()
        game, most = self.rules.game, self.rules.game.deal.max_players
        if not MIN_PLAYERS <= len(bots) <= most:
            raise SetupError(f"A match of {game.title} seats 2 to {most} bots, not {len(bots)}.")
        if type(hands) is not int or hands < 1:
            raise SetupError(f"A match has a whole number of hands, 1 or more, not {hands!r}.")
        self.entrants = enter(bots)
        self.seats = len(bots)
        self.deals = -(-hands // self.seats)
        self.hands = self.deals * self.seats
        self.seed = random.SystemRandom().randrange(10**9) if seed is None else seed
        if any(entrant.origin == "expert" for entrant in self.entrants):
            require_standard(game, "The bot 'expert'")
        self.stakes = stakes or Stakes()

    @property
    def learners(self) -> list[str]:
        """The names of the bots that are told how each hand ended."""
        return [entrant.name for entrant in self.entrants if entrant.learner is not None]

    def afresh(self) -> Match:
        """The same match, with a new instance of each learner that comes from a class."""
        match = copy(self)
        match.entrants = tuple(entrant.afresh() for entrant in self.entrants)
        return match

    def blank_scores(self) -> list[Score]:
        return [Score(entrant.name, self.stakes.big_bet) for entrant in self.entrants]

    def play_deals(self, deals: range, save: Callable[[str], None] | None = None) -> list[Score]:
        """Each bot's score over these deals, in order. ``save`` is given each hand as PHH."""
        scores = self.blank_scores()
        # Or loading would be timed as a decision.
        for entrant in self.entrants:
            entrant.warm_up()
        if not is_standard(self.rules.game):
            load_sampler()
        for deal in deals:
            # Neighbours change from deal to deal, or one bot would always act after the wildest.
            order = list(range(self.seats))
            random.Random(f"{self.seed}/{deal}/order").shuffle(order)
            seatings = [order[turn:] + order[:turn] for turn in range(self.seats)]
            played = []
            for turn, seating in enumerate(seatings):
                number = deal * self.seats + turn + 1
                seed = f"{self.seed}/hand {number}" if self.learners else f"{self.seed}/{deal}"
                try:
                    played.append(self._play_hand(seed, seating, scores))
                except BotError as error:
                    message = f"Hand {number} of seed {self.seed}: {error}"
                    raise BotError(message, error.view) from error.__cause__
                if save:
                    names = [scores[place].name for place in seating]
                    save(phh_section(played[-1][-1], names, number))
            luck = self._luck(deal, played)
            for place, score in enumerate(scores):
                seats = [seating.index(place) for seating in seatings]
                hands = [(turns[-1], seat) for turns, seat in zip(played, seats, strict=True)]
                score.count_deal(hands, luck and (-luck if seats[0] else luck))
        return scores

    def _luck(self, deal: int, played: list[list[Hand]]) -> float | None:
        """Heads-up, that of the bot which has seat 0 in the first hand and seat 1 in the second."""
        if self.seats > 2:
            return None
        from doorcard.study.match.luck import first_seats_luck

        first, second = (first_seats_luck(turns, f"{self.seed}/{deal}/luck") for turns in played)
        return first - second

    def _play_hand(self, seed: str, seating: list[int], scores: list[Score]) -> list[Hand]:
        """The hand before each move, and at its end."""
        entrants = [self.entrants[place] for place in seating]
        bots = [entrant.for_a_hand() for entrant in entrants]
        # Chance goes with the seat, as the cards do, so the luck of a mixed strategy cancels too.
        rngs = [random.Random(f"{seed}/seat {seat}") for seat in range(self.seats)]
        deck = duplicate_deck(self.seats, f"{seed}/cards", self.rules.game)
        stacks = [STACK_BIG_BETS * self.stakes.big_bet] * self.seats
        turns = [Hand.deal(self.rules, self.stakes, stacks, deck)]
        while (seat := turns[-1].to_act) is not None:
            score, view = scores[seating[seat]], turns[-1].view(seat)
            began, worked = perf_counter_ns(), thread_time_ns()
            action = legal_action(bots[seat], score.name, view, rngs[seat])
            score.count_decision(perf_counter_ns() - began, thread_time_ns() - worked)
            turns.append(turns[-1].apply(action))
        for seat, entrant in enumerate(entrants):
            if entrant.learner is not None:
                entrant.hand_ended(turns[-1].view(seat))
        return turns
