"""The list of friends, where one key invites and one joins."""

from ishido_link.engine import IshidoError
from ishido_link.store.friends import Friend, forget_friend, load_friends
from ishido_link.table.link.advertiser import describe_terms
from ishido_link.table.link.friends import network_with
from ishido_link.table.link.tables import host_table, join_friend_table
from ishido_link.table.sitting import Sitting

from ..flows import play_table
from ..kit.dialogs import confirm, message
from ..kit.menus import Item, Menu
from ..kit.shell import Shell
from ..kit.text import sentence


async def show_friends(shell: Shell) -> None:
    menu: Menu[Friend] = Menu(
        "Friends",
        [],
        intro="One of you invites, and then the other joins. There is no code or address to send.",
        empty="Whoever finishes a link game with you is listed here.",
        choose="invite",
        keys={"j": "join", "Del": "forget"},
    )
    while True:
        menu.items = [Item(each.name, each, each.record, _last_time(each)) for each in load_friends()]
        if (friend := await shell.show(menu)) is None:
            return
        try:
            if menu.pressed == "Del":
                await _forget(shell, friend)
                continue
            sitting = Sitting(shell.settings.name)
            if menu.pressed == "j":
                await play_table(shell, join_friend_table(sitting, friend))
            else:
                await play_table(
                    shell, host_table(sitting, friend.terms, network_with(friend), friend=friend)
                )
            menu.index = 0  # the latest opponent comes first
        except IshidoError as error:
            await message(shell, friend.name, sentence(str(error)))


def _last_time(friend: Friend) -> str:
    way = "through a relay" if friend.relays else "directly"
    return f"Last played on {friend.played:%d %b %Y}, {way}: {describe_terms(friend.terms)}."


async def _forget(shell: Shell, friend: Friend) -> None:
    text = f"Your record ({friend.record}) is lost, and you need a fresh invitation to play again."
    if await confirm(shell, f"Forget {friend.name}?", text, "Forget", "Keep"):
        forget_friend(friend.name)
