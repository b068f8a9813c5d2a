"""A local game in the terminal, from the first deal to the result."""

from __future__ import annotations

import random
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from itertools import cycle

from rich.text import Text

from doorcard.bots import Bot, plays_as
from doorcard.bots.validation import BotError, legal_action
from doorcard.cards import Deck
from doorcard.cli import paint
from doorcard.cli.terminal import choices
from doorcard.cli.terminal.hand_saver import HandSaver
from doorcard.cli.terminal.help import help_lines
from doorcard.cli.terminal.hint import ASKING, hint_lines
from doorcard.cli.terminal.layout import Layout, has_showdown
from doorcard.cli.terminal.notes import opening_notes
from doorcard.cli.terminal.pages import rules_lines
from doorcard.cli.terminal.picker import BY_LINE, Picker
from doorcard.cli.terminal.results import result_lines
from doorcard.cli.terminal.screen import QuitError, Screen
from doorcard.cli.terminal.warm_up import warm_up
from doorcard.engine import Action, Rules, SetupError, View
from doorcard.history import record_of
from doorcard.study.match.entrants import Entrant
from doorcard.table import Player, Settings, Table, commands, decide, evolve
from doorcard.table.events import Picked, PickPassed
from doorcard.table.hosting import with_guest_bot
from doorcard.table.picking import bot_pick, next_picker, up_next

