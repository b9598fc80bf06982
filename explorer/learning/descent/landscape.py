"""The cost over a plane through the optimum: what the contours show."""

from dataclasses import dataclass, field

import numpy as np

from explorer.learning.descent.bowl import FLAT
from explorer.learning.descent.problem import Problem
from explorer.tables.columns import Floats

SAMPLED_ROWS = 600  # log loss has no closed form, so its landscape is drawn from a sample
RINGS = np.array([0.12, 0.25, 0.42, 0.62, 0.82, 1.0, 1.25, 1.6, 2.1])  # 1 passes through the usual start


@dataclass(frozen=True, eq=False)
class Landscape:
    problem: Problem
    pair: tuple[int, int] | None  # two parameters, or None for the flattest and steepest directions
    axes: Floats  # (2, parameters), orthonormal
    rings: Floats = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "rings", contours(self))

    @property
    def centre(self) -> Floats:
        return self.project(self.problem.anchor)

    @property
    def sampled(self) -> bool:
        return bool(self.problem.classes) and len(self.problem.y) > SAMPLED_ROWS

    def project(self, thetas: Floats) -> Floats:
        return thetas @ self.axes.T

    def lift(self, points: Floats) -> Floats:
        """From the plane to all the parameters, with the rest at the optimum."""
        return self.problem.anchor + (points - self.centre) @ self.axes

    def reach(self, start: Floats) -> Floats:
        """Half the width and height of a window, round the optimum, that holds this start and zero."""
        distances = np.abs([self.project(start) - self.centre, self.centre]).max(axis=0)
        return 1.15 * np.maximum(distances, distances.max() / 4 or 1)

    def costs(self, points: Floats) -> Floats:
        """At points of shape (..., 2)."""
        problem, thetas = self.problem, self.lift(points.reshape(-1, 2))
        if not self.sampled:
            return problem.costs(thetas).reshape(points.shape[:-1])
        rows = np.linspace(0, len(problem.y) - 1, SAMPLED_ROWS).astype(int)
        costs = problem.errors(thetas, problem.design[rows], problem.y[rows]) + thetas**2 @ problem.penalty
        return costs.reshape(points.shape[:-1])


def landscape(problem: Problem, pair: tuple[int, int] | None) -> Landscape:
    if pair:
        return Landscape(problem, pair, np.equal.outer(pair, np.arange(problem.size)).astype(float))
    _u, root, directions = problem.bowl.axes
    if len(directions) == 1:  # one row slopes in one direction, and any other is flat
        directions = np.linalg.svd(problem.bowl.a)[2]
    flattest = max(1, int((root > FLAT * root[0]).sum()) - 1)
    contrast = (
        np.ones(1) if problem.outputs == 1 else np.r_[1, -1, np.zeros(problem.outputs - 2)] / np.sqrt(2)
    )
    axes = np.array([np.kron(directions[at], contrast) for at in (flattest, 0)])
    return Landscape(problem, None, axes * np.where(axes @ problem.anchor < 0, -1, 1)[:, None])


def by_influence(problem: Problem) -> list[int]:
    """The weights, from the one that moves the prediction most."""
    spread = np.repeat(problem.design[:2000, :-1].std(axis=0), problem.outputs)
    return np.argsort(-np.abs(problem.anchor[: len(spread)]) * spread, kind="stable").tolist()


def usual_pair(problem: Problem) -> tuple[int, int]:
    """A bias across, and the weight that matters most up."""
    weight = by_influence(problem)[0]
    return problem.size - problem.outputs + weight % problem.outputs, weight


def contours(land: Landscape) -> Floats:
    """Closed rings of equal cost, innermost first: (rings, points, 2).

    The cost is convex, so a ray from the optimum crosses each level once. Unlike a grid, rays keep a thin
    ravine smooth.
    """
    problem, centre = land.problem, land.centre
    reach = land.reach(np.zeros(problem.size))
    stretch = problem.bowl.a @ land.axes.T.reshape(-1, problem.outputs * 2)
    units = np.linalg.norm(stretch.reshape(-1, 2), axis=0)
    units[units == 0] = 1
    _u, root, turn = np.linalg.svd(stretch.reshape(-1, 2) / units, full_matrices=False)
    angles = np.linspace(0, 2 * np.pi, 73)
    # Spread the rays evenly round the ravine's own ellipse. Turning there and back cancels the arbitrary
    # turn that a circle's axes have, which differs between processors.
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    rays = circle @ turn.T / np.maximum(root, 1e-6 * root[0] or 1) @ turn / units
    corner = -centre if np.abs(centre).max() > 1e-3 * reach.max() else reach
    radii = np.r_[0, np.geomspace(0.02, 30, 16)] * (np.linalg.norm(turn @ (corner * units) * root) or 1)
    lowest = land.costs(centre)
    heights = np.sqrt(np.maximum(land.costs(centre + radii[:, None, None] * rays) - lowest, 0))
    levels = RINGS * np.sqrt(max(land.costs(centre + corner) - lowest, heights[4].max() ** 2))
    crossings = np.array([np.interp(levels, np.maximum.accumulate(along), radii) for along in heights.T])
    return centre + crossings.T[:, :, None] * rays


@dataclass(frozen=True, eq=False)
class Surface:
    """The cost on a square grid round the optimum."""

    land: Landscape
    half: float  # of a side
    places: Floats  # (up, across, 2)
    costs: Floats


def surface(land: Landscape, start: list[float]) -> Surface:
    half = float(land.reach(np.array(start)).max())
    side = np.linspace(-half, half, 29)
    places = land.centre + np.stack(np.meshgrid(side, side), axis=-1)
    return Surface(land, half, places, land.costs(places))
