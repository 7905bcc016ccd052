"""Tournaments. A tournament is one deal under one set of rules, so those are its name.

It holds the results of the players at this keyboard, and the games that came from friends and from bots.
The daily deal is the tournament whose seed is the date.
"""

import contextlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from ishido_link.engine import Game, OpenProof, RecordError, Rules
from ishido_link.engine.chain import POUCH_SIZE
from ishido_link.engine.challenges.daily import DAILY_RULES, daily_seed, day_of
from ishido_link.engine.deal import GAME_NUMBER_LIMIT
from ishido_link.engine.frozen import Frozen
from ishido_link.engine.json_reader import NUMBER_LIMIT, Value
from ishido_link.engine.record_reader import read_rules
from ishido_link.engine.record_writer import rules_json
from ishido_link.engine.text import clean_text, name_key, parse_name, parse_seed, quote

from .documents import Format, delete, parse_date
from .files import SIZE_LIMIT_BYTES, StoreError, data_folder
from .folders import FOREIGN_MARKS, latest_first, make_latest
from .locks import changing
from .saves import delete_game, file_stem, unfinished_folder

PLAYER_LIMIT = 2000

# Version 2 adds games that travel as tokens. A tournament without any is still written as version 1.
_FORMAT = Format("ishido-tournament", 2, "tournament")
_PLAIN_FORMAT = replace(_FORMAT, version=1)
_DAILY_KEY = re.compile(rf"daily-([0-9-]{{10}})-[0-9a-f]{{8}}\.1\.{DAILY_RULES.level}\.{DAILY_RULES.scoring}")
_ROW_BYTES = 300  # the most that a player takes in the file, besides a token


class Origin(StrEnum):
    HERE = "here"
    FRIEND = "friend"
    BOT = "bot"


class Finish(Frozen):
    """The figures repeat what the token holds, so that standings need no replaying."""

    score: int
    four_ways: int
    stones_left: int
    assisted: bool
    date: date
    token: str | None = None
    origin: Origin = Origin.HERE

    @classmethod
    def of(
        cls, game: Game, assisted: bool, token: str | None = None, origin: Origin = Origin.HERE
    ) -> "Finish":
        four_ways = game.standings[0].four_ways
        return cls(game.score(0), four_ways, game.stones_left, assisted, date.today(), token, origin)


class Entry(NamedTuple):
    name: str
    finish: Finish


class Ranked(NamedTuple):
    place: int
    name: str
    finish: Finish

    @property
    def entry(self) -> Entry:
        return Entry(self.name, self.finish)


@dataclass(slots=True)
class Tournament:
    seed: str
    number: int  # of the deal, in the seed's series
    rules: Rules
    players: dict[str, Finish | None] = field(default_factory=dict)  # here, in their order of play
    others: list[Entry] = field(default_factory=list)  # friends and bots; two may have one name
    later_tokens: list[str] = field(default_factory=list)  # attempts made here after the one that counts
    seen: bool = False  # some of its stones were shown here before it was played

    @classmethod
    def daily(cls, day: date) -> "Tournament":
        return cls(daily_seed(day), 1, DAILY_RULES)

    @property
    def day(self) -> date | None:
        return day_of(self.seed, self.number, self.rules)

    @property
    def proof(self) -> OpenProof:
        return OpenProof(self.seed, self.number)

    @property
    def key(self) -> str:
        return f"{file_stem(self.seed)}.{self.number}.{self.rules.level}.{self.rules.scoring}"

    @property
    def path(self) -> Path:
        return _folder() / f"{self.key}.json"

    @property
    def to_play(self) -> list[str]:
        return [name for name, finish in self.players.items() if finish is None]

    @property
    def finished_here(self) -> list[Entry]:
        return [Entry(name, finish) for name, finish in self.players.items() if finish]

    @property
    def received(self) -> list[Entry]:
        return [entry for entry in self.others if entry.finish.origin is Origin.FRIEND]

    @property
    def is_open(self) -> bool:
        """Whether it is a daily deal or a challenge, which anybody anywhere may yet play."""
        return bool(self.day or self.others or self.own_tokens)

    @property
    def own_tokens(self) -> set[str]:
        return {finish.token for _, finish in self.finished_here if finish.token} | set(self.later_tokens)

    def spelling(self, name: str) -> str:
        """This name as the list of players has it, if it does."""
        return next((listed for listed in self.players if name_key(listed) == name_key(name)), name)

    def own_entry(self, name: str) -> Entry | None:
        """This person's result. One who is not listed has only changed their name, and gets no new try."""
        name = self.spelling(name)
        if name not in self.players:
            return next(iter(self.finished_here), None)
        finish = self.players[name]
        return Entry(name, finish) if finish else None

    @property
    def standings(self) -> list[Ranked]:
        """All who have played, the best first. Equals share a place."""
        entries, is_daily = self.finished_here + self.others, self.day is not None

        def merit(entry: Entry) -> tuple[bool, int]:
            return is_daily and entry.finish.assisted, -entry.finish.score

        if self.others:  # equals then stand in one order in every friend's home
            entries.sort(key=lambda entry: (entry.name, entry.finish.token or ""))
        places: dict[tuple[bool, int], int] = {}
        return [
            Ranked(places.setdefault(merit(entry), place), *entry)
            for place, entry in enumerate(sorted(entries, key=merit), start=1)
        ]

    def autosave_key(self, name: str) -> str:
        """Each player's unfinished game has a fixed place, so leaving does not earn a fresh start."""
        return f"tournament-{self.key}.{sha256(name.encode()).hexdigest()[:12]}"

    @property
    def attempt_key(self) -> str:
        """The same for the attempt at a daily deal or a challenge."""
        return f"{'daily' if self.day else 'challenge'}-{self.key}"


