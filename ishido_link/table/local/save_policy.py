"""Which games are worth writing down."""

from ishido_link.table.events import Mode
from ishido_link.table.sitting import Sitting

from .local_game import LocalGame


class SavePolicy:
    """For one game. A person's games are all kept. Of those that bots play for show, only the last is."""

    def __init__(self, local: LocalGame, sitting: Sitting, *, has_save: bool) -> None:
        self._local = local
        self._sitting = sitting
        self._bots_only = sitting.bot is not None and not local.game.moves
        # A finished game that was opened from a file is in the archive already.
        self._archived_ending = local.game if local.game.over and not has_save else None

    def person_moved(self) -> None:
        self._bots_only = False

    def should_save(self, *, has_save: bool) -> bool:
        """After a change to an unfinished game."""
        local, sitting = self._local, self._sitting
        if self._bots_only and (sitting.unattended or local.setup.mode is Mode.DEMO):
            return False
        asked_for_help = local.assisted and not sitting.always_hint
        return has_save or asked_for_help or bool(local.game.moves)

    def should_archive(self, *, more_planned: bool) -> bool:
        if self._local.game is self._archived_ending:
            return False
        return not (self.replaced_by_next and self._sitting.unattended and more_planned)

    @property
    def replaced_by_next(self) -> bool:
        """Bots could play deal after deal without end, so each of their records replaces the last."""
        return self._bots_only and self._local.setup.mode is not Mode.TOURNAMENT
