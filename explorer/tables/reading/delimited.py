"""Text to a grid of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import BytesIO, StringIO
from itertools import islice

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from explorer.errors import ExplorerError
from explorer.tables.reading.grid import Grid, characters, trimmed
from explorer.tables.reading.limits import require_shape
from explorer.tables.reading.numbers import is_number
from explorer.tables.reading.options import SEPARATORS
from explorer.text import _

_SAMPLE_ROWS = 60
_SAMPLE_BYTES = 120_000  # under the csv module's limit for one cell
_BEYOND_DOUBT = 1.35  # a score of rows that agree and are mostly numbers
_ALIGNED_CELL = {
    " ": re.compile(r'"((?:[^"]|"")*)"(?!\S)|([^ \t]+)'),
    "  ": re.compile(r'"((?:[^"]|"")*)"(?!\S)|([^ \t]+(?: [^ \t]+)*)'),
}


def split(content: bytes, separator: str | None) -> tuple[Grid, str | None]:
    """The cells of UTF-8 text, and the separator that was used: None if there is a single column."""
    top = islice(BytesIO(content[:_SAMPLE_BYTES].lstrip(b"\r\n")), 2 * _SAMPLE_ROWS)
    sample = b"".join(top).decode(errors="ignore")
    separator = separator or _likeliest_separator(sample)
    mark = separator or "\t"
    width = _usual_width(_sample_rows(sample, mark))[0]
    lines = int(np.count_nonzero(np.frombuffer(content, np.uint8)[:-1] == ord("\n"))) + 1
    require_shape(0 if b'"' in content else lines, width)
    # Arrow is several times faster, but knows neither aligned columns nor a space before a quote.
    if mark in "\t;|," and f'{mark} "' not in sample:
        grid = _split_quickly(content, mark, width, lines)
        if grid is not None:
            return grid, separator
    text = content.decode()
    grid = Grid.from_rows(_rows(text, mark))
    if any(b"\n" in characters(column) for column in grid.columns):
        # A cell that spans lines may be a stray quotation mark that swallows the rows after it.
        for _row in _rows(text, mark, strict=True):
            pass
    if mark in _ALIGNED_CELL:
        _require_every_cell(grid, width)
    return grid, separator


def _rows(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    if separator in _ALIGNED_CELL:
        for line in StringIO(text, newline=None):
            cells = _ALIGNED_CELL[separator].findall(line.rstrip("\n"))
            yield [bare or quoted.replace('""', '"') for quoted, bare in cells]
        return
    count = 0
    try:
        for row in csv.reader(
            StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=strict
        ):
            count += 1
            yield row
    except csv.Error:
        raise ExplorerError(
            _("Row {row} has a quotation mark that is not closed, or a cell that is too long.", row=count + 1)
        ) from None


def _split_quickly(content: bytes, separator: str, width: int, lines: int) -> Grid | None:
    """None unless each line is one row and nearly all rows are equally long."""
    odd: dict[int, str] = {}

    def set_aside(row: arrow_csv.InvalidRow) -> str:
        odd[row.number - 1] = row.text
        return "skip" if len(odd) < 1000 else "error"

    names = [str(position) for position in range(width)]
    try:
        table = arrow_csv.read_csv(
            pa.BufferReader(content),
            arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=len(content) + 1),
            arrow_csv.ParseOptions(
                delimiter=separator,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None
    if not len(table) or len(table) + len(odd) != lines:
        return None
    others = Grid.from_rows(next(_rows(line, separator), []) for line in odd.values())
    require_shape(lines, max(width, len(others.columns)))
    grid = Grid(
        [trimmed(column.chunk(0)) for column in table.combine_chunks().columns], np.full(len(table), width)
    )
    return _interleave(grid, others, list(odd)) if odd else grid


def _interleave(usual: Grid, others: Grid, places: list[int]) -> Grid:
    count = len(usual.lengths)
    order = np.insert(np.arange(count), places - np.arange(len(places)), count + np.arange(len(places)))

    def column(grid: Grid, position: int) -> pa.StringArray:
        return grid.columns[position] if position < len(grid.columns) else pa.repeat("", len(grid.lengths))

    columns = [
        pa.concat_arrays([column(usual, position), column(others, position)]).take(order)
        for position in range(max(len(usual.columns), len(others.columns)))
    ]
    return Grid(columns, np.concatenate([usual.lengths, others.lengths])[order])


def _require_every_cell(grid: Grid, width: int) -> None:
    """Between spaces an empty cell leaves no trace, and the cells after it would slide left."""
    whole = np.flatnonzero(grid.lengths == width)
    short = np.flatnonzero((grid.lengths > 0) & (grid.lengths < width))
    for position, row in zip(short[:100], grid.rows(short[:100]), strict=True):
        numbers = sum(map(is_number, row))
        if len(whole) and position > whole[0] and numbers >= grid.lengths[position] / 2:
            raise ExplorerError(
                _(
                    "Row {row} is short of a cell, and spaces do not show which. Write NA in the gap.",
                    row=position + 1,
                )
            )


def _sample_rows(sample: str, separator: str) -> list[list[str]]:
    return list(islice((row for row in _rows(sample, separator) if any(row)), _SAMPLE_ROWS))


def _usual_width(rows: list[list[str]]) -> tuple[int, float]:
    """The number of cells in the rows that hold most of the cells, and the share of such rows."""
    counts = Counter(len(row) for row in rows)
    width = max(counts, key=lambda n: (counts[n] * min(n, 3), n), default=1)
    return width, counts[width] / max(len(rows), 1)


def _likeliest_separator(sample: str) -> str | None:
    lines = [line.strip() for line in sample.splitlines()[:_SAMPLE_ROWS] if line.strip()]
    if len(lines) > 1 and _is_one_name(lines[0]) and all(map(is_number, lines[1:])):
        return None  # any commas are inside the numbers
    best, highest = None, 0.0
    for mark in SEPARATORS:
        if mark in sample and highest < _BEYOND_DOUBT and (score := _score(sample, mark)) > highest:
            best, highest = mark, score
    return best


def _is_one_name(line: str) -> bool:
    return not re.search(r"[,;|\t]", line) and not any(map(is_number, line.split()))


def _score(sample: str, separator: str) -> float:
    """Higher for rows of equal length whose cells are numbers; 0 if the separator splits nothing."""
    rows = _sample_rows(sample, separator)
    width, agreement = _usual_width(rows)
    usual = [row for row in rows if len(row) == width]
    cells = [cell.strip() for row in usual[-8:] for cell in row[:30] if cell.strip()]
    numeric = sum(map(is_number, cells)) / max(len(cells), 1)
    if width == 1 or (len(usual) == 1 and len(rows[-1]) == 1 and len(rows) > 2 and not numeric):
        return 0
    if separator in _ALIGNED_CELL:  # spaces are common inside cells, so they need more evidence
        is_prose = numeric < 0.5 and len(rows[0]) == 1 and separator == " "
        if not numeric or is_prose or any(cell.endswith((",", ";")) or cell in "|;" for cell in cells):
            return 0
        return agreement + numeric / 2 - 0.05
    leftovers = sum("\t" in cell or ";" in cell for cell in cells) / max(len(cells), 1)
    return agreement + numeric / 2 - leftovers / 2 + (0.2 if separator in "\t;" else 0)
