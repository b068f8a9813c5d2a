"""Folders that tests read."""

from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]
EXAMPLES = CHECKOUT / "examples"
REAL_HANDS = CHECKOUT.parent / "shared" / "hands"

needs_real_hands = pytest.mark.skipif(
    not REAL_HANDS.is_dir(), reason="the real hands are not ours to ship, and are not beside us"
)
