"""Squared error is a bowl, and batch descent in a bowl has a closed form.

Along each of the bowl's axes, with curvature λ, a step multiplies the distance to the bottom by
1 − 2·rate·λ. So step 100,000 costs no more to compute than step 1, and the largest stable rate is 1/λmax.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from explorer.tables.columns import Floats

FLAT = 1e-12  # relative to the steepest direction, with every column at unit length


@dataclass(frozen=True, eq=False)
class Bowl:
    """cost(θ) = ‖Aθ − b‖², where A has no more rows than the table has columns."""

    a: Floats
    b: Floats

    @classmethod
    def of(cls, design: Floats, y: Floats, penalty: Floats) -> Bowl:
        # QR, because forming ZᵀZ would lose half the digits of an unscaled table.
        rows = np.column_stack([design, y]) / np.sqrt(len(y))
        if penalty.any():
            rows = np.vstack([rows, np.column_stack([np.diag(np.sqrt(penalty)), np.zeros(len(penalty))])])
        small = np.asarray(np.linalg.qr(rows, mode="r"))
        return cls(small[:, :-1], small[:, -1])

    @cached_property
    def axes(self) -> tuple[Floats, Floats, Floats]:
        """U, √λ and the directions as rows, steepest first."""
        return np.linalg.svd(self.a, full_matrices=False)

    def costs(self, thetas: Floats) -> Floats:
        return ((thetas @ self.a.T - self.b) ** 2).sum(axis=-1)

    def path(self, start: Floats, rate: float, steps: ArrayLike) -> Floats:
        """The parameters after each of these numbers of steps."""
        u, root, directions = self.axes
        shrink, taken = 2 * rate * root**2, np.asarray(steps, dtype=float)[:, None]
        with np.errstate(all="ignore"):
            # The share of the way gone, 1 − (1 − shrink)ᵗ, written so that a tiny shrink keeps its digits.
            gone = -np.expm1(taken * np.log1p(-shrink))
            overshoots = shrink >= 1
            gone[:, overshoots] = 1 - (1 - shrink[overshoots]) ** taken
            distance = np.where(root > 0, (self.b - self.a @ start) @ u / root, 0)
            return start + (gone * distance) @ directions

    @cached_property
    def bottom(self) -> tuple[Floats, Floats]:
        """One lowest point, and as columns the directions in which the floor is level."""
        lengths = np.linalg.norm(self.a, axis=0)
        lengths[lengths == 0] = 1
        u, root, directions = np.linalg.svd(self.a / lengths)
        rank = int((root > FLAT * root[0]).sum())
        lowest = (self.b @ u[:, :rank] / root[:rank]) @ directions[:rank] / lengths
        return lowest, np.linalg.qr((directions[rank:] / lengths).T)[0]

    def bottom_from(self, start: Floats) -> Floats:
        """Where descent ends: it never moves along a level direction."""
        lowest, level = self.bottom
        return lowest + level @ (level.T @ (start - lowest))

    def least_weights(self) -> Floats:
        """Of the lowest points, the one with the smallest weights: scikit-learn's choice."""
        lowest, level = self.bottom
        return lowest - level @ np.linalg.lstsq(level[:-1], lowest[:-1])[0]
