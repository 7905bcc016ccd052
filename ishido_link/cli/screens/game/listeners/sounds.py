"""The listener that gives a game its soft effects. What calls for the player is the bell's."""

from ishido_link.table import events

from ...kit.shell import Shell
from .. import narration


class Sounds:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        if shell.plays_tones:
            shell.speaker.wake()  # in time for the first stone

    def hear(self, event: events.Event, now: float) -> None:
        match event:
            case events.Placed():
                self._shell.play("four-way" if narration.is_four_way(event) else "place")
            case events.Refused():
                self._shell.play("refusal")
            case events.Ended():
                self._shell.play("end")
