"""Games that come and go as text: sharing one, taking in a friend's, and keeping a deal unspoiled."""

import contextlib
import json
import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from ishido_link.engine import AnyRecord, IshidoError, Level, OpenProof, Rules, Scoring
from ishido_link.engine.challenges import Challenge, ChallengeError, find_challenges, token_of
from ishido_link.engine.challenges.token import parse_token
from ishido_link.engine.text import clean_text

from .files import SIZE_LIMIT_BYTES, StoreError, read_bytes
from .folders import latest_first, make_latest
from .records import archive_folder, read_record, stamped, write_record
from .tournaments import Entry, Finish, Origin, Tournament, editing, reloaded

_SEED_IN_A_RECORD = re.compile(rb'"seed":\s*("(?:[^"\\]|\\.)*")')
_BOTS_MODES = ("demo", "solve")


class ShareText(NamedTuple):
    token: str
    text: str  # the result, then the command that holds the token


@dataclass(slots=True)
class Arrival:
    """What a text brought for one deal."""

    tournament: Tournament
    new: list[Challenge] = field(default_factory=list)
    results: list[AnyRecord] = field(default_factory=list)  # against each new one, if we have played
    own: int = 0  # how many of the tokens were made here
    known: int = 0  # and how many had come before
    played: bool = False


class Intake(NamedTuple):
    """What a text brought."""

    arrivals: list[Arrival]  # in the order in which the text last mentions each deal
    faults: list[str]

    @property
    def to_play(self) -> Tournament | None:
        """The last deal that has yet to be played here."""
        return next((each.tournament for each in reversed(self.arrivals) if not each.played), None)

    @property
    def summary(self) -> str:
        new = sum(len(each.new) for each in self.arrivals)
        own, known = sum(each.own for each in self.arrivals), sum(each.known for each in self.arrivals)
        parts = [_count(new, "new game") if new else "No new game"]
        if len(self.arrivals) > 1:
            parts[0] += f" on {len(self.arrivals)} deals"
        if known:
            parts.append(f"{known} that you had already")
        if own:
            parts.append(f"{own} of your own")
        return ", ".join(parts) + "."


def tournament_of(challenge: Challenge) -> Tournament:
    return Tournament(challenge.proof.seed, challenge.proof.number, challenge.game.rules)


def game_of(tournament: Tournament, entry: Entry) -> Challenge | None:
    """None for a game that was given up, or whose record is gone."""
    if entry.finish.token is None:
        return None
    with contextlib.suppress(ChallengeError):
        challenge = parse_token(entry.finish.token)
        if tournament_of(challenge).key == tournament.key:
            return challenge
    raise StoreError(f"{clean_text(str(tournament.path))}: the token of {entry.name} is damaged")


# Our own games.


def share(record: AnyRecord) -> ShareText:
    """The text for this game. It joins its deal's standings as ours, so that a reply finds it."""
    challenge = Challenge.from_record(record)
    with editing(tournament_of(challenge)) as tournament:
        had_a_game = bool(tournament.own_tokens)
        challenge = enter_own(tournament, challenge)
        if not had_a_game:
            archive_results(challenge, received_games(tournament))
    return share_text(challenge)


def share_text(challenge: Challenge) -> ShareText:
    game, token = challenge.game, token_of(challenge)
    deal = f"daily {challenge.day}" if challenge.day else "challenge"
    heading = [f"Ishido {deal}", challenge.name, f"{game.score(0):,}"]
    if game.rules != Rules():
        heading.append(f"{game.rules.level}, {game.rules.scoring}")
    if challenge.assisted:
        heading.append("assisted")
    four_ways = game.standings[0].four_ways
    figures = f"{'◆' * four_ways} {_count(four_ways, 'four-way')}, {_count(game.stones_left, 'stone')} left"
    lines = [" · ".join(heading), figures.strip(), f"ishido-link play challenge {token}"]
    return ShareText(token, "\n".join(lines))


