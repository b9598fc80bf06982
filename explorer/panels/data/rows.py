"""What the steps of preparation share: the same few rows and features, followed from one to the next."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.charts.data import cell_text
from explorer.charts.sheet import Sheet
from explorer.charts.theme import shorten
from explorer.panels.controls import Control, choice, slider
from explorer.panels.sharing import shared
from explorer.panels.view import View
from explorer.settings.data import COLUMN
from explorer.settings.general import SEED, TEST_SIZE
from explorer.tables.dataset import Dataset
from explorer.tables.preparation import Preparation, prepare
from explorer.text import _

ROWS_SHOWN = 5


@dataclass(frozen=True)
class Window:
    """A few neighbouring columns, around the one in focus."""

    places: list[int]
    total: int

    @classmethod
    def around(cls, focus: int, total: int, most: int) -> Window:
        first = max(0, min(focus, total - most))
        return cls(list(range(first, min(total, first + most))), total)

    @property
    def note(self) -> str:
        cut = len(self.places) < self.total
        return _("{shown} of {total:,} columns", shown=len(self.places), total=self.total) if cut else ""


def preparation(train: Dataset, scaling: str) -> Preparation:
    return shared(_steps, train, scaling)


def _steps(train: Dataset, scaling: str) -> Preparation:
    return prepare(train, scaling)[0]


def first_rows(part: Dataset, count: int = ROWS_SHOWN) -> Dataset:
    return part.take(np.argsort(part.index)[:count])


def rows_sheet(title: str, frame: pd.DataFrame, note: str = "") -> Sheet:
    rows = [[str(label + 1), *map(cell_text, cells)] for label, *cells in frame.itertuples(name=None)]
    return Sheet(title, [_("Row"), *(shorten(name, 18) for name in frame.columns)], rows, note)


def feature_in_focus(view: View, *kinds: str) -> int:
    """By default the first feature of the first of these kinds that the table has."""
    columns = view.data.columns
    usual = next((column for kind in kinds for column in columns if column.kind == kind), columns[0])
    return view.data.features.index(view.pick(COLUMN, view.data.features, usual.name))


def feature_choice(view: View, focus: int) -> Control:
    names = view.data.features
    return choice(COLUMN, names[focus], {name: name for name in names})


def split_controls(view: View) -> list[Control]:
    return [
        slider(TEST_SIZE, view[TEST_SIZE], [share / 20 for share in range(1, 19)], typed=True),
        slider(SEED, view[SEED], range(100), typed=True),
    ]
