#!/usr/bin/env python3
"""Learn the weights of `master` by self-play. docs/bots.md describes the method and gives the commands."""

from __future__ import annotations

import argparse
import time
from collections import deque
from pathlib import Path
from typing import NamedTuple

import ishido_link.bots.search  # noqa: F401  (first, to keep NumPy to one thread)

# isort: split
import numpy as np

from ishido_link.bots.search.features import Features
from ishido_link.bots.search.judge import Judge, squashed
from ishido_link.bots.search.network import POOL_SCALE, Weights, forward, summed
from ishido_link.bots.search.positions import Positions
from ishido_link.bots.search.stone_sets import ONLY, Array
from ishido_link.engine import Deal

GAMES_PER_ROUND = 96
ROUNDS_REMEMBERED = 12
ROUNDS_PER_REPORT = 25
PASSES = 2  # how often each position is learned from, on average
BATCH = 192
SPOT_WIDTH, CONTEXT_WIDTH, HIDDEN_WIDTH = 32, 32, 64
EXPLORATION = {1: 0.02, 2: 0.005}  # the noise on each move's value, by the number of players


class Step(NamedTuple):
    """One move in each game of a round that is still going."""

    games: Array
    best_values: Array  # of the best move, which was not always the one played
    after: Positions
    blocking: Array
    prospects: Array  # the network's value of `after`, provided that the next stone fits


class Lessons(NamedTuple):
    positions: Positions
    targets: Array


def fresh_weights(features: Features, random: np.random.Generator) -> Weights:
    def noise(spread: float, *shape: int) -> Array:
        return random.normal(0, spread / np.sqrt(shape[0]), shape).astype(np.float32)

    return {
        "alone": noise(1, features.facts.shape[1], SPOT_WIDTH),
        "itself": noise(1, SPOT_WIDTH, CONTEXT_WIDTH),
        "beside": noise(0.3, SPOT_WIDTH, CONTEXT_WIDTH),
        "diagonal": noise(0.3, SPOT_WIDTH, CONTEXT_WIDTH),
        "hidden": noise(1, CONTEXT_WIDTH + features.totals.shape[1], HIDDEN_WIDTH),
        "hidden_bias": noise(0, HIDDEN_WIDTH),
        "output": noise(0.1, HIDDEN_WIDTH),
        "output_bias": noise(0, 1),
    }


def play(judge: Judge, positions: Positions, random: np.random.Generator) -> list[Step]:
    """Only stones that fit are drawn. The chance of being blocked is counted exactly, and adds no noise."""
    steps = []
    games = np.arange(len(positions))
    while True:
        copies = positions.count(positions.frontier.union(positions.frontier.fits) & ONLY[:-1, None])
        going = np.flatnonzero(copies.any(axis=0))
        if not len(going):
            return steps
        stones = (copies / random.exponential(size=copies.shape)).argmax(axis=0)
        games, moves = games[going], positions.moves(stones[going], going)
        values = judge.moves(moves)
        noise = random.gumbel(0, EXPLORATION[positions.players], len(values))
        positions = moves.after[moves.best(values + noise)]
        features = Features.of(positions)
        prospects = squashed(forward(judge.weights, features).output, positions.players)
        steps.append(Step(games, values[moves.best(values)], positions, features.blocking, prospects))


def lessons_from(steps: list[Step], trace: float) -> Lessons:
    """TD(lambda): a position is worth its best next move, plus a share of the later surprises."""
    sign = 1 if steps[0].after.players == 1 else -1
    surprise = np.zeros(len(steps[0].games))
    positions, targets = [], []
    for step, following in zip(steps[-2::-1], steps[:0:-1], strict=True):
        going = np.isin(step.games, following.games)
        target = sign * (following.best_values + trace * surprise[following.games])
        surprise[following.games] = (target - step.prospects[going]) * (1 - step.blocking[going])
        positions.append(step.after[going])
        targets.append(target.astype(np.float32))
    return Lessons(Positions.joined(positions), np.concatenate(targets))


