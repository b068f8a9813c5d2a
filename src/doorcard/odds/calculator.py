"""Takes a question, and chooses between counting and sampling."""

from __future__ import annotations

import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from math import inf
from typing import Any

import numpy as np

from doorcard.cards import Card, Cards, format_cards
from doorcard.engine import GAMES, MAX_PLAYERS, MIN_PLAYERS, Game
from doorcard.odds.answers import Detail, Equity, Outlook
from doorcard.odds.batch import evaluate_many
from doorcard.odds.errors import OddsError, check_number, check_whole
from doorcard.odds.every_deal import walk_every_deal, walking_cost
from doorcard.odds.hand_kinds import by_kind, count_endings, endings_cost
from doorcard.odds.hands import HandLike
from doorcard.odds.heads_up import sweep_heads_up, sweeping_cost
from doorcard.odds.masks import Floats, Ints
from doorcard.odds.outs import live_outs
from doorcard.odds.sampling import Sample, sample
from doorcard.odds.spot import Spot, read_spot
from doorcard.odds.tally import Tally, margin_of_any_chance
from doorcard.odds.threads import thread_count

PRECISION = 0.001
QUICK_SECONDS = 0.75
"""A count that should take no longer than this is preferred to a sample."""

_ONLY_SPLIT = ("low_win", "low_tie", "scoop", "low")


def equity(
    hands: Iterable[HandLike],
    dead: Cards = "",
    game: str | Game = "stud",
    *,
    community: Card | str | None = None,
    detail: bool = False,
    samples: int | None = None,
    precision: float = PRECISION,
    seed: int | None = None,
    threads: int | None = None,
    effort: float | None = None,
) -> Equity:
    """Each player's share of the pot, if all of them stay to the showdown.

    It counts where that is quick, and otherwise samples until every share is within ``precision``.
    ``samples`` asks for that many random deals instead. ``detail`` adds wins, ties and kinds of
    hand. ``effort`` caps the work at about so many seconds of one core; it is reckoned from the
    question and not from a clock, so an answer still repeats.
    """
    plan = _Plan(samples, precision, seed, thread_count(threads), effort)
    spot = read_spot(hands, dead, game, community)
    players, split = len(spot.hands), spot.tables.split
    if players < MIN_PLAYERS:
        raise OddsError(f"Equity needs {MIN_PLAYERS} to {MAX_PLAYERS} hands, not {players}.")

    # The shares come first, but details may need some of the effort for a sample of their own.
    tally = _count(spot, plan, 0.7 if detail else 1, want_scoops=detail and split)
    endings = _count_endings(spot, plan, 0.15) if detail else None
    exact = tally is not None
    sampled = [] if exact else ["share", *("win", "tie", "low_win", "low_tie") * detail]
    sampled += ["scoop"] * (detail and (tally is None or tally.scoops is None))
    sampled += ["low", "kinds"] * (detail and endings is None)
    sampled = [name for name in sampled if split or name not in _ONLY_SPLIT]

    drawn, margins = None, np.zeros(players)
    if tally is None or sampled:
        drawn = plan.sample(spot, endings="kinds" in sampled, every_chance=exact)
        guess = drawn.showdowns.tally()
        if tally is None:
            tally, margins = guess, drawn.showdowns.margins()
        elif tally.scoops is None:
            tally = tally._replace(scoops=guess.scoops)
        if "kinds" in sampled:
            endings = drawn.endings.reshape(players, -1)
    return Equity(
        hands=tuple(hand.text for hand in spot.hands),
        shares=tuple(tally.shares.clip(0, 1).tolist()),
        margins=tuple(margins.tolist()),
        details=None if endings is None else _details(spot, tally, endings),
        sampled=tuple(sampled),
        exact=exact,
        **_background(spot, plan, drawn),
    )


def outlook(
    hand: HandLike,
    dead: Cards = "",
    game: str | Game = "stud",
    *,
    community: Card | str | None = None,
    samples: int | None = None,
    precision: float = PRECISION,
    seed: int | None = None,
    threads: int | None = None,
    effort: float | None = None,
) -> Outlook:
    """One hand's live outs, and its chance of each ending. The options are those of ``equity``."""
    plan = _Plan(samples, precision, seed, thread_count(threads), effort)
    spot = read_spot([hand], dead, game, community)
    drawn = None
    endings = None if samples else _count_endings(spot, plan, 1)
    if endings is None:
        drawn = plan.sample(spot, endings=True, every_chance=True)
        endings = drawn.endings.reshape(1, -1)
    kinds, low = by_kind(spot.tables, endings[0])
    return Outlook(
        hand=spot.hands[0].text,
        kinds=kinds,
        low=low,
        outs=live_outs(spot),
        unseen=spot.deck.bit_count(),
        exact=drawn is None,
        **_background(spot, plan, drawn),
    )


