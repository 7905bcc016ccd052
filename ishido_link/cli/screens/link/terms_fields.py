"""The fields for a link game's terms."""

from ishido_link.engine import Rules, Terms
from ishido_link.engine.deal import GAME_NUMBER_LIMIT

from ..common_fields import boards_field, level_field, scoring_field, seed_field, timer_field
from ..kit.fields import AnyField, Choice, Text, whole_number


class TermsFields:
    """`main` are the fields that most people look at. `summary` says how the `more` stand at first."""

    def __init__(self, terms: Terms) -> None:
        self._boards = boards_field(terms.boards)
        self._timer = timer_field(terms.timer)
        self._level = level_field(terms.rules.level)
        self._scoring = scoring_field(terms.rules.scoring)
        self._marks = Choice(
            "Legal squares",
            [("not marked", False), ("marked for both", True)],
            terms.marks,
            "Marks on the squares that take the stone help a newcomer. You both get them.",
        )
        self._games = Text(
            "Games",
            str(terms.games),
            whole_number(1, GAME_NUMBER_LIMIT),
            "How many you plan. A rematch can always follow.",
        )
        self._seed = seed_field()
        self.main: list[AnyField] = [self._boards, self._timer]
        self.more: list[AnyField] = [self._level, self._scoring, self._marks, self._games, self._seed]
        self.summary = f"{terms.rules.level} level, {terms.rules.scoring} scoring"
        if terms.marks:
            self.summary += ", marks"
        if terms.games > 1:
            self.summary += f", {terms.games} games"

    @property
    def value(self) -> Terms:
        return Terms(
            Rules(self._level.value, self._scoring.value),
            self._timer.value,
            self._games.value,
            self._seed.value,
            self._boards.value,
            self._marks.value,
        )
