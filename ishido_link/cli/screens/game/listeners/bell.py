"""The bell rings when a guest arrives, when the link waits for you, and shortly before a skip."""

from ishido_link.table import events

from ...kit.shell import Shell
from ..table_state import Stage, TableState


class Bell:
    def __init__(self, shell: Shell, state: TableState) -> None:
        self._shell = shell
        self._state = state
        self._stage = state.stage
        self._warned = False

    def hear(self, event: events.Event, now: float) -> None:
        state = self._state
        before, self._stage = self._stage, state.stage
        match event:
            case events.Lobby() if before is Stage.WAITING:
                self._shell.bell()
            case events.Turn():
                self._warned = False
                if event.yours and state.on_link:
                    self._shell.bell()
            case events.PauseChanged(paused=True) if state.you is not None:
                if event.confirmed[1 - state.you] and not event.confirmed[state.you]:
                    self._shell.bell()

    def tick(self, now: float) -> None:
        """Time has passed."""
        if self._state.yours and self._state.urgent(now) and not self._warned:
            self._warned = True
            self._shell.bell("hurry")
