"""The list of tournaments, the form for a new one, and the standings."""

from ishido_link.engine import IshidoError
from ishido_link.store.tournaments import Tournament, delete_tournament, enrol, load_tournaments, reloaded
from ishido_link.table.events import Mode
from ishido_link.table.local.setup import new_seed, parse_players
from ishido_link.table.local.tables import tournament_table

from ..flows import play_table, sitting_for
from ..kit.dialogs import ask, confirm, message
from ..kit.fields import Text
from ..kit.forms import Form
from ..kit.menus import Item, Menu
from ..kit.shell import Shell
from ..kit.text import count, pad, sentence
from ..records.high_scores import HEADING, score_row
from .new_game import DealFields

_NEW = "New tournament"
_ABOUT = "Any number of players get the same deal, one after another, and the highest score wins."


async def tournaments(shell: Shell) -> None:
    kept, faults = load_tournaments()
    if not kept and not faults:
        await _start(shell)
        return
    menu: Menu[Tournament | str] = Menu("Tournaments", [], choose="open", keys={"Del": "delete"})
    while True:
        kept, faults = load_tournaments()
        menu.items = [Item(_NEW, _NEW, help=_ABOUT), *map(_item, kept)]
        menu.intro = "\n".join(faults[:2])
        chosen = await shell.show(menu)
        if chosen is None:
            return
        if isinstance(chosen, str):
            if menu.pressed == "Enter":
                await _start(shell)
        elif menu.pressed == "Enter":
            await _standings(shell, chosen)
        elif await confirm(shell, "Delete this tournament?", _terms(chosen), "Delete", "Keep"):
            delete_tournament(chosen)


def _item(tournament: Tournament) -> Item[Tournament | str]:
    played = f"{len(tournament.standings)} of {len(tournament.players)} played"
    label = f"{pad(tournament.seed, 16)} {', '.join(list(tournament.players)[:20])}"
    return Item(label, tournament, played, f"{_terms(tournament)} {_state(tournament)}")


def _terms(tournament: Tournament) -> str:
    deal = f", deal {tournament.number}" * (tournament.number > 1)
    rules = f"{tournament.rules.level}, {tournament.rules.scoring} scoring"
    return f"{count(len(tournament.players), 'player')}, {rules}, seed {tournament.seed}{deal}."


def _state(tournament: Tournament) -> str:
    leaders = [name for place, name, _ in tournament.standings if place == 1]
    if not leaders:
        return "Nobody has played yet."
    if len(leaders) > 1:
        return f"{' and '.join(leaders[:4])} are level at the top."
    return f"{leaders[0]} {'leads' if tournament.to_play else 'wins'}."


async def _start(shell: Shell) -> None:
    help = "Their names, with commas between them, in the order of play. More can join later."
    players, deal = Text("Players", "", parse_players, help, blank="Ada, Lin, ..."), DealFields()
    if await shell.show(Form(_NEW, [players, *deal.fields], "Start", intro=_ABOUT)):
        setup = deal.setup(Mode.TOURNAMENT, players.value)
        await _standings(shell, enrol(Tournament(setup.seed or new_seed(), 1, setup.rules), setup.players))


async def _standings(shell: Shell, tournament: Tournament) -> None:
    while True:
        tournament = reloaded(tournament)
        items = [
            Item(score_row(place, name, finish) + " *" * finish.assisted, name)
            for place, name, finish in tournament.standings
        ]
        items += [Item(f"    {pad(name, 24)} {'to play':>9}", name) for name in tournament.to_play]
        starred = any(finish.assisted for _, _, finish in tournament.standings)
        menu = Menu(
            "Standings",
            items,
            intro=f"{_terms(tournament)}\n{_state(tournament)}{'  (* assisted)' * starred}",
            heading=HEADING,
            choose="play",
            keys={"+": "add players"},
        )
        menu.index = len(tournament.standings) if tournament.to_play else 0
        name = await shell.show(menu)
        if name is None:
            return
        try:
            if menu.pressed == "+":
                enrol(tournament, await ask(shell, "Add players", "Who joins?", parse_players) or ())
            elif name in tournament.to_play:
                await play_table(shell, tournament_table(tournament, sitting_for(shell), name))
            else:
                await message(shell, "Standings", f"{name} has played. Each player gets one game.")
        except IshidoError as error:
            await message(shell, "Standings", sentence(str(error)))
