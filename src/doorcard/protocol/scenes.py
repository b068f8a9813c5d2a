"""A finished hand as a row of tables, for the replayer."""

from __future__ import annotations

from dataclasses import replace

from doorcard.engine import Street, View
from doorcard.history import Replay
from doorcard.history.record import Verb
from doorcard.protocol.messages import PlayerState, Scene, StoryLine
from doorcard.protocol.present import RESULT, hand_state
from doorcard.protocol.study import HandReplay
from doorcard.table.events import DealtIn


def views_of(replay: Replay, seat: int | None) -> list[View]:
    """Before each move, on each street of an all-in, and at the end."""
    views = [hand.view(seat) for hand in replay.turns]
    end = replay.hand.view(seat)
    last_move = replay.hand.moves[-1].street if replay.hand.moves else Street.THIRD
    views += [end.as_dealt(street) for street in Street if last_move <= street < end.street]
    # A site may tell, after the hand, what was mucked.
    told = {step.seat for step in replay.record.steps if step.verb is Verb.SHOW}
    cards = (replay.hand.cards[n] if n in told else seen for n, seen in enumerate(end.cards))
    views.append(replace(end, cards=tuple(cards)))
    if seat is None and replay.record.rules is None:
        # Nobody's own hand, such as one from television: show every card that is on record.
        known = replay.hand.cards
        return [
            replace(v, cards=tuple(all_[: len(c)] for all_, c in zip(known, v.cards, strict=True)))
            for v in views
        ]
    return views


def hand_replay(replay: Replay, seat: int | None, *, is_own: bool) -> HandReplay:
    record, stakes = replay.record, replay.record.stakes
    when = f"{record.played_at:%Y-%m-%d %H:%M}" if record.played_at else ""
    rake = f"rake {record.in_words(replay.rake)}" if replay.rake else ""
    limits = f"{record.in_words(stakes.small_bet)}/{record.in_words(stakes.big_bet)}"
    return HandReplay(
        title=f"{replay.hand.rules.game.title} {limits}",
        detail=" · ".join(filter(None, (record.unit, when, rake))),
        decimals=record.decimals,
        scenes=[_scene(replay, view) for view in views_of(replay, seat)],
        is_own=is_own,
        is_home_game=record.rules == "home",
    )


def _scene(replay: Replay, view: View) -> Scene:
    record = replay.record
    dealt = [DealtIn(f"seat-{n}", name, n, 0) for n, name in enumerate(record.players)]
    changes = replay.net if view.outcome else [-chips for chips in view.put_in]
    players = [
        PlayerState(
            id=each.id,
            name=each.name,
            seat=each.seat,
            bot=None,
            stack=None if stack is None else stack + change,
            bought=0,
            result=0,
            sitting_out=False,
            leaving=False,
            barred=False,
            present=True,
        )
        for each, stack, change in zip(dealt, record.stacks, changes, strict=True)
    ]
    hand = hand_state(view, dealt, 1, money=record.in_words)
    if view.outcome and replay.rake:
        taken = f"The house takes {record.in_words(replay.rake)} of that"
        hand.story.append(StoryLine(street=RESULT, kind="award", text=taken))
        for each, won in zip(hand.seats, replay.winnings, strict=True):
            each.won = won
    return Scene(
        now=0,
        you=f"seat-{view.seat}",
        host="",
        seats=len(players),
        status="playing",
        players=players,
        hand=hand,
        clock=None,
    )
