"""A history from the same site as ``STARS``, but from another player's seat."""

import re

from tests.history.test_sites import STARS

# Hearts and spades change places, which makes it another hand.
PALS = re.sub(
    r"\b([2-9TJQKA])([hs])\b",
    lambda card: card[1] + ("s" if card[2] == "h" else "h"),
    STARS.replace("a [b]", "Pal"),
)
