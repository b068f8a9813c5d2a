"""One hand, from the antes to the payout."""

from __future__ import annotations

from collections.abc import Iterable
from operator import sub

from doorcard.cards import Card, CardError, Deck, Holding
from doorcard.engine.actions import Action, Move
from doorcard.engine.betting import Round
from doorcard.engine.board import Board
from doorcard.engine.deals import MIN_PLAYERS
from doorcard.engine.errors import IllegalActionError, InvalidActionError, SetupError
from doorcard.engine.order import clockwise_with_chips, could_be_first, first_by_cards
from doorcard.engine.refusal import refusal
from doorcard.engine.rules import Rules
from doorcard.engine.showdown import Outcome, settle
from doorcard.engine.stakes import Stakes, check_chips
from doorcard.engine.streets import Street
from doorcard.engine.view import View


class Hand:
    """An immutable hand that knows every card. Give players a :meth:`view`, never the hand."""

    __slots__ = (
        "_board",
        "_face_down",
        "_legal",
        "_moves",
        "_mucked",
        "_outcome",
        "_round",
        "_shown",
    )

    def __init__(
        self,
        board: Board,
        betting: Round,
        moves: tuple[Move, ...] = (),
        mucked: tuple[int, ...] = (),
        shown: tuple[int, ...] = (),
    ) -> None:
        # Deal on until somebody has a decision, or the hand is over.
        while not betting.waiting and len(betting.in_hand) > 1 and not board.is_complete:
            in_hand = betting.in_hand
            board = board.next_street(in_hand)
            first = first_by_cards(board.rules, board.street, board.cards, in_hand)
            betting = Round.open(first, in_hand, betting.stacks, board.bet_sizes())
        self._board = board
        self._round = betting
        self._moves = moves
        self._mucked = mucked
        self._shown = shown
        self._legal = betting.legal_actions(board.rules)
        self._outcome: Outcome | None = None
        self._face_down: tuple[Holding, ...] = ()

    @classmethod
    def deal(
        cls, rules: Rules, stakes: Stakes, stacks: Iterable[int], deck: Deck | None = None
    ) -> Hand:
        """Take the antes and deal the first street, by default from a freshly shuffled deck."""
        stacks, game = tuple(stacks), rules.game
        if not MIN_PLAYERS <= len(stacks) <= game.deal.max_players:
            players = f"{MIN_PLAYERS} to {game.deal.max_players} players"
            raise SetupError(f"{game.title} is for {players}, not {len(stacks)}.")
        for stack in stacks:
            check_chips("A stack", stack)
        deck = deck or Deck.shuffled()
        if len(deck.reserved) > len(stacks):
            raise SetupError(f"The deck has {len(deck.reserved)} hands for {len(stacks)} players.")
        for number, cards in enumerate(deck.reserved, 1):
            if len(cards) > (most := game.deal.max_cards):
                limit = f"in {game.title} a seat gets at most {most}"
                raise CardError(f"Hand {number} has {len(cards)} cards; {limit}.")
        board = Board.first_street(rules, stakes, stacks, deck)
        seats, ante = tuple(range(len(stacks))), stakes.ante
        behind = tuple([stack - ante if stack > ante else 0 for stack in stacks])
        first = first_by_cards(rules, board.street, board.cards, seats)
        return cls(board, Round.open(first, seats, behind, board.bet_sizes(), stakes.bring_in))

    @classmethod
    def turns_of(cls, view: View) -> list[Hand]:
        """The hand before each of a view's moves, and then now. Unseen cards are unknown."""
        deck = Deck.recorded(view.cards, view.community)
        hand, turns = cls.deal(view.rules, view.stakes, view.starting_stacks, deck), []
        for seat, action in [*(move[1:] for move in view.moves), (view.to_act, None)]:
            # A recorded hand may break a tie for first to act in its own way.
            turns.append(hand if seat in (hand.to_act, None) else hand.opened_by(seat or 0))
            hand = turns[-1].apply(action) if action else hand
        return turns

    def apply(self, action: Action) -> Hand:
        """The hand after the player to act has taken ``action``."""
        board, betting, legal = self._board, self._round, self._legal
        try:
            # The listed action is used, so that an equal amount such as 5.0 never reaches a stack.
            action = legal[legal.index(action)]
        except ValueError:
            if not isinstance(action, Action):
                raise InvalidActionError(f"{action!r} is no Action: use Action.parse.") from None
            raise IllegalActionError(refusal(action, legal, betting)) from None
        moves = (*self._moves, Move(board.street, betting.waiting[0], action))
        after = Hand(board, betting.after(action, board.rules), moves)
        if after._board is board:
            after._face_down = self._face_down
        return after

    def view(self, seat: int | None) -> View:
        """What ``seat`` may know; with None, what a spectator may."""
        board, betting = self._board, self._round
        if seat is not None:
            self._check_seat(seat)
        turned_up, over = self.turned_up, not self._legal
        cards = self._as_others_see_them()
        for owner in turned_up if seat is None else (seat, *turned_up):
            cards = (*cards[:owner], board.cards[owner], *cards[owner + 1 :])
        return View(
            seat=seat,
            rules=board.rules,
            stakes=board.stakes,
            street=board.street,
            cards=cards,
            community=board.community,
            starting_stacks=board.starting_stacks,
            stacks=betting.stacks,
            bets=(0,) * len(betting.bets) if over else betting.bets,
            price=0 if over else betting.price,
            in_hand=betting.in_hand,
            to_act=self.to_act,
            legal_actions=self._legal if seat == self.to_act else (),
            moves=self._moves,
            mucked=self._mucked,
            turned_up=turned_up,
            outcome=self.outcome,
        )

    @property
    def to_act(self) -> int | None:
        """The seat whose turn it is; None once the hand is over."""
        waiting = self._round.waiting
        return waiting[0] if waiting else None

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        return self._legal

    @property
    def outcome(self) -> Outcome | None:
        """Who won what; None until the hand is over."""
        if self._outcome is None and not self._legal:
            board, betting = self._board, self._round
            put_in = list(map(sub, board.starting_stacks, betting.stacks))
            self._outcome = settle(board, put_in, betting.in_hand, self._mucked)
        return self._outcome

    @property
    def rules(self) -> Rules:
        return self._board.rules

    @property
    def stakes(self) -> Stakes:
        return self._board.stakes

    @property
    def street(self) -> Street:
        return self._board.street

    @property
    def cards(self) -> tuple[Holding, ...]:
        """Every seat's cards so far, down cards too, in dealing order."""
        return self._board.cards

    @property
    def community(self) -> Card | None:
        return self._board.community

    @property
    def starting_stacks(self) -> tuple[int, ...]:
        return self._board.starting_stacks

    @property
    def stacks(self) -> tuple[int, ...]:
        """Chips behind. Winnings are not added: those are in the outcome."""
        return self._round.stacks

    @property
    def bets(self) -> tuple[int, ...]:
        """What each seat has put in during the latest round."""
        return self._round.bets

    @property
    def raises(self) -> int:
        """The full raises in the latest round. The opening bet is not one."""
        return max(0, self._round.level.steps - 1)

    @property
    def in_hand(self) -> tuple[int, ...]:
        """The seats that have not folded."""
        return self._round.in_hand

    @property
    def mucked(self) -> tuple[int, ...]:
        return self._mucked

    @property
    def claimants(self) -> tuple[int, ...]:
        """The seats that have neither folded nor mucked."""
        return tuple(seat for seat in self.in_hand if seat not in self._mucked)

    @property
    def moves(self) -> tuple[Move, ...]:
        return self._moves

    @property
    def turned_up(self) -> tuple[int, ...]:
        """The seats whose down cards everyone has seen."""
        if self._legal:
            return ()
        at_showdown = self.in_hand if len(self.in_hand) > 1 else ()
        return tuple(sorted({*at_showdown, *self._shown}.difference(self._mucked)))

    def show(self, seat: int) -> Hand:
        """The finished hand with a seat's cards turned up by choice."""
        self._check_seat(seat)
        if self._legal or seat in self._mucked:
            raise IllegalActionError("Cards can be shown once the hand is over, unless mucked.")
        return Hand(self._board, self._round, self._moves, self._mucked, (*self._shown, seat))

    def muck(self, seat: int) -> Hand:
        """For recorded hands: the showdown with a seat's hand thrown away unseen."""
        if self._legal or seat not in self.claimants or len(self.claimants) < 2:
            raise IllegalActionError("A hand can be mucked only at a showdown against another.")
        return Hand(self._board, self._round, self._moves, (*self._mucked, seat), self._shown)

    def opened_by(self, seat: int) -> Hand:
        """For recorded hands: the round begun by ``seat``, on a tie or with up cards unknown."""
        board, betting = self._board, self._round
        if betting.waiting and not (self._moves and self._moves[-1].street == board.street):
            for first in could_be_first(board.rules, board.street, board.cards, betting.in_hand):
                waiting = clockwise_with_chips(first, betting.in_hand, betting.stacks)
                if waiting[0] == seat:
                    return Hand(board, betting._replace(waiting=waiting), self._moves)
        raise IllegalActionError("That player is out of turn.")

    def _as_others_see_them(self) -> tuple[Holding, ...]:
        """Cached for the street, since a table asks for several views after every move."""
        if not self._face_down:
            self._face_down = tuple(map(self.rules.game.deal.face_down, self._board.cards))
        return self._face_down

    def _check_seat(self, seat: int) -> None:
        if seat not in range(len(self.cards)):
            raise SetupError(f"There is no seat {seat!r}: seats are 0 to {len(self.cards) - 1}.")

    def _value(self) -> tuple[object, ...]:
        return self._board, self._round, self._moves, self._mucked, self.turned_up

    def __eq__(self, other: object) -> bool:
        return self._value() == other._value() if isinstance(other, Hand) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._value())

    def __repr__(self) -> str:
        state = "over" if self.to_act is None else f"seat {self.to_act} to act"
        return f"<Hand of {self.rules.game}, {self.street!s}, {state}>"
