"""Opening a table from the menu, and going back to an unfinished match."""

import contextlib

from ishido_link.engine import IshidoError, Rules, Terms
from ishido_link.engine.deal import GAME_NUMBER_LIMIT
from ishido_link.net.invitation import DEFAULT_PORT, Rendezvous, make_number
from ishido_link.net.listening import NetworkError, default_bind
from ishido_link.net.relay_choice import first_time_notice, note_explained, rendezvous_for
from ishido_link.store.network_options import NetworkOptions
from ishido_link.store.recent_choices import Distance, recent_choices, remember_choices
from ishido_link.table.link.matches import discard_match, unfinished_matches
from ishido_link.table.link.tables import host_table, resume_table
from ishido_link.table.sitting import Sitting

from ..common_fields import boards_field, level_field, name_field, scoring_field, seed_field, timer_field
from ..flows import play_table
from ..kit.dialogs import confirm, message
from ..kit.fields import Choice, Text, optional, whole_number
from ..kit.forms import Form
from ..kit.menus import Item, Menu
from ..kit.shell import Shell
from ..kit.text import sentence

_DISTANCES = [
    ("on this network", Distance.NETWORK),
    ("anywhere", Distance.ANYWHERE),
    ("coming through my own forwarded port", Distance.FORWARDED),
]
_DISTANCE_HELP = (
    "Anywhere works on any network: you meet at a relay, which cannot read the game. The other two involve "
    "no third party. For a forwarded port your router is asked by UPnP, or you forward it by hand."
)


def remember_name(shell: Shell, name: str) -> None:
    if name != shell.settings.name:
        with contextlib.suppress(IshidoError):  # a convenience, and no reason not to play
            shell.change_settings(name=name)


async def host(shell: Shell) -> None:
    recent = recent_choices()
    last, name = recent.terms, name_field(shell.settings.name)
    level, scoring = level_field(last.rules.level), scoring_field(last.rules.scoring)
    usual_timer = last.timer if recent.timer_setting == shell.settings.timer else shell.settings.timer
    boards, timer, seed = boards_field(last.boards), timer_field(usual_timer), seed_field()
    distance = Choice("Your friend is", _DISTANCES, recent.distance, _DISTANCE_HELP)
    marks = Choice(
        "Legal squares",
        [("not marked", False), ("marked for both", True)],
        last.marks,
        "Marks on the squares that take the stone help a newcomer. You both get them.",
    )
    games = Text(
        "Games",
        str(last.games),
        whole_number(1, GAME_NUMBER_LIMIT),
        "How many you plan. A rematch can always follow.",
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
        "Host a game",
        [name, distance, boards, level, scoring, timer, marks, games, seed, port, bind],
        "Open the table",
    )
    while await shell.show(form):
        remember_name(shell, name.value)
        terms = Terms(
            Rules(level.value, scoring.value), timer.value, games.value, seed.value, boards.value, marks.value
        )
        remember_choices(terms=terms, timer_setting=shell.settings.timer, distance=distance.value)
        rendezvous = None
        if distance.value is Distance.ANYWHERE:
            try:
                rendezvous = rendezvous_for(make_number(), bind=bind.value or default_bind())
            except NetworkError as error:
                form.error, form.focus = sentence(str(error)), form.fields.index(distance)
                continue
            if not await _agrees_to_relay(shell, rendezvous):
                continue
        network = NetworkOptions(port.value, bind=bind.value, upnp=distance.value is Distance.FORWARDED)
        try:
            await play_table(shell, host_table(Sitting(name.value), terms, network, rendezvous=rendezvous))
        except NetworkError as error:
            form.error, form.focus = sentence(str(error)), form.fields.index(port)
        else:
            return


async def _agrees_to_relay(shell: Shell, rendezvous: Rendezvous) -> bool:
    if notice := first_time_notice(rendezvous):
        text = f"You and your friend meet at a server that passes your game on, sealed.\n\n{notice}"
        if not await confirm(shell, "Use a relay?", text, "Use it", "Go back"):
            return False
        note_explained(rendezvous)
    return True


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
            text = f"{match.text}.\n\nA game in play is your loss, and nobody can resume the match."
            if await confirm(shell, "Discard this match?", text, "Discard", "Keep it"):
                discard_match(match.id)
                shell.farewell = ""
        elif match.problem:
            await message(shell, "This match cannot be resumed", sentence(match.problem))
        else:
            await play_table(shell, resume_table(Sitting(shell.settings.name), match.id))
            return
