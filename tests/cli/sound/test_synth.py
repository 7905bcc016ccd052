"""Tunes and effects, rendered to a buffer."""

from functools import cache
from typing import get_args

import numpy as np
import pytest

from ishido_link.cli.sound.notes import CHIME, EFFECTS, FLUTE, KOTO, TUNES, WOOD, Effect, Part, Piece
from ishido_link.cli.sound.synth import RATE, Mixer, read_notes, render
from ishido_link.store.settings import Music

every_tune = pytest.mark.parametrize("name", TUNES)


@cache
def loop(name):
    return render(TUNES[name], looped=True)


def beats(notes):
    return sum(length for _, length in read_notes(notes))


def spectrum(samples):
    """The strength of each whole number of hertz."""
    return np.abs(np.fft.rfft(samples * np.hanning(len(samples)), RATE))


def test_the_settings_offer_every_tune_and_every_effect_has_notes():
    assert get_args(Music) == ("off", *TUNES)
    assert get_args(Effect) == tuple(EFFECTS)


@pytest.mark.parametrize("voice", [KOTO, CHIME, WOOD, FLUTE])
@pytest.mark.parametrize(("note", "hertz"), [("A4", 440), ("C4", 262), ("Bb2", 117), ("G5", 784)])
def test_a_note_has_its_pitch_and_waits_out_a_rest(voice, note, hertz):
    samples = render(Piece(120, (Part(voice, 1, f"- {note}"),)))
    assert not samples[: RATE // 2].any()
    assert spectrum(samples[RATE // 2 : RATE]).argmax() == pytest.approx(hertz, abs=1)


@every_tune
def test_a_tune_is_whole_bars_long(name):
    tempo, parts = TUNES[name]
    assert len({beats(bar) for part in parts for bar in part.notes.split("|")}) == 1
    assert all(beats(parts[0].notes) % beats(part.notes) == 0 for part in parts)
    assert len(loop(name)) / RATE == pytest.approx(beats(parts[0].notes) * 60 / tempo, abs=1 / RATE)
    assert 30 < len(loop(name)) / RATE < 60


@every_tune
def test_a_loop_sounds_like_the_tune_played_twice_and_has_no_click(name):
    tempo, parts = TUNES[name]
    melody = parts[0]._replace(notes=f"{parts[0].notes} | {parts[0].notes}")
    twice, length = render(Piece(tempo, (melody, *parts[1:]))), len(loop(name))
    mixer = Mixer()
    mixer.tune = loop(name)
    mixer.take(1)
    played = np.concatenate([mixer.take(length // 3 + RATE) for _ in range(3)])
    seam = slice(length - RATE, length + 2 * RATE)
    assert np.abs(played[seam] - twice[seam]).max() < 0.001
    assert abs(loop(name)[0] - loop(name)[-1]) < 0.01


@every_tune
def test_nothing_clips_at_full_volume_with_a_moves_effects_over_the_tune(name):
    move = sum(np.abs(render(EFFECTS[effect])).max() for effect in ("four-way", "turn"))
    assert 0.1 < np.abs(loop(name)).max() < 1 - move


@pytest.mark.parametrize("name", EFFECTS)
def test_an_effect_is_short_and_soft_and_starts_and_ends_in_silence(name):
    samples = render(EFFECTS[name])
    assert len(samples) < 4 * RATE
    assert 0.05 < np.abs(samples).max() < 0.35
    assert max(abs(samples[0]), abs(samples[-1])) < 0.001


def test_the_mixer_plays_an_effect_once_at_its_volume_and_falls_silent():
    mixer, effect = Mixer(), render(EFFECTS["place"])
    mixer.gain = 0.5
    mixer.add(effect)
    assert not mixer.silent
    played = np.concatenate([mixer.take(1000) for _ in range(12)])
    assert np.array_equal(played, np.pad(effect / 2, (0, len(played) - len(effect))))
    assert mixer.silent
