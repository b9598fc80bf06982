"""A file's cells as text, before anything is known about what they mean."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from explorer.tables.reading.limits import MARGIN_ROWS, MAX_ROWS, require_shape

Rows = NDArray[np.intp]  # positions in a grid, counted from 0


@dataclass(frozen=True)
class Grid:
    columns: list[pa.StringArray]  # short rows are padded with ""
    lengths: Rows  # how many cells each row had before padding
    stored_numbers: frozenset[int] = frozenset()  # columns in which we, not the author, spelt the numbers

    @classmethod
    def from_rows(cls, rows: Iterable[Sequence[str]]) -> "Grid":
        taken = list(islice(rows, MAX_ROWS + MARGIN_ROWS + 1))
        lengths = np.array([len(row) for row in taken], dtype=np.intp)
        require_shape(len(taken), lengths.max(initial=0))
        return cls([trimmed(cells) for cells in zip_longest(*taken, fillvalue="")], lengths)

    def rows(self, positions: Rows) -> list[tuple[str, ...]]:
        wanted = pa.array(positions)
        return list(zip(*(column.take(wanted).to_pylist() for column in self.columns), strict=True))


def trimmed(cells: Sequence[str] | pa.ChunkedArray) -> pa.StringArray:
    array = cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else pa.array(cells, pa.string())
    return pc.utf8_trim(array, " \t\n\xa0\u2009\u200b\u200e\u200f\u202f\u3000\ufeff")


def flags(mask: pa.BooleanArray) -> NDArray[np.bool_]:
    return np.asarray(mask.to_numpy(zero_copy_only=False), dtype=bool)


def filled(cells: pa.StringArray) -> NDArray[np.bool_]:
    return np.asarray(pc.binary_length(cells).to_numpy() > 0)
