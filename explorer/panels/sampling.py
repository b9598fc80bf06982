"""Lessons that fit hundreds of trees use a sample of a large table, and say so."""

from explorer.charts.theme import sample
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
    note = _("This uses a sample: {shown:,} of the {rows:,} training rows.", shown=MOST_ROWS, rows=rows)
    return shared(_sample, view.train), [note]


def _sample(data: Dataset) -> Dataset:
    return data.take(sample(len(data), MOST_ROWS))
