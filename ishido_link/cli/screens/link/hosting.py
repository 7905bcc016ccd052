"""Opening a table from the menu, and going back to an unfinished match."""

import contextlib

from ishido_link.engine import IshidoError, Rules, Terms
from ishido_link.engine.deal import GAME_NUMBER_LIMIT
from ishido_link.net.invitation import DEFAULT_PORT
from ishido_link.net.listening import NetworkError, default_bind
from ishido_link.table.link.matches import discard_match, unfinished_matches
from ishido_link.table.link.options import Hosting, Seat
from ishido_link.table.link.tables import host_table, resume_table

from ..common_fields import boards_field, level_field, name_field, scoring_field, seed_field, timer_field
from ..game.flow import play_table
from ..kit.dialogs import confirm, message
from ..kit.fields import Text, optional, whole_number
from ..kit.forms import Form
from ..kit.menus import Item, Menu
from ..kit.shell import Shell
from ..kit.text import sentence


def remember_name(shell: Shell, name: str) -> None:
    if name != shell.settings.name:
        with contextlib.suppress(IshidoError):  # a convenience, and no reason not to play
            shell.change_settings(name=name)


async def host(shell: Shell) -> None:
    name, level, scoring = name_field(shell.settings.name), level_field(), scoring_field()
    boards, timer, seed = boards_field(), timer_field(shell.settings.timer), seed_field()
    games = Text(
        "Games", "1", whole_number(1, GAME_NUMBER_LIMIT), "How many you plan. A rematch can always follow."
    )
    port = Text(
        "Port", str(DEFAULT_PORT), whole_number(0, 65535), "The TCP port to listen on; 0 picks a free one."
    )
    bind = Text(
        "Listen on",
        default_bind() or "",
        optional(str),
        "One of this machine's addresses; 127.0.0.1 keeps the table to this machine.",
        blank=default_bind() or "every address",
    )
    form = Form(
        "Host a game", [name, boards, level, scoring, timer, games, seed, port, bind], "Open the table"
    )
    while await shell.show(form):
        remember_name(shell, name.value)
        terms = Terms(Rules(level.value, scoring.value), timer.value, games.value, seed.value, boards.value)
        try:
            await play_table(shell, host_table(Seat(name.value), terms, Hosting(port.value, bind.value)))
        except NetworkError as error:
            form.error, form.focus = sentence(str(error)), form.fields.index(port)
        else:
            return


async def resume(shell: Shell) -> None:
    while matches := unfinished_matches():
        menu = Menu(
            "Unfinished matches",
            [
                Item(each.text, each, f"{each.saved:%d %b %H:%M}", sentence(each.problem or ""))
                for each in matches
            ],
            intro="Both players resume, in either order, and the game goes on where it stopped.",
            choose="resume",
            keys={"d": "discard"},
        )
        if (match := await shell.show(menu)) is None:
            return
        if menu.pressed == "d":
            text = f"{match.text}.\n\nNeither of you can resume it afterwards."
            if await confirm(shell, "Discard this match?", text, "Discard", "Keep it"):
                discard_match(match.id)
                shell.farewell = ""
        elif match.problem:
            await message(shell, "This match cannot be resumed", sentence(match.problem))
        else:
            await play_table(shell, resume_table(Seat(shell.settings.name), match.id))
            return
