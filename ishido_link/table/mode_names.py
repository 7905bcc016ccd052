"""What a player reads for each mode."""

from typing import NamedTuple

from .events import Mode


class ModeName(NamedTuple):
    title: str
    in_a_list: str
    in_a_sentence: str


MODE_NAMES: dict[str, ModeName] = {
    Mode.LINK: ModeName("Link game", "Link", "a link game"),
    Mode.SOLITAIRE: ModeName("Solitaire", "Solitaire", "solitaire"),
    Mode.TOURNAMENT: ModeName("Tournament", "Tournament", "a tournament"),
    Mode.COMPUTER: ModeName("Against the computer", "Computer", "a game against the computer"),
    Mode.HOTSEAT: ModeName("Hotseat", "Hotseat", "a hotseat game"),
    Mode.DEMO: ModeName("Demo", "Demo", "a demo"),
    Mode.DAILY: ModeName("Daily deal", "Daily", "the daily deal"),
    Mode.CHALLENGE: ModeName("Challenge", "Challenge", "a challenge"),
}
