"""What descent minimises: a linear model's cost on prepared rows.

Parameters θ are a flat vector: the weights, then the bias. With more than two classes each of those is
one number per class.
"""

from dataclasses import dataclass
from functools import cached_property
from math import comb
from threading import Lock
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.optimize import minimize
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from explorer.errors import ExplorerError, require_choice, require_real, require_whole
from explorer.learning.descent.bowl import FLAT, Bowl
from explorer.learning.descent.losses import LOGISTIC, SOFTMAX, SQUARED, Loss
from explorer.learning.folds import require_dataset
from explorer.tables.columns import Floats
from explorer.tables.dataset import Dataset
from explorer.tables.preparation import SCALINGS, Preparation, prepare
from explorer.text import _

MOST_DEGREE, MOST_TERMS, MOST_TERM_CELLS = 12, 600, 20_000_000
CHUNK = 15_000  # scores held at once: for more, malloc fetches fresh pages each time, at thrice the cost


@dataclass(frozen=True, eq=False)
class Problem:
    preparation: Preparation
    expansion: Any  # to standardised polynomial terms, or None
    design: Floats  # the prepared rows, and a column of ones
    y: NDArray[Any]
    target: str
    classes: tuple[Any, ...]
    alpha: float

    @cached_property
    def loss(self) -> Loss:
        return SQUARED if not self.classes else LOGISTIC if len(self.classes) == 2 else SOFTMAX

    @cached_property
    def outputs(self) -> int:
        return len(self.classes) if len(self.classes) > 2 else 1

    @property
    def size(self) -> int:
        return self.design.shape[1] * self.outputs

    @cached_property
    def terms(self) -> list[str]:
        names = self.preparation.names
        if self.expansion is None:
            return names
        return [
            "·".join(
                f"{names[at]}^{power}" if power > 1 else names[at] for at, power in enumerate(row) if power
            )
            for row in self.expansion[0].powers_
        ]

    def name(self, parameter: int) -> str:
        term, output = divmod(int(parameter), self.outputs)
        name = self.terms[term] if term < len(self.terms) else _("Bias")
        return f"{name} → {self.classes[output]}" if self.outputs > 1 else name

    @cached_property
    def penalty(self) -> Floats:
        return np.repeat([self.alpha / len(self.y)] * len(self.terms) + [0.0], self.outputs)

    @cached_property
    def targets(self) -> Floats:
        return self._as_outputs(self.y)

    @cached_property
    def bowl(self) -> Bowl:
        """For classes it is not the cost, but it has the same steep and flat directions."""
        penalty = self.penalty[:: self.outputs] * 2 / self.loss.curvature
        return Bowl.of(self.design, self.y, penalty)

    @property
    def stable_rate(self) -> float:
        """Exact for squared error; a safe bound for log loss."""
        return float(2 / self.loss.curvature / self.bowl.axes[1][0] ** 2)

    def rows(self, rows: pd.DataFrame | Dataset) -> Floats:
        """Other rows, prepared like `design`."""
        return _design(self.preparation.matrix(rows), self.expansion)

    def scores(self, thetas: Floats, design: Floats) -> Floats:
        """(..., rows, outputs), for one θ or a row of them each."""
        if self.outputs == 1:
            return (thetas @ design.T)[..., None]
        # Stored class by class, which makes softmax several times quicker.
        weights = thetas.reshape(-1, design.shape[1], self.outputs).mT.reshape(-1, design.shape[1])
        return (weights @ design.T).reshape(*thetas.shape[:-1], self.outputs, len(design)).mT

    def predict(self, thetas: Floats, design: Floats) -> NDArray[Any]:
        """Numbers, or places in `classes`."""
        scores = self.scores(thetas, design)
        if self.outputs > 1:
            return scores.argmax(axis=-1)
        return (scores[..., 0] > 0).astype(int) if self.classes else scores[..., 0]

    def errors(self, thetas: Floats, design: Floats, y: NDArray[Any]) -> Floats:
        """The mean loss of each θ on these rows, without the penalty."""
        targets, most = self._as_outputs(y), max(1, CHUNK // (len(y) * self.outputs))
        with np.errstate(all="ignore"):
            chunks = (self.scores(thetas[at : at + most], design) for at in range(0, len(thetas), most))
            return np.concatenate([self.loss.of_rows(scores, targets).mean(axis=-1) for scores in chunks])

    def costs(self, thetas: Floats) -> Floats:
        with np.errstate(all="ignore"):
            if not self.classes:
                return self.bowl.costs(thetas)
            return self.errors(thetas, self.design, self.y) + thetas**2 @ self.penalty

    def gradient(self, theta: Floats, rows: Any = slice(None)) -> Floats:
        design = self.design[rows]
        slopes = self.loss.slope(self.scores(theta, design), self.targets[rows])
        gradient = (design.T @ slopes).ravel() / len(design)
        return gradient + 2 * self.penalty * theta if self.alpha else gradient

    @cached_property
    def optimum(self) -> Floats | None:
        """None where a plane separates the classes: the weights could then grow for ever."""
        if not self.classes:
            return self.bowl.least_weights()
        rough = self._minimised(np.zeros(self.size), 1e-5)
        if self._separates(rough):
            return None
        exact = self._minimised(rough, 1e-11)
        scores = self.scores(np.array([rough, exact]), self.design)
        settled = self.alpha or np.abs(scores[1] - scores[0]).max() <= 0.02 * np.abs(scores[0]).max() + 1e-3
        return exact if settled and not self._separates(exact) else None

    @cached_property
    def lowest_cost(self) -> float | None:
        return None if self.optimum is None else float(self.costs(self.optimum[None])[0])

    @cached_property
    def anchor(self) -> Floats:
        """The optimum, or where there is none a good point on the way, for pictures to centre on."""
        return self._minimised(np.zeros(self.size), 1e-2) if self.optimum is None else self.optimum

    def _separates(self, theta: Floats) -> bool:
        return not self.alpha and bool((self.predict(theta, self.design) == self.y).all())

    def _minimised(self, start: Floats, tolerance: float) -> Floats:
        """By L-BFGS, in coordinates that make the ravine round."""
        _u, root, directions = self.bowl.axes
        kept = root > FLAT * root[0]
        basis = directions[kept].T / root[kept]

        def theta(move: Floats) -> Floats:
            return start + (basis @ move.reshape(-1, self.outputs)).ravel()

        def cost_and_slope(move: Floats) -> tuple[float, Floats]:
            at = theta(move)
            return self.costs(at[None])[0], (basis.T @ self.gradient(at).reshape(-1, self.outputs)).ravel()

        limits = {"gtol": tolerance, "ftol": 0, "maxiter": 300}
        still = np.zeros(kept.sum() * self.outputs)
        return theta(minimize(cost_and_slope, still, jac=True, method="L-BFGS-B", options=limits).x)

    def _as_outputs(self, y: NDArray[Any]) -> Floats:
        return (
            np.equal.outer(np.arange(self.outputs), y).astype(float).T
            if self.outputs > 1
            else y[:, None].astype(float)
        )


def build_problem(train: Dataset, scaling: str = "standard", alpha: float = 0.0, degree: int = 1) -> Problem:
    preparation, matrix = prepare(train, scaling)
    matrix[:, (np.ptp(matrix, axis=0) == 0) & (np.abs(matrix[0]) < 1e-9)] = 0  # a scaled constant's rounding
    expansion = None
    if degree > 1:
        if degree > (most := largest_degree(*matrix.shape)):
            raise ExplorerError(
                _(
                    "Degree {degree} makes too many terms for this table. The most is {most}.",
                    degree=degree,
                    most=most,
                )
            )
        expansion = make_pipeline(PolynomialFeatures(degree, include_bias=False), StandardScaler()).fit(
            matrix
        )
    return Problem(
        preparation, expansion, _design(matrix, expansion), train.y, train.target, train.classes, alpha
    )


_recent: WeakKeyDictionary[Dataset, tuple[tuple[Any, ...], Problem]] = WeakKeyDictionary()
_lock = Lock()


def problem_for(train: Dataset, scaling: str = "standard", alpha: float = 0.0, degree: int = 1) -> Problem:
    """A Dataset remembers its last problem, so trying another rate never goes through the rows again."""
    require_dataset(train)
    require_choice(_("Scaling"), scaling, SCALINGS)
    require_whole("degree", degree, 1, MOST_DEGREE)
    require_real("alpha", alpha, 0, 1e12)
    asked = scaling, float(alpha), int(degree)
    with _lock:
        known, problem = _recent.get(train, ((), None))
    if problem is None or known != asked:
        problem = build_problem(train, *asked)
        with _lock:
            _recent[train] = asked, problem
    return problem


def largest_degree(rows: int, width: int) -> int:
    most = min(MOST_TERMS, MOST_TERM_CELLS // rows)
    return max(
        (degree for degree in range(2, MOST_DEGREE + 1) if comb(width + degree, degree) <= most), default=1
    )


def _design(matrix: Floats, expansion: Any) -> Floats:
    if expansion is not None:
        matrix = (
            expansion.transform(matrix) if len(matrix) else np.empty((0, expansion[0].n_output_features_))
        )
    return np.column_stack([matrix, np.ones(len(matrix))])
