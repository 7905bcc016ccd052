"""A link table before its first game: connecting, waiting for a guest, the terms, and getting ready."""

from collections.abc import Callable
from functools import partial

from ishido_link.engine import Terms
from ishido_link.net.invitation import parse_address
from ishido_link.table import commands

from ..kit.canvas import Area, Canvas, Span
from ..kit.chrome import draw_page
from ..kit.dialogs import ask
from ..kit.look import Look
from ..kit.text import pad, width_of, wrap
from . import narration
from .messages import draw_chat, draw_status
from .table_page import Keys, TablePage
from .table_state import Stage

_STATUS_ROWS = 2


class LobbyPage(TablePage):
    _first_line = 0
    _copies = 0
    _accepted: object = None  # the offer that was accepted

    @property
    def wants_mouse(self) -> bool:  # type: ignore[override]
        return self.state.stage is not Stage.WAITING  # the invitation must be selectable

    def draw_stage(self, canvas: Canvas, look: Look) -> None:
        title, hints = self._title_and_keys()
        room = draw_page(canvas, look, title, [], self.press)
        body = room._replace(height=room.height - _STATUS_ROWS)
        match self.state.stage:
            case Stage.WAITING:
                self._draw_invitations(canvas, look, body)
            case Stage.OFFERED:
                self._draw_offer(canvas, look, body)
            case Stage.LOBBY:
                self._draw_lobby(canvas, look, body)
            case _:
                canvas.paragraph(body, "Opening the link…", look.text)
        draw_status(canvas, look, Area(room.x, body.bottom, room.width, _STATUS_ROWS), self.state)
        self.draw_line(canvas, look, Area(room.x, room.bottom + 1, room.width, 1), hints)

    def _title_and_keys(self) -> tuple[str, list[tuple[str, str]]]:
        state = self.state
        if state.closed:
            return "The table is closed", [("Esc", "leave")]
        match state.stage:
            case Stage.WAITING:
                router = [("u", "open the router (UPnP)")] if self._can_open_router else []
                return "Waiting for a guest", [
                    ("c", "copy"),
                    *router,
                    ("p", "public address"),
                    self.bell_hint,
                    ("q", "quit"),
                ]
            case Stage.OFFERED:
                return "The terms", [("Enter", "accept"), ("Esc", "decline")]
            case Stage.LOBBY:
                hints = [("Type", "to chat"), ("/", "commands"), ("Esc", "menu")]
                if state.lobby and not state.lobby.ready[state.lobby.you]:
                    hints.insert(0, ("Enter", "ready"))
                return "At the table", hints
        return "Connecting", [("q", "quit")]

    @property
    def _can_open_router(self) -> bool:
        return self.state.reachable is not None and self.state.reachable.can_open_router

    def _draw_invitations(self, canvas: Canvas, look: Look, area: Area) -> None:
        lines = self._invitation_lines(look, area.width, roomy=True)
        if len(lines) > area.height:
            lines = self._invitation_lines(look, area.width, roomy=False)
        self._first_line = max(0, min(self._first_line, len(lines) - area.height))
        for y, line in enumerate(lines[self._first_line : self._first_line + area.height], area.y):
            canvas.spans(area.x, y, line)
        if self._first_line + area.height < len(lines):
            canvas.put_right(area.right, area.bottom + _STATUS_ROWS, " ↓ more ", look.accent)

    def _invitation_lines(self, look: Look, width: int, *, roomy: bool) -> list[list[Span]]:
        listening, reachable = self.state.listening, self.state.reachable
        assert listening
        lines: list[list[Span]] = []

        def add(text: str, style: str) -> None:
            lines.extend([(line, style)] for line in wrap(text, width))

        if listening.friend:
            add(
                f"{listening.friend} is invited. In their menu they choose Friends, then you, and press j.",
                look.accent,
            )
            lines.append([])
            add("If you are not found, they add one of these to `join --friend NAME`:", look.text)
        else:
            add("Send your friend an invitation: copy it with c, or select it with the mouse.", look.text)
            if roomy:
                add("They paste it into Join in the menu, or after `ishido-link join`.", look.text)
        lines.append([])
        for index, invitation in enumerate(reachable.invitations if reachable else ()):
            style = look.strong if index or listening.friend else look.accent
            if not roomy and index and width_of(invitation.text + invitation.label) + 2 <= width:
                lines.append([(invitation.text, style), (f"  {invitation.label}", look.dim)])
            else:  # on a line of its own, so that a triple click selects just the invitation
                add(invitation.label, look.dim)
                lines.extend([(line, style)] for line in wrap(invitation.text, width + 2))
                if not roomy and not index:
                    lines.append([])
        lines.append([])
        if not (listening.code or listening.friend):
            add("This table has no code: whoever comes first gets the seat.", look.warning)
        elif roomy and listening.code:
            code, port = (listening.code, look.text), (str(listening.port), look.text)
            lines += [[("Code ", look.dim), code, ("   Port ", look.dim), port], []]
        for advice in reachable.advice if reachable else ():
            add(advice, look.text)
        return lines

    def _draw_offer(self, canvas: Canvas, look: Look, area: Area) -> None:
        offer = self.state.offer
        assert offer
        canvas.spans(area.x, area.y, [(offer.host, look.strong), (" invites you to play.", look.text)])
        y = _draw_terms(canvas, look, area._replace(y=area.y + 2), offer.terms)
        prompt = "Taking the seat…" if offer is self._accepted else "Press Enter to accept."
        canvas.put(area.x, y + 1, prompt, look.accent)

    def _draw_lobby(self, canvas: Canvas, look: Look, area: Area) -> None:
        lobby = self.state.lobby
        assert lobby
        names = [
            name + (" (you)" if seat == lobby.you else "") for seat, name in enumerate(self.state.players)
        ]
        for seat, ready in enumerate(lobby.ready):
            name = (pad(names[seat], max(map(width_of, names)) + 3), look.strong)
            mark = ("● ready", look.good) if ready else ("○ not ready", look.dim)
            canvas.spans(area.x + 2, area.y + seat, [name, mark])
        y = _draw_terms(canvas, look, area._replace(y=area.y + 3), lobby.terms) + 1
        if self.state.outage and self.state.reachable and self.state.reachable.invitations:
            canvas.put(area.x, y, f"Invitation: {self.state.reachable.invitations[0].text}", look.text)
        elif lobby.ready[lobby.you]:
            canvas.put(area.x, y, f"Waiting for {self.state.players[1 - lobby.you]} to be ready…", look.text)
        else:
            canvas.put(area.x, y, "Press Enter when you are ready. No clock starts before.", look.accent)
        draw_chat(canvas, look, Area(area.x, y + 2, area.width, area.bottom - y - 2), self.state)

    def keys(self) -> Keys:
        state, send = self.state, self.table.send
        keys: dict[str, Callable[[], object]] = {"escape": self.quit}
        if not self.typing:
            keys["q"] = self.quit
        match None if state.closed else state.stage:
            case Stage.WAITING:
                keys |= {"c": self._copy, "p": partial(self.ask, self._set_public)}
                keys |= {"up": partial(self.scroll, -1), "down": partial(self.scroll, 1)}
                if self._can_open_router:
                    keys["u"] = partial(send, commands.OpenRouter())
            case Stage.OFFERED if state.offer is not self._accepted:
                keys["enter"] = self._accept
            case Stage.LOBBY:
                keys |= {"enter": partial(send, commands.Ready()), "escape": self.open_menu}
                keys |= {action.key: action.do for action in self.actions() if action.key and action.possible}
        return keys

    def scroll(self, rows: int) -> None:
        self._first_line += rows

    def _copy(self) -> None:
        """Each press takes the next invitation."""
        if invitations := self.state.reachable.invitations if self.state.reachable else ():
            invitation = invitations[self._copies % len(invitations)]
            self._copies += 1
            self.shell.copy(invitation.text)
            again = " Press c again for the next." if invitations[1:] else ""
            self.state.say(
                f"Copied the invitation for {invitation.label}, if your terminal allows it.{again}"
            )

    def _accept(self) -> None:
        self._accepted = self.state.offer
        self.table.send(commands.Accept())

    async def _set_public(self) -> None:
        def checked(text: str) -> str:
            parse_address(text)
            return text

        text = (
            "Once your router forwards the port, give its outside address or name, as HOST or HOST:PORT. "
            "Its status page shows that address. It is remembered."
        )
        if address := await ask(
            self.shell, "Public address", text, checked, self.shell.settings.public or ""
        ):
            self.table.send(commands.SetPublic(address))


def _draw_terms(canvas: Canvas, look: Look, area: Area, terms: Terms) -> int:
    y = area.y
    for label, value in narration.terms_rows(terms):
        canvas.put(area.x + 2, y, label, look.dim)
        y = canvas.paragraph(Area(area.x + 12, y, area.width - 12, 2), value, look.text)
    return y
