"""`ishido-link play daily` and `ishido-link play challenge TEXT`"""

import sys
from datetime import date

from ishido_link.engine import IshidoError
from ishido_link.store.challenges import take_in
from ishido_link.store.tournaments import Tournament, reloaded
from ishido_link.table import events
from ishido_link.table.sitting import Sitting


def play_daily(day: date | None, sitting: Sitting) -> int:
    tournament = reloaded(Tournament.daily(day or date.today()))
    # A friend in another time zone may be a day ahead.
    if day and day > date.today() and not tournament.received:
        raise IshidoError(f"the deal of {day} cannot be played before that day; today is {date.today()}")
    if sitting.unattended:
        return _play_unattended(tournament, sitting)

    from .screens import require_terminal, run_flow

    require_terminal()
    from .screens.local.challenges import open_deal

    return run_flow(lambda shell: open_deal(shell, tournament, sitting))


def play_challenge(text: str, sitting: Sitting) -> int:
    if sitting.unattended:
        return _take_unattended(text, sitting)

    from .screens import require_terminal, run_flow

    require_terminal()
    from .screens.local.challenges import show_intake

    intake = take_in(text, sitting.name)
    return run_flow(lambda shell: show_intake(shell, intake, sitting))


def _take_unattended(text: str, sitting: Sitting) -> int:
    from .json_lines import write_event

    intake = take_in(text, sitting.name)
    for fault in intake.faults:
        write_event(events.Refused(fault))
    for arrival in intake.arrivals:
        for record in arrival.results:
            write_event(events.Ended(record.verify(), record))
    print(f"ishido-link: {intake.summary}", file=sys.stderr)
    return _play_unattended(intake.to_play, sitting) if intake.to_play else 0


def _play_unattended(tournament: Tournament, sitting: Sitting) -> int:
    from ishido_link.table.local.tables import attempt_table

    from .json_lines import run_json

    return run_json(attempt_table(tournament, sitting.name, sitting), reads_input=sitting.bot is None)
