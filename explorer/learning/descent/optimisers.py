"""The ways to step downhill. Each yields the parameters after every step, for ever."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np

from explorer.tables.columns import Floats
from explorer.text import N_

type Gradient = Callable[[Floats], Floats]


def plain(theta: Floats, gradient: Gradient, rate: float, beta: float) -> Iterator[Floats]:
    while True:
        theta = theta - rate * gradient(theta)
        yield theta


def momentum(theta: Floats, gradient: Gradient, rate: float, beta: float) -> Iterator[Floats]:
    velocity = np.zeros_like(theta)
    while True:
        velocity = beta * velocity + gradient(theta)
        theta = theta - rate * velocity
        yield theta


def adam(theta: Floats, gradient: Gradient, rate: float, beta: float) -> Iterator[Floats]:
    mean = square = np.zeros_like(theta)
    for step in count(1):
        slope = gradient(theta)
        mean = beta * mean + (1 - beta) * slope
        square = 0.999 * square + 0.001 * slope**2
        theta = theta - rate / (1 - beta**step) * mean / (np.sqrt(square / (1 - 0.999**step)) + 1e-8)
        yield theta


@dataclass(frozen=True)
class Optimiser:
    title: str
    steps: Callable[[Floats, Gradient, float, float], Iterator[Floats]]
    rows: Callable[[int], int] | None = None  # that a step sees, given the batch size; by default all
    adaptive: bool = False  # its rate is a distance, not a multiple of the gradient


OPTIMISERS = {
    "batch": Optimiser(N_("Batch"), plain),
    "minibatch": Optimiser(N_("Mini-batch"), plain, rows=lambda batch_size: batch_size),
    "sgd": Optimiser(N_("Stochastic"), plain, rows=lambda batch_size: 1),
    "momentum": Optimiser(N_("Momentum"), momentum),
    "adam": Optimiser(N_("Adam"), adam, adaptive=True),
}
