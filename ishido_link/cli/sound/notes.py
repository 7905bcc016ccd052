"""The tunes and effects. `E4` is a note of one beat, `E4:2` of two, `-` is a rest and `|` ends a bar."""

from typing import Literal, NamedTuple


class Voice(NamedTuple):
    partials: tuple[tuple[float, float], ...]  # each a multiple of the pitch, and its strength
    attack_s: float
    ring_s: float | None  # how long it takes to die away; None holds it for the note's length


KOTO = Voice(((1, 1), (2, 0.45), (3, 0.22), (4, 0.1), (5, 0.05)), 0.004, 2.6)
CHIME = Voice(((1, 1), (2, 0.25), (4.01, 0.08)), 0.006, 3.5)
WOOD = Voice(((1, 1), (4, 0.18), (9.9, 0.03)), 0.003, 0.9)
CLICK = Voice(((1, 1), (2.7, 0.5), (5.2, 0.2)), 0.001, 0.12)
FLUTE = Voice(((1, 1), (2, 0.16), (3, 0.06)), 0.09, None)
DRONE = Voice(((1, 1), (2, 0.4), (3, 0.12)), 0.5, None)


class Part(NamedTuple):
    voice: Voice
    loudness: float
    notes: str


class Piece(NamedTuple):
    tempo: int  # beats a minute
    parts: tuple[Part, ...]


def _piece(tempo: int, *parts: tuple[Voice, float, str]) -> Piece:
    return Piece(tempo, tuple(Part(*part) for part in parts))


# A part that is shorter than its tune is played again until the tune ends.
TUNES = {
    "garden": _piece(
        72,
        (
            KOTO,
            0.2,
            """A4 B4 D5:2 | B4:1.5 A4:.5 G4:2 | E4 G4 A4 B4 | A4:3 - |
            A4 B4 D5 E5 | G5:1.5 E5:.5 D5:2 | B4 A4:.5 G4:.5 E4 G4 | D4:3 - |
            - E5:.5 D5:.5 E5:2 | - D5:.5 B4:.5 D5:2 | B4 D5 B4 G4 | A4:4 |
            D5:2 A4 B4 | G4:1.5 A4:.5 B4:2 | A4 G4 E4:1.5 E4:.5 | D4:4""",
        ),
        (
            KOTO,
            0.12,
            """D3:2 A3:2 | G2:2 D3:2 | E3:2 B3:2 | A2:2 E3:2 |
            D3:2 A3:2 | G2:2 D3:2 | E3:2 A2:2 | D3:2 A3:2""",
        ),
    ),
    "river": _piece(
        80,
        (
            FLUTE,
            0.12,
            """C5:3 | A4:2 D5 | F5:2 D5 | E5:2 - | C5 F5 G5 | A5:2 F5 | D5:1.5 C5:.5 Bb4 | G4:2 - |
            A4:2 C5 | F5:1.5 E5:.5 D5 | Bb4:2 D5 | C5:2 - | A4 G4 F4 | A4:2 D5 | Bb4:1.5 A4:.5 G4 | G4:2 -""",
        ),
        (
            KOTO,
            0.1,
            """F3 C4 A4 | D3 A3 F4 | Bb2 F3 D4 | C3 G3 E4 |
            F3 C4 A4 | D3 A3 F4 | G2 D3 Bb3 | C3 G3 E4""",
        ),
    ),
    "lantern": _piece(
        56,
        (
            CHIME,
            0.17,
            """E5:2 A4 B4 | C5:3 B4 | A4:2 F4:2 | E4:4 | A4 C5 E5:2 | F5:1.5 E5:.5 C5:2 |
            A4:2 C5 A4 | B4:4 | A5:2 E5:2 | C5 B4 A4:2 | F4 A4 C5:2 | B4:2 E4:2""",
        ),
        (DRONE, 0.06, "A2:4 | A2:4 | F2:4 | E2:4"),
        (DRONE, 0.04, "E3:4 | E3:4 | C3:4 | B2:4"),
    ),
    "pebbles": _piece(
        90,
        (
            WOOD,
            0.24,
            """G4:.5 A4:.5 C5 - E5 | D5:.5 C5:.5 A4:2 - | A4:.5 C5:.5 D5 - A4 | G4:3 - |
            G4:.5 A4:.5 C5 - G5 | E5:.5 D5:.5 E5:2 C5 | A4 C5 A4:.5 G4:.5 E4 | D4:3 - |
            E5:1.5 G5:.5 E5 C5 | A5:1.5 G5:.5 E5:2 | D5:1.5 C5:.5 A4 C5 | D5:3 - |
            E5 C5:.5 D5:.5 G4:2 | C5 A4:.5 G4:.5 E4:2 | A4 C5 D5 A4 | G4:2 D4:2""",
        ),
        (WOOD, 0.17, "C3:1.5 G3:1.5 E4 | A2:1.5 E3:1.5 C4 | F3:1.5 C4:1.5 A3 | G2:1.5 D3:1.5 B3"),
    ),
}

Effect = Literal["place", "refusal", "four-way", "turn", "hurry", "end"]

# A turn often begins as a stone is placed, so that effect starts with a rest.
EFFECTS: dict[Effect, Piece] = {
    "place": _piece(240, (CLICK, 0.3, "D5")),
    "refusal": _piece(480, (WOOD, 0.2, "Bb3 A3")),
    "four-way": _piece(600, (CHIME, 0.12, "D5 G5 A5 D6")),
    "turn": _piece(420, (WOOD, 0.18, "- A4 D5")),
    "hurry": _piece(300, (WOOD, 0.22, "A5 A5 A5")),
    "end": _piece(200, (KOTO, 0.16, "- D5 A4 G4 D4"), (KOTO, 0.1, "-:4 D3")),
}