BOT_PAUSE, BRISK_PAUSE, WATCHED_RESULT_PAUSE = 0.7, 0.25, 4.0
_ALWAYS = choices.menu(**{"g": "rules", "?": "help", "q": "quit"})
_ENTER = ("\n", "\r", " ")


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
        self.notes: list[str] = []
        self.rng: random.Random = random.SystemRandom()
        self.people = [f"person-{seat}" for seat in range(len(people))]
        # The one person whose cards may stay on the screen and go into the saved hands.
        self.only_person = self.people[0] if len(people) == 1 else None
        self._do(None, commands.Open("watcher", settings))
        for person, name in zip(self.people, people, strict=True):
            self._do(person, commands.Sit(name))
        self.entrants: dict[str, Entrant] = {}
        self.bots: dict[str, Bot] = {}
        for seat, bot in zip(self.table.free_seats, cycle(bots)):
            player, name, entrant = f"bot-{seat}", f"Seat {seat + 1}", Entrant.of(bot)
            self.entrants[player] = entrant
            self.table = with_guest_bot(self.table, player, entrant.label, seat, name, time.time())
        self._do(self.table.host, commands.Run("start"))

    def play(self, hands: int | None) -> None:
        if self.screen.is_live:
            warm_up(self.entrants.values(), self.table.settings.by_name.values())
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
        if self.table.order.needs_pick:
            self._pick()
        # As in a match, only a bot that learns lasts from one hand to the next.
        self.bots = {id_: each.seated_in(self.table.game) for id_, each in self.entrants.items()}
        # A seeded game leaves out the time, so that its files repeat too.
        self.dealt_at = datetime.now(UTC) if seed is None else None
        picked = self.table.order.pick
        self._do(None, commands.Deal(Deck.shuffled(seed)))
        self.notes = self._opening_notes(picked)
        skipping = False
        while self.table.running:
            player = self.table.to_act
            if player is None or player.bot:
                skipping = skipping or self._pause()
            self._move()

    def _pick(self) -> None:
        table, picker = self.table, next_picker(self.table)
        assert picker is not None
        name = bot_pick(table, self.rng).game if picker.bot else self._ask_for_pick(picker)
        # Not as a command, since a table asks for no pick while only bots sit at it.
        for event in (PickPassed(picker.id), Picked(picker.id, picker.name, name)):
            self.table = evolve(self.table, event, time.time())

    def _ask_for_pick(self, player: Player) -> str:
        screen, settings = self.screen, self.table.settings
        picker = Picker(settings.by_name, self.table.next_game)
        whose = "Your" if self.only_person else f"{player.name}'s"
        frame = partial(picker.frame, f"{whose} pick: which game?")
        if screen.reads_lines:
            screen.draw([*frame(), Text(BY_LINE)])
            while not picker.mark(typed := screen.line()):
                screen.draw([Text(paint.printable(f"{typed!r:.40} is not on the list. {BY_LINE}"))])
            return picker.game.name
        while True:
            screen.draw([*frame(), picker.keys() + "  " + choices.menu(q="quit")])
            if picker.press(key := screen.key()):
                return picker.game.name
            if key in ("g", "?"):
                screen.show(rules_lines(Rules.named(settings.rules, picker.game)))

    def _opening_notes(self, picked: Picked | None) -> list[str]:
        table, game = self.table, self._view(None).rules.game
        picked_by = picked and ("You" if picked.player == self.only_person else picked.name)
        bots = (table.players[dealt.id].bot for dealt in table.dealt_in)
        notes = list(opening_notes(game, picked_by or "", bots))
        if left_out := [p.name for p in table.ready if table.hand_seat(p.id) is None]:
            notes.append(f"The deck serves {game.deal.max_players}, so {left_out[0]} sits out.")
        return notes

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
        if not self.table.running:
            for dealt in self.table.dealt_in:
                if entrant := self.entrants.get(dealt.id):
                    entrant.hand_ended(self._view(dealt.id))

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
        self._look_up(key, self.only_person)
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
            choices.menu(h="hint") if self.only_person else Text(),
            lambda key: choices.action_for(key, view) is not None,
        )
        if self.only_person is None:
            self.screen.clear()
        action = choices.action_for(key, view)
        assert action is not None
        return action

    def _show_result(self, last: bool) -> None:
        save_error = Text(self.saver.error if self.saver else "", "bold red")
        explain = (
            Text("  ") + choices.menu(e="explain") if has_showdown(self._view(None)) else Text()
        )
        if self.people and not self.screen.reads_lines:
            keys = choices.menu(space="finish" if last else "next hand") + explain
            self._wait(self.only_person, save_error, keys, _ENTER.__contains__)
        elif self.screen.is_live:
            keys = choices.menu(space="next hand") + explain + "  " + _ALWAYS
            self._draw(self.only_person, save_error, keys)
            self._look_up(self.screen.pause(WATCHED_RESULT_PAUSE), self.only_person)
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
        hint: list[Text] = []
        self._draw(viewer, line, keys)
        while True:
            key = self.screen.key()
            if wanted(key):
                return key
            refusal = Text()
            if key == "h" and self.only_person and self._view(viewer).legal_actions:
                if self.screen.is_live:
                    self._draw(viewer, ASKING, line, keys)
                hint = hint or hint_lines(self._view(viewer))
            elif key.isspace():
                continue
            elif not self._look_up(key, viewer):
                refusal = Text(f"  {choices.not_a_choice(key)}", "red")
            self._draw(viewer, *hint, line, keys + refusal)

    def _look_up(self, key: str | None, viewer: str | None) -> bool:
        """Shows the help, the rules or the showdown, if the key asks for one of them."""
        view = self._view(None)
        if key == "?":
            self._look_up("g" if self.screen.show(help_lines(view)) == "g" else None, viewer)
        elif key == "g":
            self.screen.show(rules_lines(view.rules))
        elif key == "e" and has_showdown(view):
            self.screen.show(self._layout(viewer).showdown())
        else:
            return False
        return True

    def _draw(self, viewer: str | None, *footer: Text) -> None:
        self.screen.draw(self._layout(viewer).frame(footer))

    def _layout(self, viewer: str | None) -> Layout:
        table, view = self.table, self._view(viewer)
        bots = (table.players[dealt.id].bot for dealt in table.dealt_in)
        return Layout(
            view,
            [dealt.name for dealt in table.dealt_in],
            [bot and plays_as(bot, view.rules.game) for bot in bots],
            table.hands_dealt,
            table.hand_seat(self.only_person),
            places=[dealt.seat for dealt in table.dealt_in],
            notes=self.notes,
            up_next=up_next(table),
        )

    def _view(self, viewer: str | None) -> View:
        view = self.table.view(viewer)
        assert view is not None
        return view