def gradients(weights: Weights, lessons: Lessons) -> tuple[Weights, float]:
    """Backpropagation, of the squared error in solitaire and of the cross-entropy in a duel."""
    features = Features.of(lessons.positions)
    layers = forward(weights, features)
    errors = squashed(layers.output, lessons.positions.players) - lessons.targets
    output = errors / len(errors)
    hidden = np.outer(output, weights["output"]) * (layers.hidden > 0)
    pooled = hidden @ weights["hidden"][: layers.in_context.shape[1]].T * POOL_SCALE
    in_context = pooled[lessons.positions.frontier.owners] * (layers.in_context > 0)
    # Being a neighbour is mutual, so the same sums carry the slopes back.
    alone = in_context @ weights["itself"].T
    alone += summed(in_context @ weights["beside"].T, features.spots[:4])
    alone += summed(in_context @ weights["diagonal"].T, features.spots[4:])
    slopes = {
        "alone": features.facts.T @ (alone * (layers.alone > 0)),
        "itself": layers.alone.T @ in_context,
        "beside": layers.beside.T @ in_context,
        "diagonal": layers.diagonal.T @ in_context,
        "hidden": layers.board.T @ hidden,
        "hidden_bias": hidden.sum(axis=0),
        "output": output @ layers.hidden,
        "output_bias": output.sum(keepdims=True),
    }
    return slopes, float(np.mean(errors**2))


class Adam:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        # The running average plays and is saved: it is free of the noise of the last steps.
        self.average = {name: values.copy() for name, values in weights.items()}
        self.means = {name: np.zeros_like(values) for name, values in weights.items()}
        self.squares = {name: np.zeros_like(values) for name, values in weights.items()}
        self.steps = 0

    def step(self, slopes: Weights, rate: float) -> None:
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for name, slope in slopes.items():
            self.means[name] += 0.1 * (slope - self.means[name])
            self.squares[name] += 0.001 * (slope * slope - self.squares[name])
            self.weights[name] -= rate * self.means[name] / (np.sqrt(self.squares[name]) + 1e-8)
            self.average[name] += max(0.005, 10 / (self.steps + 10)) * (
                self.weights[name] - self.average[name]
            )


def train(args: argparse.Namespace) -> None:
    random = np.random.default_rng(args.seed)
    # Renaming symbols and colours turns any opening into any other, and the features know no names.
    start = Positions.of([Deal.from_seed("training").start(players=args.players)] * GAMES_PER_ROUND)
    learner = Adam(dict(np.load(args.start)) if args.start else fresh_weights(Features.of(start), random))
    memory: deque[Lessons] = deque(maxlen=ROUNDS_REMEMBERED)
    rounds = -(-args.games // GAMES_PER_ROUND)
    reports = []
    for number in range(1, rounds + 1):
        steps = play(Judge(learner.average), start, random)
        memory.append(lessons_from(steps, args.trace))
        positions = Positions.joined([lessons.positions for lessons in memory])
        targets = np.concatenate([lessons.targets for lessons in memory])
        for rows in random.integers(len(targets), size=(PASSES * len(memory[-1].targets) // BATCH, BATCH)):
            slopes, error = gradients(learner.weights, Lessons(positions[rows], targets[rows]))
            learner.step(slopes, args.rate * (1.05 - number / rounds))
        four_ways = np.zeros(GAMES_PER_ROUND)
        for step in steps:
            four_ways[step.games] = step.after.four_ways.sum(axis=1)
        reports.append((four_ways.mean(), steps[0].best_values.mean(), error))
        if number % ROUNDS_PER_REPORT == 0 or number == rounds:
            np.savez(args.out, **learner.average)
            progress = f"{number * GAMES_PER_ROUND} games, {time.process_time():.0f} s"
            line = "{}: {:.2f} four-ways a game, opening worth {:.2f}, squared error {:.4f}"
            print(line.format(progress, *np.mean(reports, axis=0)), flush=True)
            reports = []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the .npz file to write, again with every report")
    parser.add_argument("--players", type=int, choices=(1, 2), default=1)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--rate", type=float, default=0.003, help="the learning rate at the start")
    parser.add_argument("--trace", type=float, default=0.85, help="the lambda of TD(lambda)")
    parser.add_argument("--start", type=Path, help="go on from these weights")
    parser.add_argument("--seed", type=int, default=1)
    train(parser.parse_args())


if __name__ == "__main__":
    main()
