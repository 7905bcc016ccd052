"""Friends at a link table: knowing one again, keeping the record, and the way back to one."""

from dataclasses import replace

from ishido_link.engine import AnyGame, IshidoError, Reason
from ishido_link.net.addresses import is_private, lan_is_off
from ishido_link.net.invitation import RELAY_PORT, Address, Rendezvous, ip_of, parse_address, with_check_digit
from ishido_link.net.listening import NetworkError, NobodyThere, default_bind
from ishido_link.net.match_file import JournalHeader
from ishido_link.protocol import friendship
from ishido_link.protocol.errors import WrongCode
from ishido_link.protocol.match import MatchView
from ishido_link.store.files import StoreError
from ishido_link.store.friends import Friend, Opponent, load_friends, named, note_game
from ishido_link.store.network_options import NetworkOptions
from ishido_link.table.events import Notice
from ishido_link.table.table import Emit


def rendezvous_with(friend: Friend) -> Rendezvous:
    """Without relays its number still tells the table from others on the LAN."""
    relays = tuple(parse_address(each, RELAY_PORT) for each in friend.relays)
    return Rendezvous(with_check_digit(friendship.relay_digits(friend.secret)), relays)


def network_with(friend: Friend) -> NetworkOptions:
    """As in our last game, unless the environment now says where to listen."""
    return replace(friend.network, bind=default_bind() or friend.network.bind)


def last_address_of(friend: Friend) -> Address | None:
    network = friend.network
    if network.address and network.port and not network.relay_only:
        return Address(network.address, network.port)
    return None


def finds_any_port(friend: Friend) -> bool:
    """Whether the friend comes through a relay or looks on the LAN, and so need not know our port."""
    ip = ip_of(friend.network.address or "")
    on_our_lan = ip is not None and is_private(ip) and not lan_is_off()
    return bool(friend.relays) or on_our_lan


def not_met(friend: str, error: WrongCode | NetworkError) -> IshidoError:
    """Why a friend's table was not found, for a player who typed neither a code nor an address."""
    anew = "or play by a fresh invitation, which keeps your record"
    if isinstance(error, WrongCode):
        return NetworkError(
            f"a table answers, but it is not {friend}'s table for you; "
            f"ask them to invite you from their list of friends, {anew}"
        )
    if isinstance(error, NobodyThere):
        return NetworkError(f"{friend} is not waiting where you last met; have them invite you first, {anew}")
    return error


class Acquaintance:
    """What one table knows of friends. Trouble with their file is a warning, and never stops a game."""

    def __init__(self, emit: Emit) -> None:
        self._emit = emit
        self._greeted = False
        self._friends: list[Friend] = []
        try:
            self._friends = load_friends()
        except StoreError as error:
            emit(Notice(f"no friend can be recognised: {error}", warning=True))

    def secrets(self, expected: str) -> list[bytes]:
        return [each.secret for each in sorted(self._friends, key=lambda each: each.name != expected)]

    def greet(self, match: MatchView) -> None:
        """Say who the opponent is, once and before the first game."""
        if self._greeted:
            return
        self._greeted, opponent = True, _opponent(match)
        if friend := opponent and opponent.among(self._friends):
            who = "your friend" if friend.name == match.opponent else f"your friend {friend.name}"
            self._emit(Notice(f"{match.opponent} is {who}. Your record: {friend.record}."))
        elif namesake := named(self._friends, match.opponent):
            text = (
                f"this is not your friend {namesake.name}, unless they have forgotten you or lost their files"
            )
            self._emit(Notice(text, warning=True))

    def count(
        self, match: MatchView, game: AnyGame, header: JournalHeader, origin: str | None = None
    ) -> None:
        """Add a game to the record. `origin` is where the link last came from."""
        opponent = _opponent(match)
        if opponent is None or game.reason is Reason.BROKEN:
            return
        known = opponent.among(self._friends)
        network = header.network
        if header.hosts:
            last_address = known.network.address if known else None
            network = replace(network, address=origin if origin and ip_of(origin) else last_address)
        else:
            # A guest that only ever came through a relay knows no port, and any will do when it hosts.
            port = network.port if network.address else 0
            network = replace(network, port=port, bind=known.network.bind if known else None)
        relays = tuple(map(str, header.online.relays)) if header.online else ()
        try:
            note_game(opponent, match.number, game.result.winner, match.terms, network, relays)
        except StoreError as error:
            self._emit(
                Notice(f"this game is not in your record against {match.opponent}: {error}", warning=True)
            )


def _opponent(match: MatchView) -> Opponent | None:
    if match.friend_secret is None:
        return None
    return Opponent(
        name=match.opponent, secret=match.friend_secret, match_id=match.match_id, seat=1 - match.role
    )
