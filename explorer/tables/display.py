"""How results show themselves at a prompt and in a notebook."""

from html import escape

import pandas as pd


class Displayed:
    """A line of summary over a table."""

    def _display(self) -> tuple[str, pd.DataFrame]:
        raise NotImplementedError

    def __repr__(self) -> str:
        summary, table = self._display()
        return f"{summary}\n{table!r}"

    def _repr_html_(self) -> str:
        summary, table = self._display()
        return f"<p>{escape(summary)}</p>{table.to_html(max_rows=24, max_cols=20, notebook=True)}"
