"""A stored hand as a replay, a file or a review. The server runs these in worker processes."""

from __future__ import annotations

from dataclasses import replace
from pathlib import PurePath

from pydantic import BaseModel

from doorcard.history import HistoryError, phh
from doorcard.history.export import Format, export
from doorcard.history.reading import read_one
from doorcard.protocol.coach import ChanceLine, Review
from doorcard.protocol.scenes import hand_replay, views_of
from doorcard.store.library import StoredHand
from doorcard.study.coach import CAVEAT, CHIPS_NOT_PRIZES, knows, prices, review, unknown_game

CHART_EFFORT = 0.03


def replay_json(hand: StoredHand, is_own: bool) -> str:
    replay: BaseModel = hand_replay(read_one(hand.text), hand.seat, is_own=is_own)
    return replay.model_dump_json()


def export_one(hand: StoredHand, form: Format, is_own: bool) -> tuple[str, str]:
    try:
        return export([(read_one(hand.text), hand.seat)], form)
    except HistoryError:
        # A hand stored before there were limits may be past them. A site's text can hold chat,
        # which a shared link does not show, so only its owner gets it as it was stored.
        if not is_own:
            raise
        return hand.text, ".phh" if phh.recognises(hand.text, PurePath()) else ".txt"


def review_of(text: str, seat: int | None) -> Review:
    from doorcard.odds.view_shares import view_shares

    replay = read_one(text)
    game = replay.hand.rules.game
    end = views_of(replay, seat)[-1]
    lines: dict[int, list[float]] = {}
    for street in end.streets:
        before_river = street < game.streets[-1]
        seen = tuple(
            game.deal.face_down(cards) if before_river and replay.river_is_unknown(n) else cards
            for n, cards in enumerate(end.cards)
        )
        shares, _ = view_shares(
            replace(end, cards=seen), street, end.dealt_to(street), effort=CHART_EFFORT
        )
        for each, share in shares.items():
            lines.setdefault(each, []).append(share)
    knows_cards = seat is not None and None not in replay.hand.cards[seat]
    chart = [ChanceLine(seat=each, shares=shares) for each, shares in lines.items()]
    prizes = f"{CHIPS_NOT_PRIZES} " if replay.record.tournament else ""
    if not knows(game):
        priced = prices(replay, seat) if seat is not None and knows_cards else []
        return Review(
            chances=chart, decisions=[], prices=priced, caveat=prizes + unknown_game(game)
        )
    decisions = review(replay, seat) if seat is not None and knows_cards else []
    return Review(chances=chart, decisions=decisions, caveat=prizes + CAVEAT)
