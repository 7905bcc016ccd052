"""Two real link screens, and one move between them, timed."""

from dataclasses import dataclass

from ishido_link.engine import Deal, Rules

from .proxy import MeasuringProxy
from .ptys import Pty, collect, settle

YOUR_TURN = "YOUR TURN"


@dataclass(frozen=True)
class Seen:
    """Seconds from the key press."""

    own_stone: float
    their_stone: float
    their_turn: float


class ScreenPair:
    def __init__(self, seed: str, *host_flags: object, one_way_s: float = 0.0) -> None:
        self._deal = Deal.from_seed(seed)
        self._quiet_s = 0.05 + 1.2 * one_way_s
        self.game = self._deal.start(Rules(), players=2)
        host = Pty("-m", "ishido_link", "host", "--port", 0, "--code", "bench", "--seed", seed, *host_flags)
        port = int(host.wait_for(r"127\.0\.0\.1:(\d+)\D")[1])
        if one_way_s:
            port = MeasuringProxy(port, one_way_s).port
        guest = Pty("-m", "ishido_link", "join", f"bench@127.0.0.1:{port}")
        self.ptys = (host, guest)
        guest.wait_for("(?i)accept")
        guest.type("\r")
        for pty in self.ptys:
            pty.wait_for("(?i)ready")
            pty.type("\r")
        self.ptys[self.game.player].wait_for(YOUR_TURN)
        heading = self.ptys[1 - self.game.player].wait_for("A   B   C")
        row, column = divmod(heading.start(), 81)
        self._corner = (column, row + 2)

    def close(self) -> None:
        for pty in self.ptys:
            pty.close()

    def move(self) -> Seen | None:
        """None once the game is over, since the last move brings up the score screen."""
        square = max(self.game.legal, key=self.game.points_for)
        mover, other = self.ptys[self.game.player], self.ptys[1 - self.game.player]
        self.game = self._deal.place(self.game, square)
        if self.game.over:
            return None
        mover.type(str(square).lower())
        settle(self.ptys)
        x, y = self._corner[0] + 4 * square.column, self._corner[1] + 2 * square.row

        def tile(pty: Pty) -> list[object]:
            return [pty.cell(x + across, y + down) for across in (-1, 0, 1, 2) for down in (0, 1)]

        aimed, empty = tile(mover), tile(other)
        pressed = mover.type("\r")
        collect(self.ptys, self._quiet_s)
        own_stone = mover.when(lambda: tile(mover) != aimed)
        their_stone = other.when(lambda: tile(other) != empty)
        their_turn = their_stone if YOUR_TURN in other.text else other.when(lambda: YOUR_TURN in other.text)
        settle(self.ptys)
        return Seen(own_stone - pressed, their_stone - pressed, their_turn - pressed)


@dataclass(frozen=True)
class RoundSeen:
    """Seconds from the later of the two choices until each chooser sees the next stone."""

    earlier: float
    later: float


class TwoBoardPair(ScreenPair):
    def __init__(self, seed: str, *, one_way_s: float = 0.0) -> None:
        super().__init__(seed, "--boards", 2, "--level", "beginner", one_way_s=one_way_s)
        self._boards = self._deal.start_two_boards(Rules("beginner"))

    def move(self) -> RoundSeen:
        """One round. The two take turns to be the later."""
        square = self._boards.boards[0].legal[0]
        earlier, later = self.ptys[:: 1 if self._boards.turn % 2 else -1]
        self._boards = self._deal.play_round(self._boards, [square, square])
        earlier.type(f"{square}\r".lower())
        later.type(str(square).lower())
        later.wait_for(" chosen ")
        settle(self.ptys)
        pressed = later.type("\r")
        collect(self.ptys, 2 * self._quiet_s)
        drawn = f" {self._boards.stones_left} stones left"
        times = [pty.when(lambda pty=pty: drawn in pty.text) - pressed for pty in (earlier, later)]
        settle(self.ptys)
        return RoundSeen(*times)
