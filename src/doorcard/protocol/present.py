"""Builds one viewer's messages. Cards come from that viewer's view and from nowhere else."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence

from doorcard.bots import BOT_NAMES
from doorcard.engine import Street, View
from doorcard.history.commentary import Commentary, costs_all, grouped, in_words
from doorcard.protocol import messages as m
from doorcard.table import Table
from doorcard.table.dealing import can_ask_hint, can_hurry, can_show
from doorcard.table.events import DealtIn
from doorcard.table.seating import top_up

RESULT = 8


def table_state(
    table: Table, viewer: str, present: Collection[str], now: float, trouble: str | None = None
) -> m.TableState:
    view, own = table.view(viewer), table.players.get(viewer)
    hand = None
    if view is not None:
        seen_cards = table.settings.seen_cards
        hand = hand_state(view, table.dealt_in, table.hands_dealt, seen_cards=seen_cards)
    return m.TableState(
        sequence=table.sequence,
        now=now,
        turn=table.turn,
        you=viewer,
        host=table.host,
        settings=table.settings,
        seats=table.settings.seats,
        status=table.status,
        locked=table.locked,
        next_game=table.next_game,
        players=[
            m.PlayerState(
                id=player.id,
                name=player.name,
                seat=player.seat,
                bot=m.REMOTE_BOT if player.remote_bot else player.bot,
                stack=table.chips_behind(player),
                bought=player.bought,
                result=player.result,
                sitting_out=player.sitting_out,
                leaving=player.leaving or player.heir is not None,
                barred=player.id in table.barred,
                present=player.bot is not None or player.id in present,
            )
            for player in table.players.values()
        ],
        watchers=len(set(present).difference(player.id for player in table.people)),
        hand=hand,
        clock=_clock(table),
        barred=viewer in table.barred,
        can_show=can_show(table, viewer),
        can_hurry=can_hurry(table, viewer),
        can_ask_hint=can_ask_hint(table, viewer),
        top_up=top_up(table, own) if own else 0,
        claims=[
            m.Claim(claimant=claimant, player=player)
            for claimant, player in table.claims.items()
            if viewer in (table.host, claimant) and player not in present
        ],
        bots=list(BOT_NAMES),
        trouble=trouble,
    )


def hand_state(
    view: View,
    dealt_in: Sequence[DealtIn],
    number: int,
    *,
    seen_cards: bool = True,
    money: Callable[[int], str] = grouped,
) -> m.HandState:
    commentary = Commentary(view, [dealt.name for dealt in dealt_in], view.seat, money)
    story = [(s, line) for s in Street if s <= view.street for line in commentary.street(s)]
    pots = [pot.chips for pot in view.pots]
    return m.HandState(
        number=number,
        game=view.rules.game.name,
        stakes=view.stakes,
        street=view.street,
        over=view.outcome is not None,
        seats=[_seat(view, seat, dealt, seen_cards) for seat, dealt in enumerate(dealt_in)],
        community=None if view.community is None else str(view.community),
        pot=sum(pots) + sum(view.bets),
        pots=pots,
        to_act=None if view.to_act is None else dealt_in[view.to_act].seat,
        your_seat=None if view.seat is None else dealt_in[view.seat].seat,
        choices=[
            m.Choice(
                action=str(action),
                kind=action.kind,
                label=in_words(action, money).capitalize(),
                all_in=costs_all(action, view),
            )
            for action in view.legal_actions
        ],
        to_call=view.to_call,
        holding=view.holding if view.seat in view.in_hand else "",
        story=[
            m.StoryLine(street=street, kind=line.kind, text=line.text)
            for street, line in (*story, *((RESULT, line) for line in commentary.result()))
        ],
    )


def _seat(view: View, seat: int, dealt: DealtIn, seen_cards: bool) -> m.SeatInHand:
    outcome, folded = view.outcome, seat not in view.in_hand
    forgotten = folded and not seen_cards and seat != view.seat
    # Of an earlier street, only a fold and the move that closed it are still news.
    own_moves = [
        move
        for move in view.moves
        if move.seat == seat and (folded or move.street == view.street or move is view.moves[-1])
    ]
    awards = [award for award in outcome.awards if seat in award.winners] if outcome else []
    shown = [hand for hand in outcome.shown if hand.seat == seat] if outcome else []
    # An award names one winner's five cards; tied winners each have their own.
    winning = [
        card
        for hand in shown
        for side, rank in (("high", hand.high), ("low", hand.low))
        if rank and any(award.side == side for award in awards)
        for card in rank.cards
    ]
    return m.SeatInHand(
        seat=dealt.seat,
        player=dealt.id,
        name=dealt.name,
        cards=[None if forgotten or card is None else str(card) for card in view.cards[seat]],
        folded=folded,
        all_in=not folded and not view.stacks[seat],
        bet=view.bets[seat],
        last_action=own_moves[-1].action.kind if own_moves else "",
        last_action_street=own_moves[-1].street if own_moves else 0,
        shows=str(shown[0]) if shown else "",
        winning_cards=[str(card) for card in dict.fromkeys(winning)],
        won=outcome.winnings[seat] if outcome else 0,
        net=outcome.net[seat] if outcome else None,
    )


def _clock(table: Table) -> m.Clock | None:
    if table.deadline is None or table.deadline == table.since:
        return None
    bank_starts = table.since + table.settings.clock
    return m.Clock(starts=table.since, bank_starts=bank_starts, ends=table.deadline)
