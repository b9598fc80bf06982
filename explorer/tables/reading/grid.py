"""A file's cells as text, before anything is known about what they mean."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from explorer.tables.reading.limits import MARGIN_ROWS, MAX_ROWS, require_shape

type Rows = NDArray[np.intp]  # positions in a grid, counted from 0


@dataclass(frozen=True)
class Grid:
    columns: list[pa.StringArray]  # short rows are padded with ""
    lengths: Rows  # how many cells each row had before padding
    stored_numbers: frozenset[int] = frozenset()  # columns in which we, not the author, spelt the numbers

    @classmethod
    def from_rows(cls, rows: Iterable[Sequence[str]]) -> Grid:
        taken = list(islice(rows, MAX_ROWS + MARGIN_ROWS + 1))
        lengths = np.array([len(row) for row in taken], dtype=np.intp)
        require_shape(len(taken), int(lengths.max(initial=0)))
        return cls([trimmed(cells) for cells in zip_longest(*taken, fillvalue="")], lengths)

    def rows(self, positions: Rows) -> list[tuple[str, ...]]:
        wanted = pa.array(positions)
        return list(zip(*(column.take(wanted).to_pylist() for column in self.columns), strict=True))


def trimmed(cells: Sequence[str] | pa.StringArray) -> pa.StringArray:
    array = cells if isinstance(cells, pa.Array) else pa.array(cells, pa.string())
    text = characters(array)
    if text.isascii() and not any(space in text for space in (b" ", b"\t", b"\n")):
        return array
    return pc.utf8_trim(array, " \t\n\xa0\u2009\u200b\u200e\u200f\u202f\u3000\ufeff")


def tidy(cell: str) -> str:
    """One form for text that looks the same: single plain spaces, and accents joined to their letters."""
    return unicodedata.normalize("NFC", " ".join(cell.split()))


def flags(mask: pa.BooleanArray) -> NDArray[np.bool_]:
    return np.asarray(mask.to_numpy(zero_copy_only=False), dtype=bool)


def filled(cells: pa.StringArray) -> NDArray[np.bool_]:
    bounds = _bounds(cells)
    return bounds[1:] > bounds[:-1]


def characters(cells: pa.StringArray) -> bytes:
    """All the cells end to end, so that one scan can answer for a whole column."""
    cells = cells.drop_null() if cells.null_count else cells
    bounds = _bounds(cells)
    return cells.buffers()[2][int(bounds[0]) : int(bounds[-1])].to_pybytes()


def ends_in_digit(cells: pa.StringArray) -> NDArray[np.bool_]:
    has_text = filled(cells)
    if not has_text.any():
        return has_text
    last = np.frombuffer(cells.buffers()[2], np.uint8).take(_bounds(cells)[1:] - 1)
    return has_text & (last - np.uint8(ord("0")) < 10)


def _bounds(cells: pa.StringArray) -> NDArray[np.int32]:
    """Where each cell starts in Arrow's buffer of characters, and where the last one ends."""
    return np.frombuffer(cells.buffers()[1], np.int32, len(cells) + 1, 4 * cells.offset)
