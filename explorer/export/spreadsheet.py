"""Tables as CSV that spreadsheets open correctly."""

from typing import Any

import pandas as pd
from pandas.api import types


def to_csv(frame: pd.DataFrame) -> bytes:
    """Excel needs the byte-order mark to read UTF-8."""
    safe = frame.copy()
    for place, kind in enumerate(frame.dtypes):
        if not types.is_numeric_dtype(kind):
            safe.isetitem(place, frame.iloc[:, place].map(_as_text))
    return safe.rename(columns=_as_text).to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")


def _as_text(cell: Any) -> Any:
    """A leading apostrophe stops a spreadsheet from running text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell
