"""A local game in the terminal, from the first deal to the result."""

from __future__ import annotations

import random
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import cycle

from rich.text import Text

from doorcard.bots import Bot
from doorcard.bots.validation import BotError, legal_action
from doorcard.cards import Deck
from doorcard.cli import paint
from doorcard.cli.terminal import choices
from doorcard.cli.terminal.hand_saver import HandSaver
from doorcard.cli.terminal.help import help_lines
from doorcard.cli.terminal.layout import Layout
from doorcard.cli.terminal.results import result_lines
from doorcard.cli.terminal.screen import QuitError, Screen
from doorcard.engine import Action, SetupError, View
from doorcard.history import record_of
from doorcard.study.match.entrants import Entrant
from doorcard.table import Player, Settings, Table, commands, decide
from doorcard.table.hosting import with_guest_bot

BOT_PAUSE, BRISK_PAUSE, WATCHED_RESULT_PAUSE = 0.7, 0.25, 4.0
_ALWAYS = choices.menu(**{"?": "help", "q": "quit"})
_ENTER = ("\n", "\r", " ")


def warm_up_expert() -> None:
    """Compile the expert before the game, or the table would seem to hang at its first turn."""
    print("Waking the expert. The first time, it takes a while to compile...", flush=True)
    from doorcard.bots.expert import warm_up

    warm_up()


