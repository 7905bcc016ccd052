"""The question that comes before the stones of a deal that waits to be played."""

from ishido_link.store.challenges import mark_seen, spoiler_warning
from ishido_link.store.tournaments import Tournament

from .kit.dialogs import confirm
from .kit.shell import Shell


async def agree_to_spoil(shell: Shell, tournaments: list[Tournament]) -> bool:
    if not tournaments:
        return True
    agreed = await confirm(shell, "See this deal?", spoiler_warning(tournaments[0]), "Look anyway", "Not now")
    if agreed:
        mark_seen(tournaments)
    return agreed
