"""What the calculator says. Every chance and share is a fraction of 1."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from doorcard.cards import Card


@dataclass(frozen=True, slots=True)
class Detail:
    """One player's chances. Those about the low half are None outside ``stud8``."""

    win: float
    """Of having the best hand alone: for high, or in razz for low."""
    tie: float
    low_win: float | None
    low_tie: float | None
    scoop: float | None
    """Of taking the whole pot."""
    low: float | None
    """Of making a low that qualifies."""
    kinds: Mapping[str, float]
    """Of ending with each kind of hand, best first."""


@dataclass(frozen=True, slots=True, kw_only=True)
class _Answer:
    game: str
    dead: str
    community: str | None
    """The community card, ``??`` if one is still to come, or None."""
    exact: bool
    """Whether the shares, or a lone hand's chances, were counted rather than sampled."""
    samples: int
    """How many deals were sampled, for any figure."""
    seed: int | None
    """Repeats the sample, if there was one."""
    chance_margin: float
    """The most by which any one sampled chance is out, 19 times in 20."""

    def _summary(self) -> dict[str, Any]:
        names = ("game", "dead", "community", "exact", "samples", "seed", "chance_margin")
        return {name: getattr(self, name) for name in names}


@dataclass(frozen=True, slots=True, kw_only=True)
class Equity(_Answer):
    hands: tuple[str, ...]
    shares: tuple[float, ...]
    margins: tuple[float, ...]
    """Each share is within its margin of the truth, 19 times in 20. Zeros if it is exact."""
    details: tuple[Detail, ...] | None
    """Only if they were asked for."""
    sampled: tuple[str, ...]
    """The figures that were sampled: ``share``, and names of the fields of a ``Detail``."""

    @property
    def error(self) -> float:
        """The widest of the margins."""
        return max(self.margins)

    def summary(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        players = [
            {"hand": hand, "share": self.shares[seat], "margin": self.margins[seat]}
            | (asdict(self.details[seat]) if self.details else {})
            for seat, hand in enumerate(self.hands)
        ]
        return self._summary() | {
            "shares": list(self.shares),
            "error": self.error,
            "sampled": list(self.sampled),
            "players": players,
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class Outlook(_Answer):
    hand: str
    kinds: Mapping[str, float]
    """The chance of ending with each kind of hand, best first."""
    low: float | None
    """The chance of a low that qualifies, in ``stud8``."""
    outs: Mapping[str, tuple[Card, ...]] | None
    """Live cards that improve the hand, by what they make. None if some of the hand is unknown."""
    unseen: int
    """How many cards the next one may be."""

    def summary(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        outs = {kind: list(map(str, cards)) for kind, cards in (self.outs or {}).items()}
        return self._summary() | {
            "hand": self.hand,
            "kinds": dict(self.kinds),
            "low": self.low,
            "outs": None if self.outs is None else outs,
            "unseen": self.unseen,
        }
