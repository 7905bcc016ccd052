"""One deal, played by each named player in turn."""

from collections.abc import Iterable
from datetime import date

from ishido_link.engine import IshidoError
from ishido_link.engine.text import quote
from ishido_link.store.saves import Autosave, InUse
from ishido_link.store.tournaments import Finish, Tournament, reloaded, set_finish
from ishido_link.table import events
from ishido_link.table.sitting import Sitting

from .local_game import LocalGame, NotAllowed
from .saving import open_game, record_of
from .setup import Setup
from .solo import SoloTable


class TournamentTable(SoloTable):
    def __init__(self, tournament: Tournament, sitting: Sitting, first: str | None = None) -> None:
        """Seat `first`, or else the next who has yet to play."""
        self.tournament = tournament
        local, autosave = self._seat([first] if first else tournament.to_play)
        super().__init__(local, sitting, autosave)
        if tournament.standings:
            self._keeper.number_after_earlier_copies(record_of(local))

    def _seat(self, names: Iterable[str]) -> tuple[LocalGame, Autosave]:
        """The game of the first of these players who is not playing in another window."""
        tournament = self.tournament
        refusal: IshidoError = NotAllowed(
            f"everyone in the tournament {quote(tournament.seed)} has played; add a player or take a new seed"
        )
        for name in names:
            try:
                autosave = Autosave(tournament.autosave_key(name))
            except InUse:
                refusal = NotAllowed(f"{name} is playing in another window")
                continue
            try:
                if autosave.path.exists():
                    return open_game(autosave.path), autosave
            except IshidoError:
                autosave.close()
                raise
            mode, rules = events.Mode.TOURNAMENT, tournament.rules
            return LocalGame(Setup(mode, (name,), rules, tournament.seed, tournament.number)), autosave
        raise refusal

    def _next_game(self) -> tuple[LocalGame, Autosave | None]:
        self.tournament = reloaded(self.tournament)
        return self._seat(self.tournament.to_play)

    def _more_games_planned(self) -> bool:
        return bool(self.tournament.to_play)

    def _is_series(self) -> bool:
        return False

    def _begin(self) -> None:
        self._emit(self._started())
        self._emit(self._standings())
        self._go_on()

    def _rewound(self, text: str) -> None:
        if self.tournament.players.get(self.local.setup.players[0]):
            self._save()  # first, so that a crash cannot leave the player with neither game nor score
            self._set_finish(None)
        super()._rewound(text)

    def _leave(self, *, discard: bool) -> None:
        if discard and (self.local.game.moves or self.local.assisted):
            # The player has seen stones, so their next try is a start over.
            self.local.start_over()
            self._save()
            discard = False
        super()._leave(discard=discard)

    def _finish(self) -> None:
        game = self.local.game
        four_ways = game.standings[0].four_ways
        self._set_finish(
            Finish(game.score(0), four_ways, game.stones_left, self.local.assisted, date.today())
        )
        super()._finish()

    def _set_finish(self, finish: Finish | None) -> None:
        name = self.local.setup.players[0]
        self.tournament.players[name] = finish  # holds for this sitting even if the file cannot be written
        with self._keeper.noting_faults("the standings are not being kept"):
            self.tournament = set_finish(self.tournament, name, finish)
        self._emit(self._standings())

    def _standings(self) -> events.Standings:
        scores = tuple((name, finish.score) for _, name, finish in self.tournament.standings)
        return events.Standings(scores, tuple(self.tournament.to_play))
