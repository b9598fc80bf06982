"""Heat maps made of marks, so that they follow a drag or fill in without a redraw."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from explorer.charts.marks import boxes
from explorer.charts.theme import MUTED, VALIDATION, Spec, axis, shorten, tint
from explorer.tables.columns import Floats

SHADES = 16
MOST_LABELLED = 12  # cells along a side


def shaded_cells(strength: Floats) -> list[Spec]:
    """A mark for each shade. `strength` runs from 0 to 1, and is NaN for an empty cell."""
    shade = np.nan_to_num(np.ceil(np.clip(strength, 0, 1) * (SHADES - 1)), nan=-1)
    traces = []
    for level in np.unique(shade).astype(int).tolist():
        y, x = np.nonzero(shade == level)
        colour = tint(VALIDATION, round(0.07 + 0.038 * level, 3)) if level >= 0 else tint(MUTED, 0.14)
        traces.append(boxes(x - 0.48, x + 0.48, y - 0.48, y + 0.48, colour, role=f"shade {level}"))
    return traces


def cell_axis(title: str, names: Sequence[Any], downward: bool = False) -> Spec:
    ticks = {at: shorten(name) for at, name in list(enumerate(names))[:: -(-len(names) // MOST_LABELLED)]}
    return axis(
        title, (-0.5, len(names) - 0.5)[:: -1 if downward else 1], ticks=ticks, showgrid=False, showline=False
    )