def warm_up() -> None:
    """Compiles or loads every kernel and builds every table, so that no later question waits."""
    for game in GAMES:
        spot = read_spot(["As Ad 7c 2d 9s", "Kh Qh Jh 3s 4h"], "", game, None)
        sweep_heads_up(spot, 1)
        walk_every_deal(spot, 1)
        sample(spot, samples=1, precision=PRECISION, seed=0, threads=1, effort=None)
    evaluate_many([range(7)], threads=1)


@dataclass(slots=True)
class _Plan:
    """The caller's options, and the effort that counting has taken so far."""

    samples: int | None
    precision: float
    seed: int | None
    threads: int
    effort: float | None
    spent: float = 0.0

    def __post_init__(self) -> None:
        self.precision = check_number("precision", self.precision, 0.00001, 0.5)
        if self.samples is not None:
            self.samples = check_whole("samples", self.samples, 1, 10**12)
        if self.seed is not None:
            self.seed = check_whole("seed", self.seed, -(2**63), 2**64)
        if self.effort is not None:
            self.effort = check_number("effort", self.effort, 0.001, 1e6)

    def allows(self, cost: float, part: float) -> bool:
        """Whether a count is quick, and within this part of the effort. If so, it is charged."""
        allowed = cost <= min(QUICK_SECONDS, part * (self.effort or inf))
        self.spent += cost if allowed else 0
        return allowed

    def sample(self, spot: Spot, *, endings: bool, every_chance: bool) -> Sample:
        if self.seed is None:
            self.seed = secrets.randbits(32)
        return sample(
            spot,
            samples=self.samples,
            precision=self.precision,
            seed=self.seed,
            threads=self.threads,
            effort=None if self.effort is None else self.effort - self.spent,
            endings=endings,
            every_chance=every_chance,
        )


def _count(spot: Spot, plan: _Plan, part: float, *, want_scoops: bool) -> Tally | None:
    if plan.samples:
        return None
    walking, sweeping = walking_cost(spot), sweeping_cost(spot)
    if (walking <= sweeping or want_scoops) and plan.allows(walking, part):
        showdowns = walk_every_deal(spot, plan.threads)
        _check_dealt(showdowns.counts)
        return showdowns.tally()
    return sweep_heads_up(spot, plan.threads) if plan.allows(sweeping, part) else None


def _count_endings(spot: Spot, plan: _Plan, part: float) -> Floats | Ints | None:
    if not plan.allows(endings_cost(spot), part):
        return None
    endings = count_endings(spot)
    _check_dealt(endings)
    return endings


def _check_dealt(weights: Floats | Ints) -> None:
    if not weights.any():
        raise OddsError("These ranges cannot be dealt together.")


def _details(spot: Spot, tally: Tally, endings: Floats | Ints) -> tuple[Detail, ...]:
    def chance(figure: Floats, seat: int) -> float:
        return min(1.0, float(figure[seat]))

    def of_split(figure: Floats | None, seat: int) -> float | None:
        return chance(figure, seat) if spot.tables.split and figure is not None else None

    return tuple(
        Detail(
            win=chance(tally.wins, seat),
            tie=chance(tally.ties, seat),
            low_win=of_split(tally.low_wins, seat),
            low_tie=of_split(tally.low_ties, seat),
            scoop=of_split(tally.scoops, seat),
            low=low,
            kinds=kinds,
        )
        for seat, (kinds, low) in enumerate(by_kind(spot.tables, row) for row in endings)
    )


def _background(spot: Spot, plan: _Plan, drawn: Sample | None) -> dict[str, Any]:
    shares_river = spot.community_to_come or spot.community is not None
    return {
        "game": spot.game.name,
        "dead": format_cards(spot.dead),
        "community": format_cards([spot.community]) if shares_river else None,
        "samples": drawn.size if drawn else 0,
        "seed": plan.seed if drawn else None,
        "chance_margin": margin_of_any_chance(drawn.size) if drawn else 0.0,
    }
