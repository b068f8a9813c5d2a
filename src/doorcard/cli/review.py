"""doorcard review"""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from doorcard.cli import paint
from doorcard.cli.histories import AsJson, Histories, Paths
from doorcard.history import HistoryError, Replay

if TYPE_CHECKING:
    from doorcard.study.coach import Advice


def review(
    paths: Paths,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="By default, the one whose history it is.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """The coach: what each of a player's decisions was worth."""
    from doorcard.study import coach
    from doorcard.study.stats.hand_stats import study_hand

    console, histories = paint.console(), Histories(paths)
    reviewed: list[list[Advice]] = []
    others: set[str] = set()
    seen: set[str] = set()
    for replay in histories:
        try:
            seat = _seat(replay, player)
        except HistoryError as error:
            histories.fail(f"{replay.record.name}: {error}")
            continue
        if seat is None:
            others.update(replay.record.players[: max(0, 20 - len(others))])
            continue
        if (key := study_hand(replay, seat, 0).key) in seen:
            continue
        seen.add(key)
        game = replay.hand.rules.game
        reviewed.append(coach.review(replay, seat) if coach.knows(game) else [])
        prices = [] if coach.knows(game) else coach.prices(replay, seat)
        if as_json:
            priced = {} if coach.knows(game) else {"prices": list(map(asdict, prices))}
            caveat = {"caveat": coach.CHIPS_NOT_PRIZES} if replay.record.tournament else {}
            print(json.dumps(_summary(replay, seat, reviewed[-1]) | priced | caveat), flush=True)
        else:
            lines = list(_lines(replay, seat, reviewed[-1]))
            for price in prices:
                lines += [*_spot(replay, seat, price.move), Text(f"  {price.sentence}")]
            if not coach.knows(game):
                lines.append(Text(paint.printable(coach.unknown_game(game))))
            if replay.record.tournament:
                lines.insert(1, Text(coach.CHIPS_NOT_PRIZES))
            console.print(Text("\n").join(lines), end="\n\n")
    if others and not reviewed:
        cause = f"{player} is in none of these hands" if player else "These hands name no owner"
        histories.fail(f"{cause}. Choose with --player: {', '.join(sorted(others))}.")
    if reviewed and not as_json:
        costs = [advice.cost for hand in reviewed for advice in hand if advice.cost]
        console.print(
            f"Hands: {len(reviewed)}. Mistakes: {len(costs)}, costing {sum(costs):.1f} big bets.\n"
            f"{coach.CAVEAT}"
        )
    histories.finish()


def _seat(replay: Replay, player: str | None) -> int | None:
    names, seat = replay.record.players, replay.record.seen_by
    if player is not None:
        alike = [name for name in names if name.casefold() == player.strip().casefold()]
        seat = names.index(player if player in names else alike[0]) if alike else None
    if seat is not None and None in replay.hand.cards[seat]:
        raise HistoryError(f"{names[seat]}'s cards are not all on record, so there is no review.")
    if seat is not None and replay.river_is_unknown(seat):
        raise HistoryError(f"The site does not say which of {names[seat]}'s cards was the river.")
    return seat


def _summary(replay: Replay, seat: int, decisions: list[Advice]) -> dict[str, object]:
    return {
        "hand": replay.record.name,
        "game": replay.record.game,
        "player": replay.record.players[seat],
        "loss": sum(advice.cost for advice in decisions),
        "decisions": [
            asdict(advice)
            | {"best": advice.best.action, "loss": advice.chosen.loss}
            | {"mistake": advice.chosen.is_mistake, "verdict": advice.chosen.verdict}
            for advice in decisions
        ],
    }


def _spot(replay: Replay, seat: int, move: int) -> Iterator[Text]:
    view = replay.turns[move].view(seat)
    cards = paint.paint_holding(view.cards[seat], view.rules.game)
    yield Text.assemble((f"{str(view.street).capitalize()}  ", "bold"), cards, f"  {view.holding}")
    boards = Text(", ").join(paint.paint_cards(view.showing(other)) for other in view.opponents)
    yield Text.assemble("  Against ", boards, f", for a pot of {replay.record.in_words(view.pot)}")


def _lines(replay: Replay, seat: int, decisions: list[Advice]) -> Iterator[Text]:
    record = replay.record
    title = f"{record.name} · {replay.hand.rules.game.title} · {record.players[seat]}"
    yield Text(paint.printable(title), "bold underline")
    for advice in decisions:
        chosen = advice.chosen
        yield from _spot(replay, seat, advice.move)
        yield from (Text(f"  {note}") for note in advice.notes)
        odds = "" if advice.pot_odds is None else f", pot odds {advice.pot_odds:.0%}"
        yield Text(f"  Equity {advice.equity:.0%}{odds}")
        yield Text(f"    {'':22}{'value':>15}{advice.source:>9}", "dim")
        for option in advice.options:
            mark = "  <- played" if option is chosen else ""
            figures = f"{option.value:+6.2f} +/- {option.error:.2f} {option.chance:8.0%}"
            yield Text(f"    {option.label:22}{figures}{mark}", "bold" * (option is advice.best))
        if chosen.is_mistake:
            cost = f"{chosen.loss:.2f} +/- {chosen.loss_error:.2f}"
            yield Text(f"  A mistake, costing {cost} big bets.", "bold red")
        yield Text(f"  {chosen.verdict}", "green" if chosen.grade in ("best", "fine") else "")
