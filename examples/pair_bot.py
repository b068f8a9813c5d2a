import random

from doorcard import Action
from doorcard.cards import Category, rank_high
from doorcard.engine import View


class PairBot:
    def act(self, view: View, rng: random.Random) -> Action:
        mine = rank_high(view.own_cards)
        best_board = max(rank_high(view.showing(seat)) for seat in view.opponents)
        stay, *raises = (action for action in view.legal_actions if action.kind != "fold")
        if raises and mine.category >= Category.PAIR and mine > best_board:
            return raises[-1]
        if stay.kind == "call" and mine < best_board and rng.random() < 0.9:
            return Action.parse("fold")
        return stay
