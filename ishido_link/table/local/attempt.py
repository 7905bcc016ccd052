"""A daily deal or a challenge at a table: a tournament with one player here, and one attempt that counts."""

import contextlib

from ishido_link.engine import IshidoError, Reason
from ishido_link.engine.challenges import Challenge
from ishido_link.store.challenges import archive_results, enter_own, game_of, received_games, share_text
from ishido_link.store.files import StoreError
from ishido_link.store.saves import Autosave, unfinished_folder
from ishido_link.store.tournaments import Finish, Origin, Tournament, editing
from ishido_link.table import events
from ishido_link.table.events import Mode
from ishido_link.table.table import Emit

from .ladder_games import play_ladder
from .local_game import LocalGame
from .saving import open_game
from .setup import Setup
from .tournament import TournamentGames


class Attempt(TournamentGames):
    _name = ""

    def take_seat(self, name: str) -> tuple[LocalGame, Autosave]:
        autosave = Autosave(self.tournament.attempt_key)
        try:
            left = open_game(autosave.path) if autosave.path.exists() else None
            self._name = left.setup.players[0] if left else name
            with editing(self.tournament) as self.tournament:
                # A game that was begun as a plain tournament's has shown its stones.
                begun = unfinished_folder() / f"{self.tournament.autosave_key(self._name)}.json"
                self.tournament.seen |= begun.exists()
            return self._game(left), autosave
        except IshidoError:
            autosave.close()
            raise

    def _game(self, left: LocalGame | None) -> LocalGame:
        """A first attempt meets the best game received by now, even if it was begun alone."""
        tournament = self.tournament
        is_later = tournament.own_entry(self._name) is not None
        rival = None if is_later else self._best_received()
        players = (self._name, rival.name) if rival else (self._name,)
        mode = Mode.DAILY if tournament.day and not rival else Mode.CHALLENGE
        local = LocalGame(
            Setup(
                mode,
                players,
                tournament.rules,
                tournament.seed,
                tournament.number,
                boards=len(players),
                rival=rival,
            )
        )
        local.assisted = is_later or tournament.seen or bool(left and left.assisted)
        for index, move in enumerate(left.board.moves if left else ()):
            if rival is None:
                local.play([move.square])
            else:
                theirs = rival.game.moves
                local.play([move.square, theirs[index].square if index < len(theirs) else None])
        return local

    def _best_received(self) -> Challenge | None:
        for each in self.tournament.standings:
            if each.finish.origin is Origin.FRIEND:
                return game_of(self.tournament, each.entry)
        return None

    @property
    def has_more_to_play(self) -> bool:
        return False

    def update_result(self, local: LocalGame) -> None:
        own = self._whole_game(local)
        if own is None:
            self.discard(local)
            return
        with editing(self.tournament) as self.tournament:
            is_first = self.tournament.own_entry(own.name) is None
            own = enter_own(self.tournament, own)
            local.assisted = own.assisted
        if is_first:  # the table itself keeps the record against the rival
            archive_results(
                own, [each for each in received_games(self.tournament) if each != local.setup.rival]
            )

    def discard(self, local: LocalGame) -> bool:
        """The attempt ends, and counts as it stands."""
        name, board = local.setup.players[0], local.board
        with editing(self.tournament) as self.tournament:
            if self.tournament.own_entry(name) is None:
                finish = Finish.of(board if board.over else board.end(), local.assisted)
                self.tournament.players[self.tournament.spelling(name)] = finish
        return False

    def share(self, local: LocalGame) -> events.Shared | None:
        own = self._whole_game(local)
        return events.Shared(*share_text(own)) if own else None

    def _whole_game(self, local: LocalGame) -> Challenge | None:
        if local.board.reason not in (Reason.EMPTIED, Reason.BLOCKED):
            return None
        return Challenge(local.setup.players[0], self.tournament.proof, local.board, local.assisted)

    async def let_the_ladder_play(self, emit: Emit) -> None:
        def show(tournament: Tournament) -> None:
            self.tournament = tournament
            emit(self.standings())

        with contextlib.suppress(StoreError):  # the player's own result will report it
            await play_ladder(self.tournament, show)

    def standings(self) -> events.Standings:
        standings, entry = self.tournament.standings, self.tournament.own_entry(self._name)
        own = next((index for index, each in enumerate(standings) if each.entry == entry), None)
        return events.Standings(tuple((name, finish.score) for _, name, finish in standings), (), own)
