"""Tables as CSV that spreadsheets open correctly."""

from typing import Any

import pandas as pd
from pandas.api import types


def to_csv(frame: pd.DataFrame) -> bytes:
    """Excel needs the byte-order mark to read UTF-8."""
    texts = {name: frame[name].map(_as_text) for name in frame if not types.is_numeric_dtype(frame[name])}
    safe = frame.copy()
    for name, cells in texts.items():
        safe[name] = cells
    return safe.rename(columns=_as_text).to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")


def _as_text(cell: Any) -> Any:
    """A leading apostrophe stops a spreadsheet from running text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell
