"""How much work a request is, known before any of it is done."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from explorer.errors import ExplorerError
from explorer.learning.costs import Shape
from explorer.learning.folds import fewest_training_rows
from explorer.learning.models import ModelKind
from explorer.learning.parameters import Params
from explorer.tables.dataset import Dataset
from explorer.text import _

MOST_FITS = 10_000
MOST_SECONDS = 900  # on one core
MOST_HELD_CELLS = 250_000_000  # every fold's matrix is kept while candidates still need it


@dataclass(frozen=True)
class Workload:
    candidates: int
    folds: int
    seconds: float = 0.0  # on one core, and rough
    cells: int = 0

    @property
    def fits(self) -> int:
        return self.candidates * self.folds

    @property
    def refusal(self) -> str:
        """Why this is too much, or nothing."""
        size = {"candidates": self.candidates, "folds": self.folds, "fits": self.fits}
        if self.fits > MOST_FITS:
            return _(
                "{candidates:,} settings × {folds:,} folds is {fits:,} fits, and the limit is {most:,}. "
                "Try fewer values or folds.",
                most=MOST_FITS,
                **size,
            )
        if self.seconds > MOST_SECONDS:
            return _(
                "This would take about {minutes:,.0f} minutes (fits: {fits:,}), and the limit is {most}. "
                "Try fewer or simpler settings, fewer folds or fewer rows.",
                minutes=self.seconds / 60,
                fits=self.fits,
                most=MOST_SECONDS // 60,
            )
        if self.cells > MOST_HELD_CELLS:
            return _(
                "{folds:,} folds of this table need too much memory. Try fewer folds, features or rows.",
                folds=self.folds,
            )
        return ""

    def require_feasible(self) -> None:
        if reason := self.refusal:
            raise ExplorerError(reason)


def workload(kind: ModelKind, shape: Shape, candidates: Sequence[Params], folds: int) -> Workload:
    """Raises if any candidate cannot be fitted at all."""
    longest: dict[Any, float] = {}
    for params in candidates:
        kind.require_possible(shape, params)
        free = (
            ["n_estimators"] if kind.sweep.handles(params) else []
        )  # smaller ensembles come with the largest
        family = family_of(params, free)
        longest[family] = max(longest.get(family, 0), kind.cost(shape, params))
    held = folds if len(candidates) > 1 or kind.sweep.shared else 1
    return Workload(len(candidates), folds, folds * sum(longest.values()), held * shape.rows * shape.width)


def family_of(params: Params, shared: Iterable[str]) -> frozenset[tuple[str, str]]:
    """Equal for candidates that differ only in `shared`. By `repr`, as 1 feature is not 1.0 of them."""
    return frozenset((name, repr(value)) for name, value in params.items() if name not in shared)


def fold_shape(data: Dataset, kind: ModelKind, k: int) -> Shape:
    rows = fewest_training_rows(data, k)
    return Shape.of(data, rows, kind.drops_baseline)


def possible_values(kind: ModelKind, shape: Shape, name: str, values: Iterable[Any]) -> list[Any]:
    return [value for value in values if not kind.obstacle(shape, kind.defaults | {name: value})]
