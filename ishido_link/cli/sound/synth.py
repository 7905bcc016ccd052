"""Makes samples from notes, and mixes them."""

import re
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from .notes import Piece, Voice

RATE = 44_100

Samples = NDArray[np.float32]

_NOTE = re.compile(r"(?:([A-G])(b?)(\d)|-)(?::([\d.]+))?")
_SEMITONES = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}
_RELEASE_S = 0.25


def read_notes(notes: str) -> Iterator[tuple[float | None, float]]:
    """Each note's pitch in hertz, or None for a rest, and its beats."""
    for word in notes.replace("|", " ").split():
        match = _NOTE.fullmatch(word)
        assert match, word
        name, flat, octave, beats = match.groups()
        pitch = 440 * 2 ** ((_SEMITONES[name] - len(flat)) / 12 + int(octave) - 4) if name else None
        yield pitch, float(beats or 1)


def render(piece: Piece, *, looped: bool = False) -> Samples:
    """In a loop, what still rings at the end is heard over the beginning, so there is no seam."""
    beat_s = 60 / piece.tempo
    parts = [list(read_notes(part.notes)) for part in piece.parts]
    lengths = [sum(beats for _, beats in notes) for notes in parts]
    sounds = []
    for part, notes, length in zip(piece.parts, parts, lengths, strict=True):
        at = 0.0
        for pitch, beats in notes * round(max(lengths) / length):
            if pitch:
                tone = _tone(part.voice, pitch, beats * beat_s)
                sounds.append((round(at * beat_s * RATE), tone, part.loudness))
            at += beats
    end = round(max(lengths) * beat_s * RATE)
    samples = np.zeros(max(end, *(start + len(tone) for start, tone, _ in sounds)), np.float32)
    for start, tone, loudness in sounds:
        samples[start : start + len(tone)] += tone * loudness
    if not looped:
        return samples
    samples[: len(samples) - end] += samples[end:]
    return samples[:end]


@lru_cache(maxsize=32)
def _tone(voice: Voice, pitch: float, held_s: float) -> Samples:
    """It starts and ends at nothing, so that it makes no click."""
    length_s = voice.ring_s or held_s + _RELEASE_S
    time = np.arange(round(length_s * RATE), dtype=np.float32) / RATE
    wave = np.zeros(len(time), np.float32)
    for multiple, strength in voice.partials:
        fading = np.exp(-4 * multiple**0.6 / voice.ring_s * time) if voice.ring_s else 1  # high ones first
        wave += strength * fading * np.sin(2 * np.pi * pitch * multiple * time)
    wave *= np.minimum(1, time / voice.attack_s)
    wave *= np.minimum(1, (length_s - time) / min(_RELEASE_S, length_s / 2))
    wave /= sum(strength for _, strength in voice.partials)
    return wave


class Mixer:
    """A tune that loops, and the latest effects over it. One thread may `take` while another adds."""

    def __init__(self) -> None:
        self.gain = 1.0
        self.tune: Samples | None = None
        self._playing: Samples | None = None
        self._at = 0
        self._added: list[Samples] = []
        self._effects: list[Samples] = []

    @property
    def silent(self) -> bool:
        return self.tune is None and not (self._added or self._effects)

    def add(self, effect: Samples) -> None:
        self._added.append(effect)

    def take(self, count: int) -> Samples:
        mixed = np.zeros(count, np.float32)
        tune = self.tune
        if self._playing is not None:
            mixed += self._playing.take(np.arange(self._at, self._at + count), mode="wrap")
            self._at = (self._at + count) % len(self._playing)
        if tune is not self._playing:  # the old one fades over this piece
            mixed *= np.linspace(1, 0, count)
            self._playing, self._at = tune, 0
        while self._added:
            self._effects.append(self._added.pop(0))
        for effect in self._effects:
            mixed[: len(effect)] += effect[:count]
        self._effects = [effect[count:] for effect in self._effects if len(effect) > count]
        mixed *= self.gain
        return mixed.clip(-1, 1)