class LocalGame:
    def __init__(
        self,
        settings: Settings,
        people: Sequence[str],
        bots: Sequence[str],
        seed: int | None,
        screen: Screen,
        saver: HandSaver | None,
    ) -> None:
        if not bots:
            raise SetupError("--bots needs at least one name.")
        self.screen, self.saver, self.seed = screen, saver, seed
        self.table = Table()
        self.dealt_at: datetime | None = None
        self.rng: random.Random = random.SystemRandom()
        self.people = [f"person-{seat}" for seat in range(len(people))]
        # The one person whose cards may stay on the screen and go into the saved hands.
        self.only_person = self.people[0] if len(people) == 1 else None
        self._do(None, commands.Open("watcher", settings))
        for person, name in zip(self.people, people, strict=True):
            self._do(person, commands.Sit(name))
        self.entrants: dict[str, Entrant] = {}
        self.bots: dict[str, Bot] = {}
        for seat, entrant in zip(self.table.free_seats, cycle(map(Entrant.of, bots))):
            player, name = f"bot-{seat}", f"Seat {seat + 1}"
            self.entrants[player] = entrant
            self.table = with_guest_bot(self.table, player, entrant.label, seat, name, time.time())
        self._do(self.table.host, commands.Run("start"))

    def play(self, hands: int | None) -> None:
        if self.screen.is_live and any(each.name == "expert" for each in self.entrants.values()):
            warm_up_expert()
        try:
            self._play_hands(hands)
            self._settle_up()
        except BotError as error:
            self._print_result()
            raise BotError(f"Hand {self.table.hands_dealt}: {error}", error.view) from error
        self._print_result()

    def _play_hands(self, hands: int | None) -> None:
        with suppress(QuitError, KeyboardInterrupt), self.screen.opened():
            while True:
                self._play_hand()
                last = self.table.hands_dealt == hands
                self._show_result(last)
                if last or not self._offer_buy_ins():
                    break

    def _print_result(self) -> None:
        lines = result_lines(self.table, self.only_person, self.saver)
        self.screen.console.print(Text("\n").join(lines), soft_wrap=True)

    def _do(self, by: str | None, command: commands.Command) -> None:
        _, self.table = decide(self.table, by, command, time.time())

    def _play_hand(self) -> None:
        # Each hand has its own seeds, so that one choice made differently changes no later deal.
        seed = None if self.seed is None else f"{self.seed}/{self.table.hands_dealt}"
        if seed is not None:
            self.rng = random.Random(f"{seed}/bots")
        # New bots for each hand, as in a match, so that a bot plays here as it was measured.
        self.bots = {player: entrant.new_bot() for player, entrant in self.entrants.items()}
        # A seeded game leaves out the time, so that its files repeat too.
        self.dealt_at = datetime.now(UTC) if seed is None else None
        self._do(None, commands.Deal(Deck.shuffled(seed)))
        skipping = False
        while self.table.running:
            player = self.table.to_act
            if player is None or player.bot:
                skipping = skipping or self._pause()
            self._move()

    def _move(self) -> None:
        player = self.table.to_act
        if player is None:
            self._do(None, commands.RunOut())
        elif player.bot:
            name, view = self.entrants[player.id].name, self._view(player.id)
            action = legal_action(self.bots[player.id], name, view, self.rng)
            self._do(player.id, commands.Act(str(action), self.table.turn))
        elif player.leaving:
            self._do(None, commands.TimeOut())
        else:
            self._do(player.id, commands.Act(str(self._ask(player)), self.table.turn))
        if self.saver and not self.table.running:
            names = [dealt.name for dealt in self.table.dealt_in]
            view, number = self._view(self.only_person), self.table.hands_dealt
            self.saver.save(record_of(view, names, number=number, played_at=self.dealt_at))

    def _settle_up(self) -> None:
        """Quitting is no way out of a losing hand: once you have acted, you check and fold it."""
        table = self.table
        if not (table.running and self.people):
            return
        seat = table.hand_seat(self.only_person)
        if any(move.seat == seat for move in self._view(None).moves):
            self._do(self.only_person, commands.Leave())
        elif table.to_act and any(map(table.is_contesting, self.people)):
            return
        while self.table.running:
            self._move()

    def _pause(self) -> bool:
        """Wait before a bot's move or an all-in's next card. True means: skip to the end."""
        if not self.screen.is_live:
            return False
        playing = any(map(self.table.is_contesting, self.people))
        keys = _ALWAYS if playing else choices.menu(space="skip to the end") + "  " + _ALWAYS
        self._draw(self.only_person, Text(), keys)
        seconds = BOT_PAUSE if playing or not self.people else BRISK_PAUSE
        key = self.screen.pause(seconds if self.table.to_act else 2 * seconds)
        if key == "?":
            self._help()
        return key in _ENTER and not playing

    def _ask(self, player: Player) -> Action:
        if self.only_person is None:
            # Between two people's turns the screen shows only what everyone may see.
            notice = Text(paint.printable(f"Pass the keyboard to {player.name}."), "bold")
            self._wait(None, notice, choices.menu(space="see your cards"), _ENTER.__contains__)
        view = self._view(player.id)
        key = self._wait(
            player.id,
            choices.action_menu(view),
            Text(),
            lambda key: choices.action_for(key, view) is not None,
        )
        if self.only_person is None:
            self.screen.clear()
        action = choices.action_for(key, view)
        assert action is not None
        return action

    def _show_result(self, last: bool) -> None:
        save_error = Text(self.saver.error if self.saver else "", "bold red")
        if self.people and not self.screen.reads_lines:
            keys = choices.menu(space="finish" if last else "next hand")
            self._wait(self.only_person, save_error, keys, _ENTER.__contains__)
        elif self.screen.is_live:
            self._draw(
                self.only_person, save_error, choices.menu(space="next hand") + "  " + _ALWAYS
            )
            if self.screen.pause(WATCHED_RESULT_PAUSE) == "?":
                self._help()
        else:
            self.screen.draw(self._layout(self.only_person).frame([], whole_story=True))

    def _offer_buy_ins(self) -> bool:
        """Ask each broke person whether to play on, and say whether there is still a game."""
        for player in self.table.people:
            if not player.stack:
                who = "You are" if self.only_person else f"{player.name} is"
                notice = Text(paint.printable(f"{who} out of chips."), "bold")
                keys = choices.menu(y=f"buy in for {self.table.settings.chips}", n="leave")
                key = self._wait(self.only_person, notice, keys, ("y", "n").__contains__)
                self._do(player.id, commands.BuyIn() if key == "y" else commands.Leave())
        return len(self.table.ready) > 1 and bool(self.table.people or not self.people)

    def _wait(
        self, viewer: str | None, line: Text, keys: Text, wanted: Callable[[str], bool]
    ) -> str:
        keys = keys + "  " + _ALWAYS if keys else _ALWAYS
        self._draw(viewer, line, keys)
        while True:
            key = self.screen.key()
            if wanted(key):
                return key
            if key == "?":
                self._help()
                self._draw(viewer, line, keys)
            elif not key.isspace():
                self._draw(viewer, line, keys + Text(f"  {choices.not_a_choice(key)}", "red"))

    def _help(self) -> None:
        self.screen.draw(help_lines(self._view(None)))
        if not self.screen.reads_lines:
            self.screen.key()

    def _draw(self, viewer: str | None, *footer: Text) -> None:
        self.screen.draw(self._layout(viewer).frame(footer))

    def _layout(self, viewer: str | None) -> Layout:
        table = self.table
        return Layout(
            self._view(viewer),
            [dealt.name for dealt in table.dealt_in],
            [table.players[dealt.id].bot for dealt in table.dealt_in],
            table.hands_dealt,
            table.hand_seat(self.only_person),
        )

    def _view(self, viewer: str | None) -> View:
        view = self.table.view(viewer)
        assert view is not None
        return view
