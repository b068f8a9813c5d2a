"""A best response by going through every deal. It shares nothing with the solver but the engine."""

from itertools import combinations

import numpy as np

from doorcard import Hand, evaluate, evaluate_low
from doorcard.cards import CARDS


def unseen(view):
    return [card for card in CARDS if card not in view.seen_cards]


def pairs(view):
    return list(combinations(unseen(view), 2))


def numbered(ranks):
    """Whole numbers in the order of these hands, and 0 for no hand."""
    ladder = {rank: place for place, rank in enumerate(sorted(set(filter(None, ranks))), 1)}
    return np.array([ladder.get(rank, 0) for rank in ranks])


class BruteForce:
    """Each player's private state is their hole cards and then their river card, in that order."""

    def __init__(self, view, ranges):
        self.view, self.seats = view, view.in_hand
        self.states, self.weights, sevens = {}, {}, []
        for seat in self.seats:
            rivers = {hole: [c for c in unseen(view) if c not in hole] for hole in ranges[seat]}
            states = [(*hole, river) for hole, cards in rivers.items() for river in cards]
            self.states[seat] = np.array(states)
            self.weights[seat] = np.array([ranges[seat][state[:2]] for state in states], float)
            sevens += [[*state, *view.showing(seat)] for state in states]
        first, second = (self.states[seat] for seat in self.seats)
        self.possible = ~(first[:, None, :, None] == second[None, :, None, :]).any(axis=(2, 3))

        def share(ranks):
            ours, theirs = np.split(numbered(ranks), [len(first)])
            return (np.sign(ours[:, None] - theirs) + 1) / 2, (ours[:, None] + theirs > 0)

        game, lows = view.rules.game.name, list(map(evaluate_low, sevens))
        self.share = share(lows if game == "razz" else list(map(evaluate, sevens)))[0]
        if game == "stud8":
            worst = evaluate_low("8c 7d 6h 5s 4c")
            low_share, has_low = share([low if low >= worst else None for low in lows])
            self.share = np.where(has_low, (self.share + low_share) / 2, self.share)

    def value(self, seat, policies, best):
        """What a seat gains from here on, by its own policy or by a best response."""
        (other,) = set(self.seats) - {seat}
        turn = (lambda table: table) if seat == self.seats[0] else np.transpose
        possible = turn(self.possible).astype(float)
        won = possible * (self.share if seat == self.seats[0] else 1 - self.share.T)
        start, rivers = Hand.turns_of(self.view)[-1], len(unseen(self.view)) - 2

        def chances(hand, who):
            return policies(hand.view(None), self.states[who][:, : hand.street - 4]).chances.T

        def worth(hand, reach):
            if hand.to_act is None:
                put_in = np.subtract(hand.starting_stacks, hand.stacks)
                spent = start.stacks[seat] - hand.stacks[seat]
                within_reach = np.minimum(put_in, put_in[seat]).sum() * (seat in hand.in_hand)
                shared = np.minimum(put_in, put_in[[seat, other]].min()).sum()
                shared *= len(hand.in_hand) == 2
                return (within_reach - shared - spent) * (possible @ reach) + shared * (won @ reach)
            afters = [hand.apply(action) for action in hand.legal_actions]
            if hand.to_act == other:
                parts = zip(afters, chances(hand, other), strict=True)
                return sum(worth(after, reach * part) for after, part in parts if part.any())
            values = np.array([worth(after, reach) for after in afters])
            if not best:
                return (values * chances(hand, seat)).sum(axis=0)
            if hand.street == 7:
                return values.max(axis=0)
            # On sixth street one choice must serve for every river card.
            choice = values.reshape(len(afters), -1, rivers).sum(axis=2).argmax(axis=0)
            return values[choice.repeat(rivers), np.arange(values.shape[1])]

        own, theirs = self.weights[seat], self.weights[other]
        return own @ worth(start, theirs) / (own @ possible @ theirs)

    def exploitability(self, policies):
        best = sum(self.value(seat, policies, best=True) for seat in self.seats)
        return (best - self.view.pot) / (2 * self.view.pot)
