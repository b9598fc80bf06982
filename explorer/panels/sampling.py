"""Lessons that fit hundreds of trees use a sample of a large table, and say so."""

import numpy as np

from explorer.charts.theme import sample
from explorer.learning.folds import MOST_FOLDS
from explorer.panels.sharing import shared
from explorer.panels.view import View
from explorer.tables.dataset import Dataset
from explorer.text import _

MOST_ROWS = 3_000


def sampled(view: View) -> tuple[Dataset, list[str]]:
    """The training rows to use, and a note if they are not all."""
    rows = len(view.train)
    if rows <= MOST_ROWS:
        return view.train, []
    kept = shared(_sample, view.train)
    note = _("This uses a sample: {shown:,} of the {rows:,} training rows.", shown=len(kept), rows=rows)
    return kept, [note]


def _sample(data: Dataset) -> Dataset:
    """A rare class keeps enough rows to be in every fold."""
    rare = [np.flatnonzero(data.y == code)[:MOST_FOLDS] for code in range(len(data.classes))]
    return data.take(np.unique(np.concatenate([sample(len(data), MOST_ROWS), *rare])))
