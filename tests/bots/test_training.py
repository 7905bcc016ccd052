import argparse

import numpy as np
import pytest

from ishido_link.bots.search.features import Features
from ishido_link.bots.search.network import forward, shipped_weights
from ishido_link.bots.search.positions import Positions
from scripts import train

from .games import crowded_game


def test_backpropagation_gives_the_slopes_of_the_error():
    random = np.random.default_rng(0)
    positions = Positions.of(crowded_game("slopes")[::9])
    features, targets = Features.of(positions), random.normal(size=len(positions))
    weights = {name: values.astype(float) for name, values in train.fresh_weights(features, random).items()}
    slopes, _ = train.gradients(weights, train.Lessons(positions, targets))

    def error(name, change):
        return (
            np.mean((forward(weights | {name: weights[name] + change}, features).output - targets) ** 2) / 2
        )

    for name in weights:
        nudge = random.normal(0, 1e-8, weights[name].shape)
        measured = (error(name, nudge) - error(name, -nudge)) / 2
        assert np.sum(slopes[name] * nudge) == pytest.approx(measured, rel=1e-3), name


@pytest.mark.parametrize("players", [1, 2])
def test_the_script_makes_weights_of_the_shipped_form(players, tmp_path, monkeypatch):
    monkeypatch.setattr(train, "GAMES_PER_ROUND", 4)
    out = tmp_path / "weights.npz"
    train.train(
        argparse.Namespace(out=out, players=players, games=4, rate=0.003, trace=0.8, start=None, seed=1)
    )
    with np.load(out) as made:
        assert {name: made[name].shape for name in made} == {
            name: values.shape for name, values in shipped_weights(players).items()
        }
        assert made["output_bias"] != 0
        assert all(np.isfinite(values).all() for values in made.values())
