"""Ranks many seven-card hands at once."""

from __future__ import annotations

from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from doorcard.cards import CardError, parse_cards
from doorcard.engine import GAMES
from doorcard.odds.compiling import kernel
from doorcard.odds.errors import OddsError
from doorcard.odds.lookup import NO_CARDS, Strengths, count_bits, strength_of
from doorcard.odds.masks import BITS, Ints
from doorcard.odds.tables import tables_for
from doorcard.odds.threads import run_all, thread_count

_HANDS_A_JOB = 1 << 19


def evaluate_many(cards: ArrayLike, threads: int | None = None) -> Strengths:
    """Each row's strength for high, from 1 to 7,462. Higher wins, and equal hands are equal.

    ``cards`` has the shape (n, 7), and a card is ``4 * rank + suit``.
    """
    threads = thread_count(threads)
    hands = _as_bytes(cards)
    strengths = np.empty(len(hands), np.uint16)
    (keys, bits), table = _by_byte(), tables_for(GAMES["stud"]).table

    def rank(start: int) -> None:
        rows = slice(start, start + _HANDS_A_JOB)
        # Numba would compile a second kernel for a read-only array, so every array is one.
        flat = hands[rows].reshape(-1).view()
        flat.flags.writeable = False
        if _rank_rows(flat, keys, bits, table, strengths[rows]) != len(flat):
            raise _first_fault(hands[rows], start)

    list(run_all(rank, range(0, max(1, len(hands)), _HANDS_A_JOB), threads))
    return strengths


def categories(strengths: ArrayLike) -> Ints:
    """The ``Category`` number of each strength from ``evaluate_many``."""
    found, kinds = np.asarray(strengths), tables_for(GAMES["stud"]).kind_of_strength
    if found.dtype.kind not in "iu" or ((found < 1) | (found >= len(kinds))).any():
        raise OddsError(f"A strength is a whole number from 1 to {len(kinds) - 1:,}.")
    return kinds.take(found)


@kernel
def _rank_rows(
    cards: NDArray[np.uint8], keys: Ints, bits: Ints, table: Strengths, out: Strengths
) -> int:
    """Returns how many different, real cards it met: seven a row, unless a row is at fault."""
    met = 0
    for row in range(len(out)):
        key, mask = NO_CARDS, 0
        for place in range(7):
            card = cards[np.uint64(7 * row + place)]
            key += keys[card]
            mask |= bits[card]
        met += count_bits(mask)
        out[row] = strength_of(table, key, mask)
    return met


@cache
def _by_byte() -> tuple[Ints, Ints]:
    """A key and a bit for every byte. One that is not a card adds nothing."""
    keys, bits = np.zeros((2, 256), np.int64)
    keys[:52], bits[:52] = tables_for(GAMES["stud"]).card_keys, BITS
    return keys, bits


def _as_bytes(cards: ArrayLike) -> NDArray[np.uint8]:
    try:
        hands = np.asarray(cards)
    except ValueError:
        raise OddsError("Give an array of the shape (n, 7); these rows differ in length.") from None
    if hands.ndim != 2 or hands.shape[1] != 7:
        raise OddsError(f"Give an array of the shape (n, 7), not {hands.shape}.")
    if hands.dtype.kind not in "iu":
        raise OddsError(f"Give an array of whole numbers, best uint8, not {hands.dtype}.")
    # Narrowing would turn 256 into a card.
    if hands.dtype != np.uint8 and hands.size and not 0 <= hands.min() <= hands.max() < 52:
        raise _first_fault(hands, 0)
    return np.ascontiguousarray(hands, np.uint8)


def _first_fault(hands: NDArray[np.integer], start: int) -> CardError:
    ordered = np.sort(hands, axis=1)
    twice = (ordered[:, 1:] == ordered[:, :-1]).any(axis=1)
    row = int(np.argmax(twice | (ordered[:, 0] < 0) | (ordered[:, 6] > 51)))
    try:
        parse_cards(hands[row].tolist())
    except CardError as error:
        return CardError(f"Row {start + row}: {error}")
    return CardError("The array changed while it was being ranked.")
