"""Every seat saw the game that the log holds, and no card that was not theirs to see."""

import re

from tests.drill.audit.evidence import Finding

_MOVE = re.compile(r"(\S+) ([a-z]+?)s?(?: to)?(?: ([0-9,]*[0-9]))?(?:, all-in)?")


def check_hidden_cards(evidence):
    for frame in evidence.record.frames:
        try:
            evidence.audit.check_message(frame.visitor, frame.text)
        except AssertionError as error:
            yield Finding(f"{str(error).splitlines()[0]} to {frame.visitor}", frame.at)
        except (IndexError, ValueError):
            yield Finding(f"{frame.visitor} was shown a hand that the log lacks", frame.at)
        evidence.counts["frames"] += 1


def check_states(evidence):
    latest = {}
    for frame, state in evidence.received("table"):
        sequence, who = state["sequence"], f"{frame.visitor} on {frame.server}"
        if sequence < latest.get((frame.visitor, frame.line), 0):
            yield Finding(f"{who} was taken back to event {sequence}", frame.at)
        latest[frame.visitor, frame.line] = sequence
        if sequence >= len(evidence.moments):
            yield Finding(f"{who} saw event {sequence}, which the log lacks", frame.at)
            continue
        seen, logged = _as_seen(state), _as_logged(evidence, sequence, frame.visitor)
        if not evidence.is_cash:
            del logged["buy-ins"]
        if evidence.moments[sequence].is_all_in:
            logged = _cards_so_far(evidence, sequence, frame.visitor, seen, logged)
        for part in logged:
            if seen.get(part) != logged[part]:
                difference = f"{seen.get(part)}, and the log has {logged[part]}"
                yield Finding(f"{who} saw other {part} at event {sequence}: {difference}", frame.at)
    for seat in evidence.record.seats:
        if evidence.is_cash and latest.get((seat.visitor, 0)) != len(evidence.rows):
            yield Finding(f"{seat.visitor} never saw the last event")


def check_chat(evidence):
    said = [row.body for row in evidence.rows if row.kind == "Said"]
    for frame, chat in evidence.received("chat"):
        lines = chat["lines"]
        start = said.index(lines[0]) if lines and lines[0] in said else 0
        if lines != said[start : start + len(lines)]:
            yield Finding(f"{frame.visitor} saw other chat than the log has", frame.at)


def _cards_so_far(evidence, sequence, visitor, seen, logged):
    """An all-in shows the first of each hand's cards, face up unless other tables are betting."""
    moment = evidence.moments[sequence]
    next_steps = (r.kind for r in evidence.rows[sequence:] if r.kind in ("TurnedUp", "HandEnded"))
    cards = logged["cards"]
    if next(next_steps, None) == "TurnedUp":
        cards = {p: _cards(moment.hand, seat, p == visitor) for seat, p in enumerate(cards)}
    return {"cards": {p: held[: len(seen["cards"][p])] for p, held in cards.items()}}


def _as_seen(state):
    seen = {
        "viewer": state["you"],
        "status": state["status"],
        "stacks": {player["id"]: player["stack"] for player in state["players"]},
        "buy-ins": {player["id"]: player["bought"] for player in state["players"]},
        "deadline": state["clock"] and state["clock"]["ends"],
    }
    if not (hand := state["hand"]):
        return seen
    moves = [line for line in hand["story"] if line["kind"] == "move" and line["street"] <= 7]
    return seen | {
        "turn": state["turn"],
        "cards": {seat["player"]: seat["cards"] for seat in hand["seats"]},
        "community card": hand["community"],
        "pot": hand["pot"],
        "bets": [seat["bet"] for seat in hand["seats"]],
        "folds": [seat["folded"] for seat in hand["seats"]],
        "results": [seat["net"] for seat in hand["seats"]],
        "player to act": hand["to_act"],
        "choices": [choice["action"] for choice in hand["choices"]],
        "moves": [(line["street"], *_MOVE.fullmatch(line["text"]).groups("0")) for line in moves],
    }


def _as_logged(evidence, sequence, visitor):
    moment, (chips, bought) = evidence.moments[sequence], evidence.audit.books[sequence]
    logged = {"viewer": visitor, "status": moment.status, "stacks": chips, "buy-ins": bought}
    logged["deadline"] = None if moment.deadline == moment.since else moment.deadline
    if not (hand := moment.hand):
        return logged
    ids, outcome = [player["id"] for player in moment.players], hand.outcome
    names = ["You" if player["id"] == visitor else player["name"] for player in moment.players]
    if moment.running:
        logged["stacks"] = chips | dict(zip(ids, hand.stacks, strict=True))
    put_in = sum(hand.starting_stacks) - sum(hand.stacks)
    return logged | {
        "turn": moment.turn,
        "cards": {
            player: _cards(hand, seat, whole=player == visitor or seat in hand.turned_up)
            for seat, player in enumerate(ids)
        },
        "community card": None if hand.community is None else str(hand.community),
        "pot": put_in - (sum(outcome.returned) if outcome else 0),
        "bets": [0] * len(ids) if outcome else list(hand.bets),
        "folds": [seat not in hand.in_hand for seat in range(len(ids))],
        "results": list(outcome.net) if outcome else [None] * len(ids),
        "player to act": None if outcome else moment.players[hand.to_act]["seat"],
        "choices": [str(action) for action in hand.legal_actions if moment.to_act == visitor],
        "moves": [
            (street, names[seat], "post" if kind == "bring-in" else kind, f"{amount:,}")
            for street, seat, (kind, amount) in hand.moves
        ],
    }


def _cards(hand, seat, whole):
    return [str(card) if whole or 2 <= n <= 5 else None for n, card in enumerate(hand.cards[seat])]
