"""A spot from two hands typed as for the odds, such as ``(TT+) 7c 8d Jh 2h``."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from doorcard.cards import Card, CardError, Deck, Holding, known
from doorcard.engine import ActionKind, Game, Hand, Rules, Stakes, Street, require_standard
from doorcard.odds.hands import read_cards_and_ranks, read_hand
from doorcard.odds.masks import mask_of
from doorcard.odds.suitless import stand_ins_for
from doorcard.solver.errors import SolverError

CHIP = 2
"""A typed chip is two at the table that is set up, so that two antes can make a pot of any size."""
_PART = re.compile(r"[(\[][^()\[\]]*[)\]]|[^\s,()\[\]]+")
"""Down cards in brackets, or one word outside them."""
_HOLE, _BOARD = 2, 4


class TypedSpot(NamedTuple):
    hand: Hand
    """At the start of the street, with every amount multiplied by ``CHIP``."""
    ranges: dict[int, str]
    dead: tuple[Card, ...]


def typed_spot(
    hands: Sequence[str], dead: str, rules: Rules, big_bet: int, pot: int, stacks: Sequence[int]
) -> TypedSpot:
    """``stacks`` are the chips behind. The hand is checked down to the street that was typed."""
    require_standard(rules.game, "The solver")
    if len(hands) != 2:
        raise SolverError(f"The solver is for two players, and this has {len(hands)} hands.")
    if pot < 2 or big_bet < 2 or min(stacks) < 1:
        raise SolverError("The pot and the big bet must be 2 or more, and each stack 1 or more.")
    ranges, boards, sizes = zip(*map(_split, hands), strict=True)
    if sizes[0] != sizes[1]:
        raise SolverError(f"The hands have {sizes[0]} and {sizes[1]} cards. Write ?? for a river.")
    first, second, out = with_suits([*boards, dead], rules.game, ranges)
    each = pot * CHIP // 2
    stakes = Stakes(each - 1, 1, big_bet, big_bet * CHIP)
    deck = Deck.recorded([(None,) * _HOLE + board for board in (first, second)])
    hand = Hand.deal(rules, stakes, [stack * CHIP + each for stack in stacks], deck)
    while hand.street < Street(sizes[0]):
        hand = hand.apply(next(a for a in hand.legal_actions if a.kind is not ActionKind.FOLD))
    return TypedSpot(hand, dict(enumerate(ranges)), out)


def with_suits(
    texts: Sequence[str], game: Game, ranges: Sequence[str] = (), seen: Holding = ()
) -> list[tuple[Card, ...]]:
    """The known cards in each text. In razz, a rank alone takes a suit that nobody else needs."""
    words = [(place, word) for place, text in enumerate(texts) for word in _words(text)]
    typed = [read_cards_and_ranks(word) for _, word in words]
    exact, ranks = [c for cards, _ in typed for c in cards], [r for _, each in typed for r in each]
    if ranks and not game.is_lowball:
        raise CardError(f"{ranks[0]} needs a suit, like {ranks[0]}s: only razz ignores suits.")
    held = list(map(read_hand, ranges)) if ranks else []
    gone = mask_of({*known((*exact, *seen, *(card for hand in held for card in hand.cards)))})
    stand_ins = iter(stand_ins_for(ranks, gone, held))
    found: list[tuple[Card, ...]] = [()] * len(texts)
    for (place, _), (cards, is_rank) in zip(words, typed, strict=True):
        found[place] += (next(stand_ins),) if is_rank else known(cards)
    return found


def _words(text: str) -> list[str]:
    """A word for each card, however they are run together: ``7c8d`` and ``A-2`` are two each."""
    found = map(read_cards_and_ranks, text.replace(",", " ").split())
    return ["??" if c is None else str(c) for cards, ranks in found for c in (*cards, *ranks)]


def _split(text: str) -> tuple[str, str, int]:
    """The range of the down cards, the up cards, and how many cards there are in all."""
    size = read_hand(text).size
    if size not in (Street.SIXTH, Street.SEVENTH):
        raise SolverError(
            f"{text!r} has {size} cards. The solver starts on sixth street or the river."
        )
    down: list[str] = []
    board: list[str] = []
    for part in _PART.findall(text):
        if part[0] in "([":
            down.append(part)
            continue
        for word in _words(part):
            if len(board) < _BOARD and read_hand(" ".join(down)).size >= _HOLE:
                board.append(word)
            else:
                down.append(f"({word})")
    if len(board) != _BOARD or "??" in board:
        raise SolverError(f"Write {text!r} as its down cards and then four known up cards.")
    return " ".join(down), " ".join(board), size
