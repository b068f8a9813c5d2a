"""Reads range text such as ``AA | KK: 0.5``, which goes between brackets in a hand."""

from __future__ import annotations

import re
from functools import cache, reduce
from itertools import permutations
from operator import and_
from typing import TypeAlias

import numpy as np

from doorcard.cards import ACE, CARDS, CardError, parse_holding
from doorcard.cards.card import RANKS, SUIT_SYMBOLS, SUITS
from doorcard.odds.errors import OddsError
from doorcard.odds.masks import BITS, WHOLE_DECK, Ints, every_holding, mask_of
from doorcard.odds.ranges import Range

MAX_DOWN_CARDS = 3
MAX_CHOICES = 100
MAX_WEIGHT = 1e6

Pattern: TypeAlias = tuple[int, ...]
"""For each card, a mask of the cards that it may be."""

OR = re.compile(r"\||\bor\b")
_WEIGHT = re.compile(r"(\d{1,7}(?:\.\d{0,9})?|\.\d{1,9})\s*(%?)", re.ASCII)
_RANK, _SUIT = f"[{RANKS.lower()}]", f"[{SUITS}]"
# Books write an ace and a king as A-K, so a dash must not mean the ranks between them.
_SPAN = re.compile(rf"({_RANK})(?:(\+|-)|\.\.({_RANK}))?")
_PAIRS = re.compile(rf"({_RANK})\1(?:(\+)|(?:-|\.\.)({_RANK})\3)")
_JOINED = re.compile(rf"{_RANK}{{2,3}}|{_SUIT}{{2,3}}|x{{2,3}}")
_DASHED = re.compile(rf"(?:{_RANK}|x)(?:-(?:{_RANK}|x)){{1,2}}")
# Only by itself: beside another card, 9x would as likely mean a nine of any suit.
_WITH_ANY = re.compile(rf"\s*({_RANK}x|x{_RANK})\s*")
_EITHER_WAY = re.compile(r"([2-9])\.\.a")
_PLAIN = str.maketrans(SUIT_SYMBOLS + "♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")


def read_choices(text: str) -> list[tuple[Pattern, float]]:
    """Read ``A A | K K: 0.5`` as patterns with their weights."""
    found = []
    for choice in OR.split(text.lower().translate(_PLAIN)):
        cards, colon, written = choice.partition(":")
        weight = _read_weight(written.strip()) if colon else 1.0
        found += [(pattern, weight) for pattern in _read_patterns(cards.replace("10", "t"))]
    if len(found) > MAX_CHOICES:
        raise OddsError(f"A range has at most {MAX_CHOICES} choices, counting each pair in TT+.")
    sizes = {len(pattern) for pattern, _ in found}
    if not sizes <= {1, 2, MAX_DOWN_CARDS}:
        raise OddsError("Brackets hold one to three down cards. For 'or' write |, as in (AA | KK).")
    if len(sizes) > 1:
        raise OddsError("Every choice in a range needs the same number of cards.")
    return found


def build_range(choices: list[tuple[Pattern, float]]) -> Range:
    """Every set of cards that fits a pattern, with the weight of the first that it fits."""
    size = len(choices[0][0])
    columns = _sets_of(size)
    weights = np.zeros(columns.shape[1])
    cards = {allowed for pattern, _ in choices for allowed in pattern}
    fits = {allowed: columns & allowed != 0 for allowed in cards}
    for pattern, weight in reversed(choices):
        for order in set(permutations(pattern)):
            weights[reduce(and_, (fits[allowed][n] for n, allowed in enumerate(order)))] = weight
    return Range(size, columns.sum(axis=0)[weights > 0], weights[weights > 0])


@cache
def _sets_of(size: int) -> Ints:
    return np.take(BITS, every_holding(WHOLE_DECK, size)).T.copy()


def _read_weight(text: str) -> float:
    if match := _WEIGHT.fullmatch(text):
        weight = float(match[1]) / (100 if match[2] else 1)
        if weight <= MAX_WEIGHT:
            return weight
    raise OddsError(f"{text!r} is not a weight: write a number up to a million, like 0.5 or 50%.")


def _read_patterns(text: str) -> list[Pattern]:
    patterns: list[Pattern] = [()]
    for word in text.strip() if _WITH_ANY.fullmatch(text) else text.replace(",", " ").split():
        patterns = [pattern + more for pattern in patterns for more in _read_word(word)]
        if len(patterns[0]) > MAX_DOWN_CARDS:
            break
    return patterns


def _read_word(word: str) -> list[Pattern]:
    if word in ("x", "?", "*"):
        return [(WHOLE_DECK,)]
    if word in tuple(SUITS):
        return [(mask_of(CARDS[SUITS.index(word) :: 4]),)]
    if match := _EITHER_WAY.fullmatch(word):
        raise OddsError(
            f"{word!r} can be read two ways: write {match[1]}+ or, for low, {match[1]}-."
        )
    if _DASHED.fullmatch(word):
        return _read_patterns(word.replace("-", " "))
    if match := _SPAN.fullmatch(word):
        return [(sum(_span(*match.groups(), ace_may_be_low=True)),)]
    if match := _PAIRS.fullmatch(word):
        return [(rank, rank) for rank in _span(*match.groups(), ace_may_be_low=False)]
    if _JOINED.fullmatch(word):
        return _read_patterns(" ".join(word))
    try:
        return [tuple(WHOLE_DECK if card is None else BITS[card] for card in parse_holding(word))]
    except CardError:
        if re.fullmatch(f"({_RANK}{_SUIT})+", word):
            raise
        raise OddsError(
            f"{word!r} is not a card or a range: write things like As, A, h, T+, 8-, 5..9 or TT+."
        ) from None


def _span(first: str, sign: str | None, last: str | None, *, ace_may_be_low: bool) -> list[int]:
    """A mask for each rank. One ace is high in ``T+`` or ``T..A``, low in ``8-`` or ``A..8``."""
    start, end = (RANKS.index(rank.upper()) for rank in (first, last or first))
    if sign:
        end = ACE if sign == "+" else -1
    if ace_may_be_low and start == ACE != end:
        start = -1
    ranks = range(min(start, end), max(start, end) + 1)
    return [mask_of(CARDS[4 * (rank % 13) :][:4]) for rank in ranks]
