"""A finished hand as the replay page steps through it: one scene of the table for each move."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from pydantic import BaseModel

from doorcard.engine import Move, View
from doorcard.history import Replay
from doorcard.history.record import Verb
from doorcard.protocol.hand_state import RESULT, hand_state
from doorcard.protocol.messages import HandState, PlayerState, Scene, SeatInHand, StoryLine
from doorcard.table.events import DealtIn


class HandReplay(BaseModel):
    title: str
    detail: str
    played_at: float | None
    """In seconds since 1970, for the page to show in the viewer's time zone."""
    decimals: int
    scenes: list[Scene]
    """Scene n stands before move n. After the last move come any cards run out, and the result.

    So that each move adds little, a scene lists only the players and seats that have changed since
    the one before, and only the last scene has the story.
    """
    is_own: bool
    is_home_game: bool


def views_of(replay: Replay, seat: int | None) -> list[View]:
    """The hand before each move, on each street of an all-in, and at the end."""
    views = [hand.view(seat) for hand in replay.turns]
    end = replay.hand.view(seat)
    last_move = replay.hand.moves[-1].street if replay.hand.moves else end.streets[0]
    views += [end.as_dealt(street) for street in end.streets[:-1] if street >= last_move]
    # A site's summary may disclose cards that were mucked.
    shown = {step.seat for step in replay.record.steps if step.verb is Verb.SHOW}
    cards = (replay.hand.cards[n] if n in shown else seen for n, seen in enumerate(end.cards))
    views.append(replace(end, cards=tuple(cards)))
    if seat is None and not replay.record.dealt_by_doorcard:
        # Nobody's own hand, such as one from television: show every card that is on record.
        known = replay.hand.cards
        return [
            replace(v, cards=tuple(all_[: len(c)] for all_, c in zip(known, v.cards, strict=True)))
            for v in views
        ]
    return views


def hand_replay(replay: Replay, seat: int | None, *, is_own: bool) -> HandReplay:
    record, stakes = replay.record, replay.record.stakes
    rake = f"rake {record.in_words(replay.rake)}" if replay.rake else ""
    limits = f"{record.in_words(stakes.small_bet)}/{record.in_words(stakes.big_bet)}"
    return HandReplay(
        title=f"{replay.hand.rules.game.title} {limits}",
        detail=" · ".join(filter(None, (str(record.tournament or record.unit), rake))),
        played_at=record.played_at.timestamp() if record.played_at else None,
        decimals=record.decimals,
        scenes=list(_scenes(replay, seat)),
        is_own=is_own,
        is_home_game=record.rules == "home",
    )


def _scenes(replay: Replay, seat: int | None) -> Iterator[Scene]:
    last_players: list[PlayerState] = []
    last_seats: list[SeatInHand] = []
    for view in _with_latest_moves(views_of(replay, seat)):
        hand, players = _hand(replay, view), _players(replay, view)
        changes = {"seats": [each for each in hand.seats if each not in last_seats]}
        yield Scene(
            now=0,
            you=f"seat-{seat}",
            host="",
            seats=len(players),
            status="playing",
            players=[each for each in players if each not in last_players],
            hand=hand.model_copy(update=changes),
            clock=None,
        )
        last_players, last_seats = players, hand.seats


def _with_latest_moves(views: list[View]) -> Iterator[View]:
    """Cuts the moves of all but the final view to each seat's latest, which is all a scene shows.

    A late scene of a long hand then takes no more time to build than an early one.
    """
    latest: dict[int, Move] = {}
    for view in views[:-1]:
        for move in view.moves[-1:]:
            latest.pop(move.seat, None)
            latest[move.seat] = move
        yield replace(view, moves=tuple(latest.values()))
    yield views[-1]


def _hand(replay: Replay, view: View) -> HandState:
    record = replay.record
    dealt = [DealtIn(f"seat-{n}", name, n, 0) for n, name in enumerate(record.players)]
    hand = hand_state(view, dealt, 1, money=record.in_words, with_story=bool(view.outcome))
    if view.outcome and replay.rake:
        taken = f"The house takes {record.in_words(replay.rake)} of that"
        hand.story.append(StoryLine(street=RESULT, kind="award", text=taken))
        for each, won in zip(hand.seats, replay.winnings, strict=True):
            each.won = won
    return hand


def _players(replay: Replay, view: View) -> list[PlayerState]:
    record = replay.record
    changes = replay.net if view.outcome else [-chips for chips in view.put_in]
    return [
        PlayerState(
            id=f"seat-{seat}",
            name=record.players[seat],
            seat=seat,
            bot=None,
            stack=None if stack is None else stack + changes[seat],
            bought=0,
            result=0,
            sitting_out=False,
            leaving=False,
            barred=False,
            present=True,
        )
        for seat, stack in enumerate(record.stacks)
    ]
