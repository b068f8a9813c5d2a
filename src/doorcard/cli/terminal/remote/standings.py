"""A tournament's level, clock, stacks and places, in words."""

from __future__ import annotations

from math import ceil

from rich.text import Text

from doorcard.cli import paint
from doorcard.cli.paint import WIDTH
from doorcard.cli.tournament.report import ordinal
from doorcard.protocol.tournament import EntrantState, TournamentState


def own_entry(state: TournamentState) -> EntrantState | None:
    return next((each for each in state.entrants if each.id == state.you), None)


def own_table_name(state: TournamentState) -> str:
    number = next(table.number for table in state.tables if table.id == state.your_table)
    is_final = len(state.tables) == 1 and len(state.entrants) > state.settings.table_size
    return "the final table" if is_final else f"table {number}"


def level_in_words(state: TournamentState) -> str:
    if state.on_break:
        return f"Break. Level {state.level + 1} is next: {state.next_level.stakes}."
    return f"Level {state.level}: {state.current_level.stakes}."


def summary_line(state: TournamentState, now: float) -> Text:
    """``now`` is on the server's clock."""
    own, clock = own_entry(state), state.clock
    minutes, seconds = divmod(ceil(max(clock.seconds_left, (clock.ends or now) - now)), 60)
    stage = "Break" if state.on_break else f"Level {state.level}"
    facts = [
        f"{stage}, {minutes}:{seconds:02} left",
        "paused" if state.status == "paused" else "",
        f"you are {ordinal(_rank(state, own))} of {_remaining(state)}" if own and own.stack else "",
        f"{len(state.prizes)} paid",
        "hand for hand" if state.hand_for_hand else "",
    ]
    return paint.fitted(" · ".join(filter(None, facts)), WIDTH, "cyan")


def standings_lines(state: TournamentState) -> list[Text]:
    prizes = (f"{ordinal(place)} {prize:,}" for place, prize in enumerate(state.prizes, 1))
    lines = [
        paint.fitted(state.settings.name or "Tournament", WIDTH, "bold"),
        *paint.paragraph(level_in_words(state)),
        *([] if state.on_break else paint.paragraph(f"Next: {state.next_level.stakes}.")),
        *paint.paragraph(f"Prizes, in {state.settings.prize_unit}: {', '.join(prizes)}."),
        Text(f"{'':36}{'Chips':>14}{'Table':>7}", "dim"),
    ]
    for each in sorted(state.entrants, key=lambda each: _rank(state, each)):
        name = "You" if each.id == state.you else each.name
        lines.append(
            Text.assemble(
                f"{ordinal(_rank(state, each)):>4}  ",
                paint.fitted(f"{name} (bot)" if each.bot else name, 30),
                f"{each.stack:>14,}{each.table or '':>7}" if each.stack else f"{'out':>14}",
            )
        )
    return lines


def result_in_words(state: TournamentState, own: EntrantState, place: int) -> str:
    in_the_field = f"{ordinal(place)} of {len(state.entrants)}"
    if state.entry_open and state.status != "finished":
        way_back = " Add --re-enter to come back." if state.can_re_enter else ""
        return f"You are out, {in_the_field} so far. Entry is still open.{way_back}"
    unit = state.settings.prize_unit
    won = f", and won {own.prize:,} {unit[:-1] if own.prize == 1 else unit}" if own.prize else ""
    is_tied = sum(each.place == place for each in state.entrants) > 1
    return f"You {'tied for' if is_tied else 'finished'} {in_the_field}{won}."


def _remaining(state: TournamentState) -> int:
    return sum(each.stack > 0 for each in state.entrants)


def _rank(state: TournamentState, entrant: EntrantState) -> int:
    """Where they finished, or else where their stack ranks."""
    return entrant.place or 1 + sum(each.stack > entrant.stack for each in state.entrants)