def _count(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"


def enter_own(tournament: Tournament, challenge: Challenge) -> Challenge:
    """Enter a game that was played here. Returns it as it is shared: assisted if the deal was known."""
    token, first = token_of(challenge), tournament.own_entry(challenge.name)
    if token in tournament.own_tokens:
        return challenge
    if first and _is_result_of(first, challenge):
        tournament.players[first.name] = replace(first.finish, token=token)
        return challenge
    if first or tournament.seen:
        challenge = replace(challenge, assisted=True)
        token = token_of(challenge)
    if first is None:
        tournament.players[tournament.spelling(challenge.name)] = Finish.of(
            challenge.game, challenge.assisted, token
        )
    elif token not in tournament.own_tokens:
        tournament.later_tokens.append(token)
    tournament.others = [other for other in tournament.others if other.finish.token != token]
    return challenge


def _is_result_of(entry: Entry, challenge: Challenge) -> bool:
    """A plain tournament keeps a game's figures, and not its moves."""
    figures = replace(Finish.of(challenge.game, challenge.assisted), date=entry.finish.date)
    return entry == (challenge.name, figures)


# Friends' games.


def received_games(tournament: Tournament) -> list[Challenge]:
    return [game for entry in tournament.received if (game := game_of(tournament, entry))]


def archive_results(own: Challenge, rivals: Collection[Challenge]) -> list[AnyRecord]:
    """Put a two-board record against each rival among the past games."""
    records, path = [], None
    for rival in rivals:
        both = own.against(rival)
        record = stamped(replace(both, notes={**both.notes, "seat": 0}), "challenge")
        key = sha256((token_of(own) + token_of(rival)).encode()).hexdigest()[:16]
        path = archive_folder() / f"challenge-{key}.json"
        write_record(path, record)
        records.append(record)
    if path:
        make_latest(path)
    return records


def take_in(text: str, name: str) -> Intake:
    """Add every game in the text to its deal's standings, for the player of this name."""
    challenges, faults = find_challenges(text)
    by_deal: dict[str, dict[str, Challenge]] = {}
    for token, challenge in challenges.items():
        key = tournament_of(challenge).key
        by_deal[key] = by_deal.pop(key, {})
        by_deal[key][token] = challenge
    archive, arrivals = _ArchiveBySeed(), []
    for games in by_deal.values():
        try:
            arrivals.append(_take_in_deal(games, name, archive))
        except StoreError as error:
            faults.append(str(error))
    if not arrivals:
        raise StoreError(faults[-1])
    return Intake(arrivals, faults)


def _take_in_deal(games: dict[str, Challenge], name: str, archive: "_ArchiveBySeed") -> Arrival:
    with editing(tournament_of(next(iter(games.values())))) as tournament:
        entry = tournament.own_entry(name)
        if entry is None or entry.finish.token is None:
            _enter_past_games(tournament, archive)
        arrival = Arrival(tournament)
        own, known = tournament.own_tokens, {other.finish.token for other in tournament.others}
        for token, game in games.items():
            if token in own:
                arrival.own += 1
            elif token in known:
                arrival.known += 1
            else:
                finish = Finish.of(game.game, game.assisted, token, Origin.FRIEND)
                tournament.others.append(Entry(game.name, finish))
                arrival.new.append(game)
        entry = tournament.own_entry(name)
        arrival.played = entry is not None
        # The records come first: should a write fail, pasting the text again then mends everything.
        if entry and (own_game := game_of(tournament, entry)):
            arrival.results = archive_results(own_game, arrival.new)
    return arrival


class _ArchiveBySeed:
    """Finds past games by their seed, without the cost of reading each record in full."""

    def __init__(self) -> None:
        self._paths: dict[str, list[Path]] | None = None

    def records(self, seed: str) -> list[AnyRecord]:
        """The oldest first."""
        if self._paths is None:
            self._paths = defaultdict(list)
            for path in reversed(latest_first(archive_folder())):
                with contextlib.suppress(StoreError, ValueError):
                    if stated := _SEED_IN_A_RECORD.search(read_bytes(path, SIZE_LIMIT_BYTES)):
                        self._paths[json.loads(stated[1])].append(path)
        records = []
        for path in self._paths[seed]:
            with contextlib.suppress(IshidoError):  # the list of past games names a damaged one
                records.append(read_record(path))
        return records


def _enter_past_games(tournament: Tournament, archive: _ArchiveBySeed) -> None:
    """The deal may have been played here as solitaire, before any friend sent it."""
    for record in archive.records(tournament.seed):
        if record.proof and record.proof.number == tournament.number:
            if record.rules == tournament.rules and record.notes.get("mode") not in _BOTS_MODES:
                with contextlib.suppress(ChallengeError):
                    enter_own(tournament, Challenge.from_record(record))
            tournament.seen |= not tournament.finished_here


# Spoilers.


def unspoiled(proof: OpenProof, rules: Rules | None = None) -> list[Tournament]:
    """The daily deal and the challenges with these stones, if they are neither played nor seen here.

    With `rules`, a token brought the deal, which makes it a challenge even if it has not been taken in.
    """
    found = []
    for each in (Rules(level, scoring) for level in Level for scoring in Scoring):
        tournament = Tournament(proof.seed, proof.number, each)
        with contextlib.suppress(StoreError):  # playing it will name the damage
            tournament = reloaded(tournament)
            if (tournament.is_open or each == rules) and not (tournament.finished_here or tournament.seen):
                found.append(tournament)
    return found


def spoiled_by(record: AnyRecord) -> list[Tournament]:
    return unspoiled(record.proof) if isinstance(record.proof, OpenProof) else []


def mark_seen(tournaments: Collection[Tournament]) -> None:
    for tournament in tournaments:
        with editing(tournament) as current:
            current.seen = True


def spoiler_warning(tournament: Tournament) -> str:
    deal = f"the daily deal of {tournament.day}" if tournament.day else "this deal"
    return f"You have yet to play {deal}. Seeing its stones makes your game on it assisted."
