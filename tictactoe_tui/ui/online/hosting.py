"""The set-up of a game with a friend. It says that a port will be opened before it opens one."""

from __future__ import annotations

import asyncio

from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game
from tictactoe_tui.match import Terms
from tictactoe_tui.remote import hosting
from tictactoe_tui.remote.address import DEFAULT_PORT, PORTS, Listening, default_bind, parse_port
from tictactoe_tui.remote.hosted_state import unfinished_hosted_game
from tictactoe_tui.remote.hosting import HostOptions, Start
from tictactoe_tui.remote.link import LinkError
from tictactoe_tui.text import counted, sentence
from tictactoe_tui.words.status import describe, name_of

from ..board.form_screen import FormScreen
from ..context import Context
from ..drawing.registry import sample_game
from ..navigation import OpenTable
from ..play.terms_form import chosen_terms, show_odds, show_tiebreak, terms_fields
from ..prose import inked
from ..widgets.card import Card
from ..widgets.form import Choice, Field, Form, NameInput

_SIDES = {"x": "X moves first.", "o": "O moves second: your friend starts."}
_PORT_MEANING = "The port that your friend connects to. 0 takes any free one."


class HostingScreen(FormScreen):
    def __init__(self, context: Context, options: HostOptions | None) -> None:
        listening = Listening(bind=default_bind())
        self._options = options or HostOptions(Start.CARRY_ON, listening=listening)
        self._unfinished = unfinished_hosted_game(context.profile)
        self._is_starting = False
        fields = terms_fields(self._options.terms, _SIDES, with_odds=True)
        fields.append(Field("own_name", "Your name", NameInput(context.settings.own_name, "Host")))
        if not self._options.guest_user:
            port = self._options.listening.port
            shown = NameInput("" if port is None else str(port), str(DEFAULT_PORT), _PORT_MEANING)
            fields.append(Field("port", "Port", shown))
        if self._unfinished:
            match = self._unfinished[0].match
            names = " against ".join(name_of(match, player) for player in Player)
            stands = f"{describe(Terms.of(match))}: {names}, {counted(match.game.ply, 'move')} in."
            meanings = {
                Start.CARRY_ON.value: stands,
                Start.NEW.value: "With a new invite. The other stays in your saved games.",
            }
            fields.insert(0, Field("which", "Host", Choice(meanings, self._options.start.value)))
        self._warning = Card("Before you start", id="description")
        super().__init__(context, "Play a friend", Form("Host", *fields), below=[self._warning])
        self.add_class("-dense", update=False)

    @property
    def _carries_on(self) -> bool:
        return self.form.values.get("which") == Start.CARRY_ON.value

    def follow_the_form(self) -> Game:
        carries_on = self._carries_on
        for key, field in self.form.fields.items():
            field.display = key == "which" or not carries_on
        show_tiebreak(self.form)
        show_odds(self.form)
        self._warning.show([inked(self._what_it_opens())])
        if carries_on and self._unfinished:
            return self._unfinished[0].game
        return sample_game(self.form.fields["variant"].control.value)

    def _what_it_opens(self) -> str:
        options = self._options._replace(start=Start.CARRY_ON)
        if self._unfinished and self._carries_on:
            options = self._unfinished[1].resolve(options, self.context.profile.games)
        if user := options.guest_user:
            return f"No port is opened. Only the user {user} of this machine can join."
        # The field holds what the command asked for, but is hidden when a game carries on.
        asked, bind, _ = options.listening
        port = self.form.values.get("port", "" if asked is None else str(asked)).strip()
        port, where = port or str(DEFAULT_PORT), bind or "every address of this machine"
        which = "a free port" if port == "0" else f"port {port}"
        return f"This opens {which} on {where} until you leave. Only your invite gets anyone in."

    def on_form_submitted(self) -> None:
        values, options = self.form.values, self._options._replace(start=Start.CARRY_ON)
        try:
            port = parse_port(text) if (text := values.get("port", "").strip()) else None
        except ValueError:
            self.warn(f"A port is a number from 0 to {PORTS[-1]}.")
            return
        if not self._carries_on:
            self.warn(self.context.profile.change_settings(own_name=values["own_name"]))
            listening = options.listening._replace(port=port)
            terms = chosen_terms(values, values["variant"])
            options = HostOptions(Start.NEW, terms, listening, options.guest_user)
        if not self._is_starting:
            self._is_starting = True
            self.say("Starting…")
            self.run_worker(self._start(options))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return not (self._is_starting and action == "back")

    async def _start(self, options: HostOptions) -> None:
        profile, command = self.context.profile, self.context.host_command
        try:
            table = await asyncio.to_thread(hosting.host, profile, options, command)
        except LinkError as error:
            self._is_starting = False
            self.warn(sentence(str(error)))
        else:
            self.post_message(OpenTable(table, alone=True))
