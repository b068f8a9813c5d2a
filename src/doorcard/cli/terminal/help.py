"""What ? shows: this street, and how hands rank."""

from __future__ import annotations

from textwrap import wrap

from rich.text import Text

from doorcard.cards import parse_cards
from doorcard.cli import paint
from doorcard.engine import Half, View

_HIGH_HANDS = {
    "Straight flush": "9h 8h 7h 6h 5h",
    "Four of a kind": "Qs Qh Qd Qc 4s",
    "Full house": "8s 8h 8d Kc Kh",
    "Flush": "As Js 8s 6s 2s",
    "Straight": "Td 9c 8h 7s 6d",
    "Three of a kind": "7s 7h 7d Kc 2h",
    "Two pair": "Js Jh 4d 4c As",
    "Pair": "Ks Kd 9h 6c 3s",
    "High card": "Ah Qc 9d 5s 3h",
}
_LOW_HANDS = {
    "Five low (the wheel)": "5s 4h 3d 2c Ah",
    "Six low": "6h 4s 3c 2d As",
    "Seven low": "7d 5c 4h 2s Ac",
    "A worse seven low": "7s 6h 3d 2c Ad",
    "King low": "Kh Qs Jd Tc 9h",
    "Pair": "As Ah 4c 3h 2s",
}


def help_lines(view: View) -> list[Text]:
    game = view.rules.game
    lines = [Text(str(view.street).capitalize(), "bold"), *_paragraph(_street(view)), Text()]
    lines.append(Text("Hands, best first. Your best five cards play; suits never decide.", "bold"))
    for name, cards in (_LOW_HANDS if game.is_lowball else _HIGH_HANDS).items():
        lines.append(paint.fitted(f"  {name}", 24) + paint.paint_cards(parse_cards(cards)))
    if game.is_lowball:
        lines += _paragraph(
            "The lowest hand wins, read from its top card down. Aces are low, pairs count "
            "against you, and straights and flushes do not."
        )
    elif Half.EIGHT_LOW in game.halves:
        lines += _paragraph(
            "Half the pot goes to the best low: five different ranks, eight or lower, aces low. "
            "5-4-3-2-A is best. With no such low, the high hand takes it all."
        )
    return [*lines, Text(), Text("Cards in (brackets) are face down. Any key goes back.", "dim")]


def _street(view: View) -> str:
    rules, stakes, street = view.rules, view.stakes, view.street
    cap = "A round allows a bet and three raises"
    cap += ", and more when only two players have chips." if rules.cap_lifted_heads_up else "."
    game, dealt = rules.game, rules.game.deal.by_street[street]
    if street is game.streets[0]:
        return (
            f"Everyone antes {stakes.ante} and gets two cards down and one up: the door card. The "
            f"{'highest' if game.is_lowball else 'lowest'} door card must bring in for "
            f"{stakes.bring_in} or complete to {stakes.small_bet}; ties go by suit (clubs, "
            f"diamonds, hearts, spades, from low to high). Raises are {stakes.small_bet}. {cap}"
        )
    if street is game.streets[-1]:
        deal = "The last card comes face down, and after this round the hands are shown."
    else:
        deal = "Everyone still in gets one card face up."
    if rules.high_card_opens:
        opener = "The highest single up card opens."
    else:
        opener = f"The {'lowest' if game.is_lowball else 'best'} hand showing opens."
    size = f"Bets and raises are {stakes.small_bet if dealt.bet == 'small' else stakes.big_bet}"
    if street is game.streets[1] and game.open_pair_doubles:
        size += f"; if anyone shows a pair, everyone may choose {stakes.big_bet} instead"
    return f"{deal} {opener} {size}. {cap}"


def _paragraph(text: str) -> list[Text]:
    return [Text(line) for line in wrap(text, 79)]
