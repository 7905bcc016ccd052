"""The right table for a new game or a kept one."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ishido_link.engine import IshidoError, RecordError
from ishido_link.store.saves import Autosave, delete_game, unfinished_folder
from ishido_link.store.tournaments import Tournament, enrol
from ishido_link.table.events import Mode
from ishido_link.table.sitting import Sitting

from .local_game import LocalGame
from .local_table import LocalTable
from .saving import open_game, save_of
from .setup import Setup, new_seed
from .tournament import TournamentGames


def table_for(game: Setup | Path | LocalGame, sitting: Sitting) -> LocalTable:
    if isinstance(game, LocalGame):
        return LocalTable(game, sitting)
    return _opened_table(game, sitting) if isinstance(game, Path) else _new_table(game, sitting)


def tournament_table(tournament: Tournament, sitting: Sitting, first: str | None = None) -> LocalTable:
    """Seat `first`, or else the next who has yet to play."""
    games = TournamentGames(tournament)
    local, autosave = games.seat([first] if first else tournament.to_play)
    return LocalTable(local, sitting, autosave, games)


def _new_table(setup: Setup, sitting: Sitting) -> LocalTable:
    """For a tournament that has begun already, the players join it."""
    if setup.mode is Mode.TOURNAMENT:
        tournament = Tournament(setup.seed or new_seed(), setup.number, setup.rules)
        return tournament_table(enrol(tournament, setup.players), sitting)
    return LocalTable(LocalGame(setup), sitting)


def _opened_table(path: Path, sitting: Sitting) -> LocalTable:
    """Go on with a kept game. An unfinished one is saved in its place; any other file stays as it is."""
    local = open_game(path)
    setup = local.setup
    if path.resolve().parent != unfinished_folder().resolve():
        if setup.mode is Mode.TOURNAMENT:
            # A copy of a tournament game must not buy a second try.
            local.setup = replace(setup, mode=Mode.SOLITAIRE)
        return LocalTable(local, sitting)
    if setup.mode is Mode.TOURNAMENT:
        tournament = enrol(Tournament(local.seed, setup.number, setup.rules), setup.players)
        return tournament_table(tournament, sitting, setup.players[0])
    autosave = Autosave(path.stem)
    try:
        # Again, for another copy may have moved before it let go.
        return LocalTable(open_game(path), sitting, autosave)
    except IshidoError:
        autosave.close()
        raise


def discard_game(path: Path) -> None:
    """Delete a kept game. A tournament's player has seen its stones, so theirs is started over instead."""
    if path.parent != unfinished_folder() or not path.name.startswith(Mode.TOURNAMENT):
        delete_game(path)
        return
    with closing(Autosave(path.stem)) as autosave:
        try:
            local = open_game(path)
        except RecordError:
            autosave.clear()
        else:
            local.start_over()
            autosave.write(save_of(local))