def is_attempt(path: Path) -> bool:
    """Whether this is the unfinished game of a daily deal or a challenge."""
    is_named_so = path.name.startswith(("daily-", "challenge-"))
    return is_named_so and path.resolve().parent == unfinished_folder().resolve()


def _folder() -> Path:
    return data_folder() / "tournaments"


def _day_in_the_name(path: Path) -> date | None:
    with contextlib.suppress(ValueError):
        if found := _DAILY_KEY.search(path.name):
            return date.fromisoformat(found[1])
    return None


def days_with_a_file() -> set[date]:
    return {day for path in latest_first(_folder()) if (day := _day_in_the_name(path))}


def has_made_an_attempt() -> bool:
    """Whether any daily deal or challenge has been played here."""
    for path in latest_first(_folder()):
        with contextlib.suppress(StoreError):
            if (tournament := _FORMAT.read(path, _read)) and tournament.is_open and tournament.finished_here:
                return True
    return False


def load_tournaments(*, with_days: bool = True) -> tuple[list[Tournament], list[str]]:
    """Every tournament, the latest first, and a line for each file that cannot be read."""
    found: dict[str, Tournament] = {}
    faults = []
    for path in latest_first(_folder()):
        if not with_days and _day_in_the_name(path):
            continue
        try:
            if tournament := _FORMAT.read(path, _read):
                key = tournament.key
                if key not in found:
                    found[key] = tournament
                elif path == tournament.path:
                    found[key] = _merged(tournament, found[key])
                else:
                    _merged(found[key], tournament)
        except StoreError as error:
            faults.append(str(error))
    return list(found.values()), faults


def reloaded(tournament: Tournament) -> Tournament:
    """As it stands now. Another copy of the program may be playing it too."""
    stored = _FORMAT.read(tournament.path, _read)
    for copy in _copies(tournament).values():
        stored = _merged(stored, copy) if stored else copy
    return stored or tournament


def _copies(tournament: Tournament) -> dict[Path, Tournament]:
    """What a sync tool has put beside its file. `load_tournaments` names any that is damaged."""
    copies, key = {}, tournament.key
    for path in sorted(_folder().glob(f"*{key}*.json")):
        if path.stem != key and not path.name.startswith(FOREIGN_MARKS):
            with contextlib.suppress(StoreError):
                if (copy := _FORMAT.read(path, _read)) and copy.key == key:
                    copies[path] = copy
    return copies


def _merged(original: Tournament, copy: Tournament) -> Tournament:
    """Add to the original what only the copy has. If they differ on a player's result, the original holds."""
    spellings = {name_key(name): name for name in original.players}
    for name, finish in copy.players.items():
        listed = spellings.get(name_key(name), name)
        original.players[listed] = original.players.get(listed) or finish
    original.later_tokens += sorted(copy.own_tokens - original.own_tokens)
    original.seen |= copy.seen
    own = original.own_tokens
    others: dict[str | None, Entry] = {}
    for entry in original.others + copy.others:
        if entry.finish.token not in own:
            others.setdefault(entry.name if entry.finish.origin is Origin.BOT else entry.finish.token, entry)
    original.others = list(others.values())
    return original


@contextlib.contextmanager
def editing(tournament: Tournament) -> Iterator[Tournament]:
    """The tournament as it stands now, or as given if it is new. It is written when the block ends."""
    with changing(_folder()):
        current = reloaded(tournament)
        yield current
        _write(current)


