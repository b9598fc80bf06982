"""A synthetic admissions table with two very different scales, and one score that may be mistyped."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from explorer.tables.columns import Floats
from explorer.tables.dataset import Dataset
from explorer.tables.preparation import Preparation, prepare

EXAMS, FULL_MARKS = ("TOEIC", "TOEFL"), (990, 120)
NEWCOMER = np.array([[780.0, 94.0]])
NEIGHBOURS = 5
OUTLIER_ROW = -1


def applicants(outlier: float = FULL_MARKS[1]) -> Dataset:
    """Admission takes a fair score in both exams. `outlier` is the last TOEFL, always the highest."""
    random = np.random.default_rng(95)  # a draw that shows the lesson clearly
    toeic, toefl = 5 * random.integers(80, 199, 59), random.integers(40, 116, 59)
    frame = pd.DataFrame({EXAMS[0]: [*toeic, 900], EXAMS[1]: [*toefl, outlier]})
    return Dataset.from_frame(frame.assign(admitted=(frame >= [550, 80]).all(axis=1)), "admitted")


@dataclass(frozen=True, eq=False)
class Admissions:
    """Nearest neighbours and a tree, both fitted to the same scaled scores."""

    data: Dataset
    preparation: Preparation
    scaled: Floats
    knn: KNeighborsClassifier
    tree: DecisionTreeClassifier
    nearest: NDArray[np.intp]  # the newcomer's neighbours
    radius: float  # to the farthest of them, in scaled units
    tree_admits: bool

    @property
    def votes(self) -> int:
        """How many of the neighbours were admitted."""
        return int(self.data.y[self.nearest].sum())

    @property
    def neighbours_admit(self) -> bool:
        return self.votes > NEIGHBOURS / 2

    @property
    def toefl_share(self) -> float:
        """Of the squared distances between the ordinary applicants."""
        variances = self.scaled[:OUTLIER_ROW].var(axis=0)
        return float(variances[1] / variances.sum())

    def neighbours_decide(self, scores: Floats) -> NDArray[np.bool_]:
        return self.knn.predict(self.preparation.scale(scores)) == 1

    def tree_decides(self, scores: Floats) -> NDArray[np.bool_]:
        return self.tree.predict(self.preparation.scale(scores)) == 1


def admissions(data: Dataset, scaling: str) -> Admissions:
    preparation, scaled = prepare(data, scaling)
    knn = KNeighborsClassifier(NEIGHBOURS).fit(scaled, data.y)
    tree = DecisionTreeClassifier(random_state=0).fit(scaled, data.y)
    newcomer = preparation.scale(NEWCOMER)
    (distances,), (nearest,) = knn.kneighbors(newcomer)
    return Admissions(
        data, preparation, scaled, knn, tree, nearest, distances[-1], tree.predict(newcomer)[0] == 1
    )
