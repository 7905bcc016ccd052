"""The right table for a new game or a kept one."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ishido_link.engine import IshidoError, RecordError
from ishido_link.store.saves import Autosave, delete_game, unfinished_folder
from ishido_link.store.tournaments import Tournament, enrol
from ishido_link.table.events import Mode
from ishido_link.table.sitting import Sitting

from .duel import DuelTable
from .local_game import LocalGame
from .local_table import LocalTable
from .saving import open_game, save_of
from .setup import Setup, new_seed
from .solo import SolitaireTable
from .tournament import TournamentTable
from .two_boards import TwoBoardTable


def table_for(game: Setup | Path | LocalGame, sitting: Sitting) -> LocalTable:
    if isinstance(game, LocalGame):
        return _table(game, sitting, None)
    return _opened_table(game, sitting) if isinstance(game, Path) else _new_table(game, sitting)


def _new_table(setup: Setup, sitting: Sitting) -> LocalTable:
    """For a tournament that has begun already, the players join it."""
    if setup.mode is Mode.TOURNAMENT:
        tournament = Tournament(setup.seed or new_seed(), setup.number, setup.rules)
        return TournamentTable(enrol(tournament, setup.players), sitting)
    return _table(LocalGame(setup), sitting, None)


def _opened_table(path: Path, sitting: Sitting) -> LocalTable:
    """Go on with a kept game. An unfinished one is saved in its place; any other file stays as it is."""
    local = open_game(path)
    setup = local.setup
    if path.resolve().parent != unfinished_folder().resolve():
        if setup.mode is Mode.TOURNAMENT:
            # A copy of a tournament game must not buy a second try.
            local.setup = replace(setup, mode=Mode.SOLITAIRE)
        return _table(local, sitting, None)
    if setup.mode is Mode.TOURNAMENT:
        tournament = enrol(Tournament(local.seed, setup.number, setup.rules), setup.players)
        return TournamentTable(tournament, sitting, setup.players[0])
    autosave = Autosave(path.stem)
    try:
        # Again, for another copy may have moved before it let go.
        return _table(open_game(path), sitting, autosave)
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


def _table(local: LocalGame, sitting: Sitting, autosave: Autosave | None) -> LocalTable:
    if local.setup.boards == 2:
        return TwoBoardTable(local, sitting, autosave)
    return (DuelTable if local.game.players == 2 else SolitaireTable)(local, sitting, autosave)