def enrol(tournament: Tournament, names: Iterable[str]) -> Tournament:
    """Start this tournament, or add to it those who are not in it yet, however they spell a name."""
    with editing(replace(tournament, players=dict(tournament.players))) as current:
        known = {name_key(name) for name in current.players}
        for name in names:
            if name_key(name) not in known:
                known.add(name_key(name))
                current.players[name] = None
    return current


def set_finish(tournament: Tournament, name: str, finish: Finish | None) -> Tournament:
    with editing(tournament) as current:
        current.players[name] = finish
    return current


def delete_tournament(tournament: Tournament) -> None:
    with changing(_folder()):
        keys = [*map(tournament.autosave_key, reloaded(tournament).to_play), tournament.attempt_key]
        for key in keys:
            delete_game(unfinished_folder() / f"{key}.json")
        for path in [*_copies(tournament), tournament.path]:
            delete(path)


def player_json(name: str, finish: Finish | None) -> dict[str, object]:
    """Without the token, which would give the deal away."""
    if finish is None:
        return {"name": name}
    data: dict[str, object] = {
        "name": name,
        "score": finish.score,
        "four_ways": finish.four_ways,
        "stones_left": finish.stones_left,
        "assisted": finish.assisted,
        "date": finish.date.isoformat(),
    }
    if finish.origin is not Origin.HERE:
        data["from"] = finish.origin.value
    return data


def deal_json(tournament: Tournament) -> dict[str, object]:
    return {
        "rules": rules_json(tournament.rules),
        "deal": {"seed": tournament.seed, "game": tournament.number},
    }


def _stored_json(name: str, finish: Finish | None) -> dict[str, object]:
    data = player_json(name, finish)
    if finish and finish.token:
        data["token"] = finish.token
    return data


def _write(tournament: Tournament) -> None:
    rows = len(tournament.players) + len(tournament.others) + len(tournament.later_tokens)
    tokens = [*tournament.own_tokens, *(entry.finish.token or "" for entry in tournament.others)]
    if rows > PLAYER_LIMIT or rows * _ROW_BYTES + sum(map(len, tokens)) > SIZE_LIMIT_BYTES:
        raise StoreError(f"a tournament holds {PLAYER_LIMIT} players at most, in a file of 1 MB")
    content = deal_json(tournament)
    content["players"] = [_stored_json(name, finish) for name, finish in tournament.players.items()]
    if tokens or tournament.seen or tournament.day:
        content["others"] = [_stored_json(*entry) for entry in tournament.others]
        content["later_tokens"] = tournament.later_tokens
        content["seen"] = tournament.seen
        _FORMAT.write(tournament.path, content)
    else:
        _PLAIN_FORMAT.write(tournament.path, content)
    make_latest(tournament.path)


def _read(root: Value) -> Tournament:
    deal = root["deal"]
    tournament = Tournament(
        deal["seed"].parsed(parse_seed), deal["game"].whole(1, GAME_NUMBER_LIMIT), read_rules(root["rules"])
    )
    for player in root["players"].items(0, PLAYER_LIMIT, "player"):
        name = player["name"].parsed(parse_name)
        if name in tournament.players:
            raise RecordError(f"{player.place}: {quote(name)} appears twice")
        tournament.players[name] = _read_finish(player, Origin.HERE) if player.get("score") else None
    if root["version"].whole(1, _FORMAT.version) > 1:
        tournament.others = [_read_other(other) for other in root["others"].items(0, PLAYER_LIMIT)]
        later = root["later_tokens"].items(0, PLAYER_LIMIT)
        tournament.later_tokens = [token.parsed(_tidy_token) for token in later]
        tournament.seen = root["seen"].flag()
    return tournament


def _read_other(other: Value) -> Entry:
    origin = other["from"].choice(Origin)
    if origin is Origin.HERE:
        raise other["from"].wrong("friend or bot")
    return Entry(other["name"].parsed(parse_name), _read_finish(other, origin))


def _read_finish(player: Value, origin: Origin) -> Finish:
    token = player.get("token") if origin is Origin.HERE else player["token"]
    return Finish(
        player["score"].whole(0, NUMBER_LIMIT),
        player["four_ways"].whole(0, POUCH_SIZE),
        player["stones_left"].whole(0, POUCH_SIZE),
        player["assisted"].flag(),
        player["date"].parsed(parse_date),
        token.parsed(_tidy_token) if token else None,
        origin,
    )


def _tidy_token(text: str) -> str:
    return clean_text(text).lower()
