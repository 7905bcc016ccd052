"""Our seat at a link table: commands become the peer's inputs, and its events go on to the front end."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import trio

from ishido_link.bots import make_bot
from ishido_link.engine import AnyGame, AnyRecord, IshidoError, Proof, record_of
from ishido_link.net.match_file import MatchFile
from ishido_link.protocol import outputs as reports
from ishido_link.protocol.guest import Guest
from ishido_link.protocol.match import MatchView
from ishido_link.protocol.peer import Peer
from ishido_link.store import records
from ishido_link.store.files import StoreError
from ishido_link.table import commands, events
from ishido_link.table.bot_player import bot_move
from ishido_link.table.table import Emit

from .options import Seat
from .reach import Reach

# How long an unattended seat waits for a lost link once its last game is over.
PATIENCE_FOR_DONE_S = 30.0
PATIENCE_WHEN_SETTLED_S = 3.0  # only so that the opponent hears our own `done`

_ALWAYS_ALLOWED = frozenset({commands.Resign, commands.Say, commands.PlayAgain, commands.Leave})


class LinkSeat:
    def __init__(
        self,
        seat: Seat,
        peer: Peer,
        match_file: MatchFile,
        reach: Reach | None,
        emit: Emit,
        send: Callable[[commands.Command], None],
    ) -> None:
        self._seat = seat
        self._peer = peer
        self._match_file = match_file
        self._reach = reach
        self._emit = emit
        self._send = send
        self._bot = make_bot(seat.bot) if seat.bot else None
        self._bot_turns, self._turns_for_bot = trio.open_memory_channel[events.Turn](float("inf"))
        self._thinking = trio.CancelScope()
        self._linked_at = trio.current_time()
        self._stopped: reports.Stopped | None = None
        self._announced_taken = False
        self._record_failure: StoreError | None = None

    @property
    def _match(self) -> MatchView:
        view = self._peer.view
        assert view is not None
        return view

    def obey(self, command: commands.Command) -> None:
        if self._peer.stopped:
            return
        try:
            self._obey(command)
        except IshidoError as error:
            self._emit(events.Refused.because(error, command))

    def _obey(self, command: commands.Command) -> None:
        peer = self._peer
        match command:
            case commands.Place():
                peer.play.place(command.square, command.turn)
            case commands.Pass():
                peer.play.pass_turn(command.turn)
            case commands.Resign():
                peer.play.resign(command.turn)
            case commands.Say():
                peer.chat.add(command.text)
            case commands.Ready():
                peer.play.ready()
            case commands.Pause():
                peer.play.ask_for_pause()
            case commands.PlayAgain():
                peer.play.rematch()
            case commands.Leave():
                peer.leave(discard=command.discard)
            case commands.Accept() if isinstance(peer, Guest):
                peer.accept()
            case commands.OpenRouter() if self._reach:
                self._match_file.update(upnp=True)
                self._reach.open_router()
            case commands.SetPublic() if self._reach:
                self._reach.set_public(command.address)
            case _:
                self._emit(events.Refused("that is not possible in a link game"))
        if isinstance(command, commands.Place | commands.Pass | commands.Resign) and not peer.linked:
            self._emit(events.Notice("The link is down. That will be played as soon as it returns."))

    def take_report(self, report: events.Event) -> None:
        if self._reach and self._peer.seated and not self._announced_taken:
            self._announced_taken = True
            self._reach.set_taken(True)
        match report:
            case reports.Began():
                self._emit(self._started(report))
            case reports.Finished():
                self._emit(self._ended(report))
            case events.Turn() if self._bot:
                self._emit(replace(report, yours=False))
            case _ if not isinstance(report, reports.Report):
                self._emit(report)
        self._act_on(report)

    def _act_on(self, report: events.Event) -> None:
        unattended = self._seat.unattended
        match report:
            case events.Offered() if unattended:
                self._send(commands.Accept())
            case events.Lobby() if unattended:
                self._send(commands.Ready())
            case events.PauseChanged(paused=True) if unattended or self._bot:
                self._send(commands.Ready())
            case events.PauseChanged() if (
                unattended or self._bot
            ) and report.asked_by == 1 - self._peer.role:
                self._send(commands.Pause())
            case events.Turn() if self._bot:
                self._thinking.cancel()
                self._bot_turns.send_nowait(report)
            case reports.Finished():
                self._thinking.cancel()
                if unattended and report.proof.number < self._match.terms.games:
                    self._send(commands.PlayAgain())
            case reports.Settled() if unattended:
                self._send(commands.Leave())
            case events.LinkChanged(up=False):
                self._linked_at = trio.current_time()
            case reports.Stopped():
                self._stopped = report

    def _started(self, began: reports.Began) -> events.Started:
        view = self._match
        allowed = _ALWAYS_ALLOWED
        if not self._bot:
            allowed |= {commands.Place, commands.Pass} if view.terms.timer else {commands.Place}
            if self._peer.play.pause.possible:
                allowed |= {commands.Pause, commands.Ready}
        return events.Started(
            events.Mode.LINK,
            began.game,
            view.names,
            view.role,
            allowed,
            view.terms.timer,
            began.number,
            began.wins,
            began.resumed,
            view.terms.games,
        )

    def _ended(self, finished: reports.Finished) -> events.Ended:
        record, path = self._keep(finished.game, finished.proof, archive=True, agreed=finished.agreed)
        seed = self._match.terms.seed
        return events.Ended(finished.game, record, path, seed, finished.wins)

    def _keep(
        self, game: AnyGame, proof: Proof, *, archive: bool, agreed: bool = False
    ) -> tuple[AnyRecord, Path | None]:
        """A failure to archive stops the table, with the game still in the journal."""
        view = self._match
        record = records.stamped(
            record_of(game, view.names, timer=view.terms.timer, proof=proof), events.Mode.LINK
        )
        key = f"link-{view.match_id[:6].hex()}-{proof.number}"
        if not agreed:
            # The other seat may share this folder, and hold another result.
            key += f"-{game.reason}" + ("" if game.loser is None else f"-{game.loser}")
        path = records.archive(record, key) if archive else None
        if copy := self._seat.record or self._match_file.whereabouts.record:
            try:
                records.write_record(records.numbered(copy, proof.number), record)
            except StoreError as error:
                self._record_failure = StoreError(f"{error}" + (f"; the record is in {path}" if path else ""))
        return record, path

    async def run_bot(self) -> None:
        async for turn in self._turns_for_bot:
            assert self._bot is not None
            if self._turns_for_bot.statistics().current_buffer_used:
                continue  # that turn is over already
            if self._peer.role in turn.awaited:
                board = turn.game.board_of(self._peer.role)
                with trio.CancelScope() as self._thinking:
                    if command := await bot_move(self._bot, board, turn.seconds, self._seat.pace_s):
                        self._send(command)
            elif self._bot.resigns_out_of_turn:
                self._send(commands.Resign())

    def leave_if_finished(self) -> None:
        """Nobody is watching an unattended seat, so it may not wait for ever once its games are over."""
        now, match = trio.current_time(), self._peer.view
        if self._peer.linked or not self._seat.unattended or match is None:
            return
        if match.played_out:
            patience_s = PATIENCE_WHEN_SETTLED_S if match.settled else PATIENCE_FOR_DONE_S
            if now - self._linked_at >= patience_s:
                self._peer.leave()

    def finish(self) -> None:
        """Keep what is unfinished, remove what is not, and raise whatever stopped the peer."""
        stopped, match = self._stopped, self._peer.view
        assert stopped is not None
        if match and match.game and match.proof and not match.has_result and stopped.resumable:
            self._keep(match.game, match.proof, archive=False)
        if not stopped.resumable:
            self._match_file.journal.delete()
        elif match and match.played_out:
            self._match_file.update(set_aside=True)
        elif not stopped.error:
            self._emit(events.Adjourned())
        if error := stopped.error or self._record_failure:
            raise error
        if stopped.by_opponent:
            opponent = self._match.opponent
            if self._seat.unattended and not self._match.played_out:
                raise IshidoError(f"{opponent} has given up the match")
            self._emit(
                events.MatchOver(
                    f"{opponent} has {'left' if self._match.played_out else 'given up the match'}."
                )
            )
