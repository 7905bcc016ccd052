"""A question or menu over a game, which goes on beneath it."""

from collections.abc import Callable, Sequence

from ..kit.dialogs import Answer, Question

_PAST = "The game has moved on since this was asked, so nothing is done."


class GameQuestion(Question):
    """The first answer does nothing. Once `holds` fails it is the only one.

    The box stays up even then: if it vanished, the arrow and Enter meant for it would place a stone.
    """

    width = 44

    def __init__(self, title: str, text: str, answers: Sequence[Answer], holds: Callable[[], bool]) -> None:
        super().__init__(title, text, answers)
        self._holds = holds

    def wording(self) -> tuple[str, Sequence[Answer]]:
        return super().wording() if self._holds() else (_PAST, [Answer("Back to the game")])
