"""Whole games that reach what no steering can, with every square given.

`scripts/find_scripted_games.py` found each seed and its squares.
"""

from typing import NamedTuple

from ishido_link.engine import Level, Rules, Scoring, Square, Terms


class ScriptedGame(NamedTuple):
    about: str
    terms: Terms
    squares: tuple[Square, ...]


def _game(about: str, rules: Rules, seed: str, squares: str) -> ScriptedGame:
    return ScriptedGame(about, Terms(rules, seed=seed), tuple(map(Square.parse, squares.split())))


_HOST_THIRTEEN = (
    "E3 D4 H6 E5 C3 B2 D2 C1 H4 A3 C5 G3 D3 I3 C2 I5 G7 B4 J4 F6 G4 F8 E7 D6 H5 H2 H3 I1 J2 H8 G6 I7 "
    "H7 B6 B3 F2 E1 J8 C4 A5 K3 K7 B5 L5 J6 K1 C8 L6 I2 A7 H1 B8 L3 D7 E2 K5 G1 E8 B1 A2 L2 F1 K6 I8 "
    "K8"
)
SCRIPTED_GAMES = {
    "host-thirteen": _game(
        "in which the host earns all twelve bonuses, and a four-way more",
        Rules(Level.BEGINNER),
        "script-0",
        _HOST_THIRTEEN,
    ),
    "guest-thirteen": _game(
        "in which the guest earns all twelve bonuses, and a four-way more",
        Rules(Level.BEGINNER),
        "script-3",
        "G3 D4 E3 F2 H4 H2 E1 D2 I5 G1 H6 J6 E5 I7 G2 C5 E2 E7 I6 I3 H5 K7 D6 F6 J8 F8 L6 K5 C7 J2 F3 I1 "
        "I2 B6 G7 D8 B4 C3 E4 C1 A5 J4 K3 L4 J3 L3 H8 A3 K4 B2 E6 J1 D5 A7 H7 L2 F7 K1 L5",
    ),
    "thirteen-shih-dao": _game(
        "with thirteen four-ways (shih-dao)",
        Rules(Level.BEGINNER, Scoring.SHIH_DAO),
        "script-0",
        _HOST_THIRTEEN,
    ),
    "emptied-host": _game(
        "that empties the pouch, and that the host wins",
        Rules(),
        "script-8",
        "A7 F3 H5 K1 B1 I5 J5 L7 K5 E4 F2 A6 D4 J1 F5 A5 F1 C4 I1 C1 K4 I2 F6 A4 F7 G7 B4 H7 E2 I3 I7 B6 "
        "C6 E7 B8 L2 C8 K8 A3 E1 B5 D2 G6 G1 I6 E6 L5 L3 H8 H6 C3 D5 G8 K6 E8 D8 A2 J7 G4 J3 I4 D7 H3 H1 "
        "J8 D1",
    ),
    "emptied-guest": _game(
        "that empties the pouch, and that the guest wins",
        Rules(),
        "script-1",
        "H5 I5 J5 L7 G6 K5 B1 F3 G7 F2 F1 A7 K1 A6 C1 J1 A5 G3 I1 A4 G8 K4 B4 E4 G2 E5 F8 H8 K3 E8 D8 C4 "
        "I8 D7 B6 D1 B8 J3 F7 E2 C7 K8 G1 I3 L3 I6 K2 D2 F6 D6 L5 H6 I4 B3 A2 B2 H2 H3 K6 H4 L4 L2 C3 D5 "
        "I7 C2",
    ),
    "emptied-drawn": _game(
        "that empties the pouch, and is drawn",
        Rules(),
        "script-101",
        "B1 K1 H5 J1 I5 A7 F3 J5 F5 K5 I1 F2 H1 C1 L5 L4 K8 J8 D1 I8 H8 G8 F6 E6 A6 D6 A5 C2 H4 C3 A4 D5 "
        "D7 D8 L3 J4 I2 A2 B3 C4 I3 K3 L6 K2 H6 I7 B7 B8 G3 L2 C8 E2 B4 E7 G1 F1 G7 C6 L7 F8 B6 J6 D3 H2 "
        "E4 J3",
    ),
}
# The seed of a game whose board `blocking_by_skips` finishes in seven rounds, the last two of them skips.
BLOCKED_AFTER_SKIPS = "script-466"
# On two boards the suite plays a script on its own board, so the peer need not know it.
SOLO_GAMES = {
    "one-left": _game(
        "that is blocked by the last stone",
        Rules(),
        "script-0",
        "H5 I5 K1 J5 K5 F3 E4 D4 L5 C4 K8 G6 J8 I8 F2 G7 B4 F1 A4 B1 L4 C1 E2 J1 I1 F7 E7 A7 K7 D7 H4 D8 "
        "H3 K4 L6 L3 G2 D6 H1 E1 E5 A6 J6 I7 B8 C5 I4 D3 C2 K2 H8 F6 B3 I2 L2 B6 A3 D1 F8 A2 J2 G8 C7 J3 "
        "L7",
    ),
    "two-left": _game(
        "that is blocked with two stones left",
        Rules(),
        "script-44",
        "H5 F3 F2 B1 I5 J5 G6 K1 G7 J1 F1 G8 C1 A7 K5 A2 I1 A6 F5 E5 D5 C2 C3 D6 B8 A5 D7 L5 K8 H4 I2 F8 "
        "L4 C4 J4 D4 J8 L3 I6 H8 E3 K2 E1 H2 B4 C8 E8 A3 J7 D2 C6 I3 J3 B2 L7 H1 F7 K6 G3 B5 B7 G1 H7 I8",
    ),
    "three-left": _game(
        "that is blocked with three stones left",
        Rules(),
        "script-2",
        "A7 F3 K1 F2 L7 H5 F1 I5 J5 A6 J1 G6 G7 B1 C1 C2 A5 K5 A2 C3 C4 K4 C5 I1 H7 F7 I7 E7 K3 D7 F5 I4 "
        "I8 H1 H2 D8 B5 L2 I6 A4 B3 G4 J4 F8 E4 D4 C8 L4 I3 E1 D6 B7 D2 J7 J2 H3 G8 H8 L6 E2 G1 F6 J8",
    ),
    "emptied-by-skips": _game(
        "that four skips empty",
        Rules(),
        "script-1",
        "H5 I5 J5 L7 G6 K5 B1 F3 G7 F2 F1 A7 K1 A6 C1 J1 A5 G3 I1 A4 G8 K4 B4 E4 G2 E5 F8 H8 K3 E8 D8 C4 "
        "I8 D7 B6 D1 B8 J3 F7 E2 C7 K8 G1 I3 L3 I6 K2 D2 F6 D6 L5 H6 I4 B3 A2 B2 H2 H3 K6 H4 L4 L2 C5 D3 "
        "I7 C2",
    ),
}
