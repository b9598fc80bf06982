"""The models. Everything that differs between them is in their entry here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from sklearn.ensemble import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.linear_model import Lasso, LinearRegression, LogisticRegression, Ridge
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from explorer.errors import ExplorerError, require_choice
from explorer.learning import costs
from explorer.learning import parameters as p
from explorer.learning.costs import Shape
from explorer.learning.parameters import Axis, Parameter, Params
from explorer.learning.sweeps import BoostingSweep, DepthSweep, ForestSweep, Sweep
from explorer.tables.preparation import SCALINGS
from explorer.text import N_, _

MAX_ITER = 10_000  # scikit-learn's own limits often stop its solvers early
MOST_TERMS, MOST_TERM_CELLS = 3_000, 50_000_000
# Fits of smaller matrices mostly hold the interpreter, so threads only slow them.
PARALLEL_CELLS, PARALLEL_LINEAR_CELLS = 2_000, 300_000


@dataclass(frozen=True)
class ModelKind:
    title: str
    regressor: Callable[..., Any]  # from scikit-learn's parameters to an estimator
    classifier: Callable[..., Any]
    axis: Axis
    grid: Mapping[str, tuple[Any, ...]]
    tunable: tuple[Parameter, ...]
    cost: Callable[[Shape, Params], float]
    sweep: type[Sweep] = Sweep  # how candidates share work
    predicting: float = 0.02  # the cost of predicting the rows, as a share of `cost`
    parallel_cells: int = PARALLEL_CELLS
    scales: bool = True
    drops_baseline: bool = False
    seeded: bool = True
    defaults: Params = field(default_factory=dict)
    obstacle: Callable[[Shape, Params], str | None] = lambda shape, params: None  # why it cannot be fitted

    @property
    def parameters(self) -> dict[str, Parameter]:
        return {parameter.name: parameter for parameter in self.tunable}

    def checked(self, params: Mapping[str, Any]) -> Params:
        known = self.parameters
        for name in params:
            require_choice(_("A parameter of “{model}”", model=_(self.title)), name, known)
        return self.defaults | {name: known[name].checked(value) for name, value in params.items()}

    def require_possible(self, shape: Shape, params: Params) -> None:
        if reason := self.obstacle(shape, params):
            raise ExplorerError(reason)

    def scaling(self, wanted: str) -> str:
        require_choice(_("Scaling"), wanted, SCALINGS)
        return wanted if self.scales else "none"

    def estimator(self, task: str, seed: int, params: Params) -> Any:
        """The unfitted scikit-learn estimator that follows encoding and scaling."""
        make = self.classifier if task == "classification" else self.regressor
        return make(**self.defaults | params | ({"random_state": seed} if self.seeded else {}))


def _logistic(**params: Any) -> LogisticRegression:
    return LogisticRegression(max_iter=MAX_ITER, **params)


def _expanded(linear: Callable[..., Any], always: bool) -> Callable[..., Any]:
    def make(degree: int = 1, **params: Any) -> Any:
        plain = linear(**params)
        return make_pipeline(PolynomialFeatures(degree), plain) if always or degree > 1 else plain

    return make


def _too_many_terms(shape: Shape, params: Params) -> str | None:
    degree, most = params.get("degree", 1), min(MOST_TERMS, MOST_TERM_CELLS // shape.rows)
    if degree == 1 or shape.terms(degree) <= most:
        return None
    return _(
        "Degree {degree} makes {terms:,} terms from {width:,} columns, and the limit for this table is "
        "{most:,}. Lower the degree or use fewer features.",
        degree=degree,
        terms=shape.terms(degree),
        width=shape.width,
        most=most,
    )


def _too_few_rows(shape: Shape, params: Params) -> str | None:
    if params["n_neighbors"] <= shape.rows:
        return None
    return _(
        "There are only {rows:,} training rows, too few for {count:,} neighbours.",
        rows=shape.rows,
        count=params["n_neighbors"],
    )


def _polynomial(title: str, degree: int, grid: Mapping[str, tuple[Any, ...]]) -> ModelKind:
    return ModelKind(
        title,
        _expanded(LinearRegression, always=degree > 1),
        _expanded(lambda **params: _logistic(alpha=0, **params), always=degree > 1),
        Axis("degree", p.DEGREE.label, tuple(range(1, 11)), degree),
        grid,
        (p.DEGREE, p.INTERCEPT),
        costs.linear,
        parallel_cells=PARALLEL_LINEAR_CELLS,
        drops_baseline=True,
        seeded=False,
        defaults={"degree": degree},
        obstacle=_too_many_terms,
    )


_TREE = (p.DEPTH, p.LEAF, p.SPLIT, p.FEATURES, p.LEAVES, p.PRUNING)
_SIZES = Axis("n_estimators", p.TREES.label, (1, 2, 3, 5, 10, 20, 30, 50, 100, 200), 50)

MODELS = {
    # A line has nothing to tune. It is degree 1, so its curve shows what bending would gain.
    "linear": _polynomial(N_("Linear model"), 1, {}),
    "polynomial": _polynomial(N_("Polynomial"), 2, {"degree": (1, 2, 3)}),
    "ridge": ModelKind(
        N_("Ridge"),
        Ridge,
        _logistic,
        Axis("alpha", p.ALPHA.label, (1e4, 3e3, 1e3, 300.0, 100.0, 30.0, 10.0, 3.0, 1.0, 0.1, 0.01), 1.0),
        {"alpha": (100.0, 10.0, 1.0, 0.1, 0.01)},
        (p.ALPHA, p.INTERCEPT),
        costs.linear,
        parallel_cells=PARALLEL_LINEAR_CELLS,
    ),
    "lasso": ModelKind(
        N_("Lasso"),
        lambda **params: Lasso(max_iter=MAX_ITER, **params),
        # The default solver needs memory for (columns × classes)², too much on a wide table.
        lambda **params: _logistic(l1_ratio=1, solver="saga", **params),
        Axis("alpha", p.ALPHA.label, (100.0, 30.0, 10.0, 3.0, 1.0, 0.3, 0.1, 0.03, 0.01), 1.0),
        {"alpha": (10.0, 1.0, 0.1, 0.01)},
        (p.ALPHA, p.INTERCEPT),
        costs.lasso,
    ),
    "tree": ModelKind(
        N_("Decision tree"),
        DecisionTreeRegressor,
        DecisionTreeClassifier,
        Axis("max_depth", p.DEPTH.label, tuple(range(1, 21)), 3),
        {"max_depth": (1, 2, 3, 4, 6, 8), "min_samples_leaf": (20, 10, 5, 1)},
        _TREE,
        costs.tree,
        DepthSweep,
        scales=False,
    ),
    "forest": ModelKind(
        N_("Random forest"),
        RandomForestRegressor,
        RandomForestClassifier,
        _SIZES,
        {"max_depth": (2, 4, 6, 10), "n_estimators": (10, 25, 50, 100)},
        (p.TREES, *_TREE),
        costs.forest,
        ForestSweep,
        scales=False,
    ),
    "boosting": ModelKind(
        N_("Gradient boosting"),
        GradientBoostingRegressor,
        GradientBoostingClassifier,
        _SIZES,
        {"learning_rate": (0.03, 0.1, 0.3), "n_estimators": (10, 25, 50, 100, 200)},
        (p.TREES, p.RATE, *_TREE, p.SUBSAMPLE),
        costs.boosting,
        BoostingSweep,
        scales=False,
    ),
    "knn": ModelKind(
        N_("Nearest neighbours"),
        KNeighborsRegressor,
        KNeighborsClassifier,
        Axis("n_neighbors", p.NEIGHBOURS.label, (100, 70, 50, 30, 20, 15, 10, 7, 5, 3, 2, 1), 5),
        {"n_neighbors": (25, 15, 9, 5, 3, 1), "weights": ("uniform", "distance")},
        (p.NEIGHBOURS, p.WEIGHTS, p.POWER),
        costs.neighbours,
        predicting=1.0,
        seeded=False,
        defaults={"n_neighbors": 5},
        obstacle=_too_few_rows,
    ),
}


def model_kind(name: str) -> ModelKind:
    require_choice(_("The model"), name, MODELS)
    return MODELS[name]
