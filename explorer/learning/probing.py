"""Made-up rows that show a model's shape: one or two features vary, and the rest stay typical."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from explorer.errors import ExplorerError, require_choice, require_whole
from explorer.learning.fitting import Model, fit
from explorer.learning.folds import has_one_class
from explorer.learning.importance import own_importance
from explorer.tables.columns import Column, Floats, commonest
from explorer.tables.dataset import Dataset
from explorer.text import _

SAMPLED_ROWS = 2_000


@dataclass(frozen=True, eq=False)
class Probe:
    features: tuple[str, ...]
    axes: tuple[NDArray[Any], ...]  # each feature's values, in the user's units or words
    held: dict[str, Any]  # the other features' values
    rows: Dataset  # every combination, the first feature changing fastest; their targets mean nothing

    @property
    def shape(self) -> tuple[int, ...]:
        """(x,) or (y, x): as a heat map wants it."""
        return tuple(len(axis) for axis in reversed(self.axes))

    def predict(self, model: Model) -> NDArray[Any]:
        """Numbers, or places in `classes`, in `shape`."""
        return model.predict_matrix(model.preparation.matrix(self.rows)).reshape(self.shape)


def probe(data: Dataset, features: Sequence[str], points: int | None = None) -> Probe:
    """Along one feature (200 points) or over two (60 each). Others are at their median or commonest value."""
    names = (features,) if isinstance(features, str) else tuple(features)
    for name in names:
        require_choice(_("A feature"), name, data.features)
    if not 1 <= len(set(names)) == len(names) <= 2:
        raise ExplorerError(_("Choose one feature, or two different ones."))
    points = (200 if len(names) == 1 else 60) if points is None else points
    require_whole("points", points, 2, 2_000 if len(names) == 1 else 200)
    places = [data.features.index(name) for name in names]
    spans = [_span(data.columns[at], data.values[:, at], points) for at in places]
    typical = np.array(
        [_typical(column, codes) for column, codes in zip(data.columns, data.values.T, strict=True)]
    )
    varied = np.column_stack([codes.ravel() for codes in np.meshgrid(*spans)])
    values = np.tile(typical, (len(varied), 1))
    values[:, places] = varied
    return Probe(
        names,
        tuple(np.asarray(data.columns[at].cells(span)) for at, span in zip(places, spans, strict=True)),
        {
            column.name: column.cells(typical[[at]]).tolist()[0]
            for at, column in enumerate(data.columns)
            if at not in places
        },
        replace(data, values=values, y=np.zeros(len(values), data.y.dtype), index=pd.RangeIndex(len(values))),
    )


def telling_features(data: Dataset, count: int = 1) -> list[str]:
    """The features that a small tree relies on most. Numbers come first, as they draw best."""
    sample = data.take(np.random.default_rng(0).permutation(len(data))[:SAMPLED_ROWS])
    shares = np.zeros(len(data.columns))
    if not has_one_class(sample, slice(None)):
        shares = own_importance(fit(sample, "tree", max_depth=4))["impurity"]

    def merit(at: int) -> tuple[bool, bool, float]:
        distinct = pd.Series(sample.values[:, at]).nunique()
        return distinct > 2 and data.columns[at].kind == "number", distinct > 1, shares[at]

    return [data.features[at] for at in sorted(range(len(shares)), key=merit, reverse=True)[:count]]


def _span(column: Column, codes: Floats, points: int) -> Floats:
    present = codes[~np.isnan(codes)]
    if not len(present):
        raise ExplorerError(_("“{column}” is empty in these rows.", column=column.name))
    return (
        np.unique(present)[:points]
        if column.categories
        else np.unique(np.linspace(present.min(), present.max(), points))  # one point, if it never varies
    )


def _typical(column: Column, codes: Floats) -> float:
    return commonest(codes) if column.categories or np.isnan(codes).all() else float(np.nanmedian(codes))
