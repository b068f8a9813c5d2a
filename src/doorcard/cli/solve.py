"""doorcard solve"""

from __future__ import annotations

import json
import os
import re
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer
from typer import Argument, Option

from doorcard.cards import Card, CardError, format_cards, known
from doorcard.cli import paint
from doorcard.cli.histories import Histories
from doorcard.cli.measuring import INTERRUPTED
from doorcard.cli.play import parse_stakes
from doorcard.cli.solve_tables import print_report
from doorcard.engine import Action, Hand, Rules, SetupError, Street
from doorcard.history import Replay

if TYPE_CHECKING:
    from doorcard.solver import Solution

_HANDS_HELP = (
    'Two hands as for odds, like "(TT+) 7c 8d Jh 2h" "?? ?? 9s 9h 4s 3c"; or a file of saved hands.'
)
_RANGE_HELP = 'For a saved hand, like "Ann=TT+ | h h". By default, what balanced play would hold.'


class _Question(NamedTuple):
    start: Hand
    names: Sequence[str]
    ranges: dict[int, str]
    dead: tuple[Card, ...]
    chip: Decimal
    """What one chip of the hand is worth in the user's own amounts."""
    shuffled: tuple[int, ...] = ()
    """The seats for which a history does not tell which down card came on the river."""


def solve(
    spot: Annotated[list[str], Argument(metavar="HAND HAND | FILE", help=_HANDS_HELP)],
    pot: Annotated[int | None, Option(help="At the street's start. By default 4 big bets.")] = None,
    stack: Annotated[
        list[int] | None, Option(help="Chips behind: once for both players, or once for each.")
    ] = None,
    dead: Annotated[list[str] | None, Option(help="Cards that are out of play.")] = None,
    game: Annotated[str | None, Option(help="stud, stud8 or razz. By default stud.")] = None,
    rules: Annotated[str | None, Option(help="home, casino or online. By default home.")] = None,
    stakes: Annotated[str | None, Option(help="The two bets. By default 5/10.")] = None,
    hand: Annotated[int | None, Option(min=1, help="Which of the file's hands, from 1.")] = None,
    move: Annotated[
        int | None, Option(min=1, help="Which of its moves. By default the first that is solvable.")
    ] = None,
    ranges: Annotated[list[str] | None, Option("--range", help=_RANGE_HELP)] = None,
    after: Annotated[str, Option(help='Show the point after these, like "check, bet".')] = "",
    target: Annotated[float, Option(help="Stop at this part of the pot.")] = 0.005,
    threads: Annotated[int | None, Option(help="By default, one to a core.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """The equilibrium for two players on sixth street or the river."""
    # NumPy and Numba take longer to load than most other commands take to run.
    from doorcard import solver
    from doorcard.odds import OddsError

    out = " ".join(dead or ())
    try:
        if len(spot) == 1:
            typed = {"pot": pot, "stack": stack, "game": game, "rules": rules, "stakes": stakes}
            _refuse_any(typed, "comes from the saved hand")
            question = _saved(Path(spot[0]), hand, move, ranges or (), out)
        else:
            _refuse_any({"hand": hand, "move": move, "range": ranges}, "is for a saved hand")
            named = Rules.named((rules or "home").lower(), (game or "stud").lower())
            big_bet = parse_stakes(stakes or "5/10", None, None).big_bet
            question = _typed(spot, out, named, big_bet, pot, stack)
        shown = _after(question.start, after)
        solution = solver.solve(
            question.start.view(None),
            question.ranges,
            target,
            threads,
            dead=question.dead,
            progress=_progress,
            names=question.names,
        )
        report = _report(question, solution, shown) | {"target": target}
        _progress(0, 0)
    except (CardError, OddsError, SetupError, solver.SolverError) as error:
        paint.complain(error)
        raise typer.Exit(2) from None
    if as_json:
        print(json.dumps(report))
    else:
        print_report(report, question.start.stakes.big_bet * question.chip)
    if solution.exploitability > target:
        raise typer.Exit(INTERRUPTED)


def _refuse_any(options: Mapping[str, object], why: str) -> None:
    for name, given in options.items():
        if given is not None:
            raise typer.BadParameter(f"--{name} {why}.")


def _typed(
    hands: list[str],
    dead: str,
    rules: Rules,
    big_bet: int,
    pot: int | None,
    stacks: list[int] | None,
) -> _Question:
    from doorcard.solver.typed_spot import CHIP, typed_spot

    stacks = stacks or [100 * big_bet]
    if len(stacks) > 2:
        raise typer.BadParameter("give --stack once or twice.")
    pot = 4 * big_bet if pot is None else pot
    start, ranges, out = typed_spot(hands, dead, rules, big_bet, pot, (stacks[0], stacks[-1]))
    return _Question(start, ("Hand 1", "Hand 2"), ranges, out, 1 / Decimal(CHIP))


def _saved(
    path: Path, number: int | None, move: int | None, ranges: Sequence[str], dead: str
) -> _Question:
    from doorcard.solver import SolverError
    from doorcard.solver.spot import why_unsolvable
    from doorcard.solver.typed_spot import with_suits

    replay = _one_hand(path, number)
    whys = [why_unsolvable(turn.view(None)) for turn in replay.turns]
    solvable = [place for place, why in enumerate(whys, 1) if why is None]
    if not solvable:
        last = f" At its last move: {whys[-1]}" if whys else ""
        raise SolverError(f"No decision of this hand can be solved.{last}")
    if move is not None and move not in solvable:
        why = whys[move - 1] if move <= len(whys) else f"The hand has {len(whys)} moves."
        raise SolverError(f"{why} Give --move {solvable[0]} to {solvable[-1]}.")
    start, names = replay.turns[(move or solvable[0]) - 1], replay.record.players
    seats, given = {names[seat].casefold(): seat for seat in start.in_hand}, {}
    for name, _, text in (each.rpartition("=") for each in ranges):
        if name.strip().casefold() not in seats:
            players = " or ".join(names[seat] for seat in start.in_hand)
            raise SolverError(f"Write --range as NAME=RANGE, where the name is {players}.")
        given[seats[name.strip().casefold()]] = text
    recorded = tuple(card for cards in replay.hand.cards for card in cards)
    (out,) = with_suits([dead], start.rules.game, seen=(*recorded, replay.hand.community))
    shuffled = tuple(filter(replay.river_is_unknown, start.in_hand))
    return _Question(start, names, given, out, replay.record.money(1), shuffled)


def _one_hand(path: Path, number: int | None) -> Replay:
    # Path.exists raises an error for a typed hand that is too long to be a file's name.
    if not os.path.exists(path):  # noqa: PTH110
        raise typer.BadParameter(f"{path} is no file. Give a file, or two hands, each in quotes.")
    histories = Histories([path])
    replays = list(histories)
    if not replays:
        histories.finish()
    if len(replays) < (number or 0) or (number is None and len(replays) > 1):
        raise typer.BadParameter(
            f"choose one of this file's hands with --hand 1 to {len(replays)}."
        )
    return replays[(number or 1) - 1]


def _after(hand: Hand, actions: str) -> Hand:
    """A bet has only one size on these streets, so the words are enough."""
    for word in re.findall(r"(?!to\b)\b[^\W\d]+", actions.lower()):
        legal = {str(action.kind): action for action in hand.legal_actions}
        if word not in legal:
            raise typer.BadParameter(f"--after cannot {word} there, only {' or '.join(legal)}.")
        hand = hand.apply(legal[word])
        if hand.to_act is None:
            raise typer.BadParameter("--after ends the hand, which leaves no decision to show.")
    return hand


def _progress(iterations: int, exploitability: float) -> None:
    if sys.stderr.isatty():
        news = f"{iterations:,} iterations: {exploitability:.2%} of the pot. Ctrl-C stops here."
        print(f"{news if iterations else '':70}", end="\r", file=sys.stderr, flush=True)


def _report(question: _Question, solution: Solution, shown: Hand) -> dict[str, Any]:
    """The decision that was asked for, and the other player's answer to each way of staying in."""
    from doorcard.solver.errors import NeverReachedError

    view, names, chip = question.start.view(None), question.names, question.chip
    decisions = [_decision(question, solution, shown)]
    for reply in map(shown.apply, shown.legal_actions):
        if reply.legal_actions and reply.street is shown.street:
            with suppress(NeverReachedError):
                decisions.append(_decision(question, solution, reply))
    return {
        "game": view.rules.game.name,
        "rules": view.rules.name,
        "pot": float(view.pot * chip),
        "exploitability": solution.exploitability,
        "iterations": solution.iterations,
        "players": [
            {
                "name": names[seat],
                "board": format_cards(view.showing(seat)),
                "value": solution.values[seat] * float(chip),
            }
            for seat in view.in_hand
        ],
        "decisions": decisions,
    }


def _decision(question: _Question, solution: Solution, hand: Hand) -> dict[str, Any]:
    from doorcard.solver.summary import by_kind_of_hand

    assert hand.to_act is not None
    view, chip = hand.view(None), question.chip

    def text(action: Action) -> str:
        amount = action.amount * chip
        return f"{action.kind} {int(amount) if amount == int(amount) else amount}".removesuffix(
            " 0"
        )

    actions = list(map(text, hand.legal_actions))

    def by_action(chances: Sequence[float], values: Sequence[float | None]) -> dict[str, object]:
        chips = (None if value is None else value * float(chip) for value in values)
        return {
            "strategy": dict(zip(actions, chances, strict=True)),
            "values": dict(zip(actions, chips, strict=True)),
        }

    kinds = [
        {"kind": kind, "share": share} | by_action(chances, values)
        for kind, share, chances, values in by_kind_of_hand(solution, view)
    ]
    down, held = hand.rules.game.deal.down_cards(hand.cards[hand.to_act]), None
    if None not in down and (hand.street is Street.SEVENTH or hand.to_act not in question.shuffled):
        chances = solution.policies(view, [known(down)]).chances[0].tolist()
        values = [
            None if isnan(v) else v for v in solution.action_values(view, [known(down)])[0].tolist()
        ]
        held = {"cards": format_cards(down)} | by_action(chances, values)
    return {
        "player": question.names[hand.to_act],
        "street": int(hand.street),
        "after": [text(move.action) for move in hand.moves if move.street >= question.start.street],
        "kinds": kinds,
        "held": held,
    }
