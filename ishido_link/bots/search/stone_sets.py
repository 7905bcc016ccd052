"""Sets of stones as 36-bit integers, whole arrays of them at a time."""

from typing import Any

import numpy as np

from ishido_link.engine import STONES

# A NumPy array. Its operators lose their types, so a stricter name would only call for casts.
Array = Any

ALL_STONES = np.uint64((1 << len(STONES)) - 1)
# Each of these has a last entry for an empty square.
ONLY = np.array([1 << stone for stone in STONES] + [0], np.uint64)
SAME_SYMBOL = np.array([sum(1 << s for s in STONES if s.symbol == t.symbol) for t in STONES] + [0], np.uint64)
SAME_COLOUR = np.array([sum(1 << s for s in STONES if s.colour == t.colour) for t in STONES] + [0], np.uint64)
CLASHING = np.append(ALL_STONES ^ (SAME_SYMBOL | SAME_COLOUR)[:-1], np.uint64(0))


def in_any(four_sets: Array) -> Array:
    a, b, c, d = four_sets
    return a | b | c | d


def in_two(four_sets: Array) -> Array:
    """The stones that are in at least two of the sets."""
    a, b, c, d = four_sets
    return a & b | c & d | (a | b) & (c | d)


def in_three(four_sets: Array) -> Array:
    a, b, c, d = four_sets
    return a & b & (c | d) | c & d & (a | b)


def matching(sets: Array) -> Array:
    """The stones that share a symbol or a colour with some stone of the set."""
    symbols = sets | sets >> 3
    symbols = (symbols | symbols >> 1 | symbols >> 2) & SAME_COLOUR[0]
    colours = sets | sets >> 18
    colours = (colours | colours >> 6 | colours >> 12) & SAME_SYMBOL[0]
    return symbols * SAME_SYMBOL[0] | colours * SAME_COLOUR[0]


def count(sets: Array, once: Array, twice: Array) -> Array:
    """How many stones of these kinds are left, given the kinds left at least once and those left twice."""
    return np.bitwise_count(sets & once) + np.bitwise_count(sets & twice)


def members(sets: Array) -> tuple[Array, Array]:
    """Every stone of every set, in order: the index of its set, and the stone."""
    bits = np.unpackbits(sets.astype("<u8").view(np.uint8), bitorder="little")
    found = np.flatnonzero(bits.view(bool))
    return found >> 6, found & 63


def run_starts(groups: Array) -> Array:
    """Where each run of equal numbers begins."""
    return np.flatnonzero(np.concatenate([groups[:1] >= 0, groups[1:] != groups[:-1]]))
