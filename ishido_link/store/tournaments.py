"""Tournaments. A tournament is one deal under one set of rules, so those are its name."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field, replace
from datetime import date
from hashlib import sha256
from pathlib import Path

from ishido_link.engine import RecordError, Rules
from ishido_link.engine.chain import POUCH_SIZE
from ishido_link.engine.deal import GAME_NUMBER_LIMIT
from ishido_link.engine.json_reader import NUMBER_LIMIT, Value
from ishido_link.engine.record_reader import read_rules
from ishido_link.engine.record_writer import rules_json
from ishido_link.engine.text import name_key, parse_name, parse_seed, quote

from .documents import Format, delete, parse_date
from .files import StoreError, data_folder
from .folders import latest_first, make_latest
from .locks import changing
from .saves import delete_game, file_stem, unfinished_folder

PLAYER_LIMIT = 2000  # keeps the file under the size that may be read

_FORMAT = Format("ishido-tournament", 1, "tournament")


@dataclass(frozen=True, slots=True)
class Finish:
    score: int
    four_ways: int
    stones_left: int
    assisted: bool
    date: date


@dataclass(frozen=True, slots=True)
class Tournament:
    seed: str
    number: int  # of the deal, in the seed's series
    rules: Rules
    players: dict[str, Finish | None] = field(default_factory=dict)  # in their order of play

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
    def standings(self) -> list[tuple[int, str, Finish]]:
        """The place, name and finish of all who have played, the best first. Equals share a place."""
        finishes = [(name, finish) for name, finish in self.players.items() if finish]
        finishes.sort(key=lambda pair: -pair[1].score)
        places: dict[int, int] = {}
        return [
            (places.setdefault(finish.score, place), name, finish)
            for place, (name, finish) in enumerate(finishes, start=1)
        ]

    def autosave_key(self, name: str) -> str:
        """Each player's unfinished game has a fixed place, so leaving does not earn a fresh start."""
        return f"tournament-{self.key}.{sha256(name.encode()).hexdigest()[:12]}"


def _folder() -> Path:
    return data_folder() / "tournaments"


def load_tournaments() -> tuple[list[Tournament], list[str]]:
    """Every tournament, the latest first, and a line for each file that cannot be read."""
    tournaments, faults = [], []
    for path in latest_first(_folder()):
        try:
            if tournament := _FORMAT.read(path, _read):
                tournaments.append(tournament)
        except StoreError as error:
            faults.append(str(error))
    return tournaments, faults


def reloaded(tournament: Tournament) -> Tournament:
    """As it stands now. Another copy may be playing it too."""
    return _FORMAT.read(tournament.path, _read) or tournament


def enrol(tournament: Tournament, names: Iterable[str]) -> Tournament:
    """Start this tournament, or add to it those who are not in it yet, however they spell a name."""

    def add(players: dict[str, Finish | None]) -> None:
        known = {name_key(name) for name in players}
        for name in names:
            if name_key(name) not in known:
                known.add(name_key(name))
                players[name] = None
        if len(players) > PLAYER_LIMIT:
            raise StoreError(f"a tournament holds {PLAYER_LIMIT} players at most")

    return _change(tournament, add)


def set_finish(tournament: Tournament, name: str, finish: Finish | None) -> Tournament:
    return _change(tournament, lambda players: players.update({name: finish}))


def delete_tournament(tournament: Tournament) -> None:
    with changing(_folder()):
        for name in reloaded(tournament).to_play:
            delete_game(unfinished_folder() / f"{tournament.autosave_key(name)}.json")
        delete(tournament.path)


def player_json(name: str, finish: Finish | None) -> dict[str, object]:
    return {"name": name, **asdict(finish), "date": finish.date.isoformat()} if finish else {"name": name}


def tournament_json(tournament: Tournament) -> dict[str, object]:
    return {
        "rules": rules_json(tournament.rules),
        "deal": {"seed": tournament.seed, "game": tournament.number},
        "players": [player_json(name, finish) for name, finish in tournament.players.items()],
    }


def _change(tournament: Tournament, edit: Callable[[dict[str, Finish | None]], None]) -> Tournament:
    with changing(_folder()):
        players = dict(reloaded(tournament).players)
        edit(players)
        tournament = replace(tournament, players=players)
        _FORMAT.write(tournament.path, tournament_json(tournament))
        make_latest(tournament.path)
    return tournament


def _read(root: Value) -> Tournament:
    players: dict[str, Finish | None] = {}
    for player in root["players"].items(0, PLAYER_LIMIT, "player"):
        name = player["name"].parsed(parse_name)
        if name in players:
            raise RecordError(f"{player.place}: {quote(name)} appears twice")
        players[name] = _read_finish(player) if player.get("score") else None
    deal = root["deal"]
    return Tournament(
        deal["seed"].parsed(parse_seed),
        deal["game"].whole(1, GAME_NUMBER_LIMIT),
        read_rules(root["rules"]),
        players,
    )


def _read_finish(player: Value) -> Finish:
    return Finish(
        player["score"].whole(0, NUMBER_LIMIT),
        player["four_ways"].whole(0, POUCH_SIZE),
        player["stones_left"].whole(0, POUCH_SIZE),
        player["assisted"].flag(),
        player["date"].parsed(parse_date),
    )
