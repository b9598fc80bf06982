"""Which of the first rows, if any, holds the column names."""

import re
from dataclasses import dataclass
from statistics import median_high

from explorer.tables.reading.dates import is_date_or_time
from explorer.tables.reading.grid import Rows
from explorer.tables.reading.markers import AMONG_NUMBERS
from explorer.tables.reading.numbers import is_number

type Row = tuple[str, ...]

_BLANK = AMONG_NUMBERS | {""}
_REMARK = re.compile(r"#\s.*|sep=.?|.*[:：]|.*\D[:：] .*")
_NUMERAL = re.compile(r"[0-9]+(\.[0-9]+)?")
_UNIT = re.compile(r"[(\[（].*[)\]）]|:?-{3,}:?")


def is_typed(cell: str) -> bool:
    return is_number(cell) or is_date_or_time(cell)


def is_word(cell: str) -> bool:
    return cell not in _BLANK and not is_typed(cell)


@dataclass(frozen=True)
class Shape:
    """What a row of data looks like."""

    width: int  # how many cells are usually filled
    left: int  # the first column in use
    typed: frozenset[int]  # the columns of numbers, dates or times

    @classmethod
    def of(cls, rows: list[Row]) -> Shape:
        widest = max(map(_width, rows))
        wide = [row for row in rows if _width(row) > 1]
        rows = wide if len(wide) > 1 and widest > 1 else rows
        lower = rows[len(rows) // 2 :][:10] if len(rows) > 8 else rows[1:] or rows
        columns = list(zip(*lower, strict=True))
        typed = frozenset(
            place
            for place, cells in enumerate(columns)
            if (values := sum(map(is_typed, cells)))
            and 2 * values >= sum(cell not in _BLANK for cell in cells)
        )
        left = next(place for place, cells in enumerate(columns) if any(cells))
        return cls(median_high(map(_width, lower)), left, typed)

    def count(self, row: Row) -> tuple[int, int]:
        """How many values, and how many words, the row has where values belong."""
        cells = [row[place] for place in self.typed if row[place] not in _BLANK]
        values = sum(map(is_typed, cells))
        return values, len(cells) - values

    def is_data(self, row: Row) -> bool:
        values, words = self.count(row)
        return values > words or _has_measurements(row, self) if self.typed else _width(row) > self.width / 2


def find_header(rows: list[Row], positions: Rows, shape: Shape) -> tuple[int | None, int]:
    """The places in `rows` of the header and of the first row of data."""
    start = _after_preamble(rows, positions, shape)
    data = next((place for place in range(start, len(rows)) if shape.is_data(rows[place])), len(rows))
    if not shape.typed:
        first = max(range(min(len(rows), 10)), key=lambda place: min(_width(rows[place]), shape.width))
        if first and rows[0][shape.left] == "" and _width(rows[0]) == shape.width - 1:
            first = 0
        return (None, first) if _recurs(rows[first], rows[first + 1 :]) else (first, first + 1)

    above = [place for place in range(start, data) if any(rows[place][column] for column in shape.typed)]
    above = [place for place in above if _could_be_names(rows[place], shape)]
    if above:
        widest = max(_width(rows[place]) for place in above)
        above = [place for place in above if _width(rows[place]) >= min(widest, shape.width)]
        # An empty row separates titles from the table; within the table's own rows, names come first.
        header = max(place for place in above if place == above[0] or _follows_gap(positions, place))
        units = header + 1 < data and _is_units(rows[header + 1], shape)
        return header, header + 1 + units
    if data + 1 < len(rows) and _names_are_numbers(rows[data], rows[data + 1 :], shape):
        return data, data + 1
    sparse = (place for place in range(start, data) if not any(map(is_word, rows[place])))
    return None, next(sparse, data)


def _width(row: Row) -> int:
    return len(row) - row.count("")


def _follows_gap(positions: Rows, place: int) -> bool:
    return bool(positions[place] - positions[place - 1] > 1)


def _could_be_names(row: Row, shape: Shape) -> bool:
    is_title = _width(row) == 1 and shape.width > 1 and (row[shape.left] or shape.width > 2)
    return not is_title and shape.count(row)[1] > 0 and not _has_measurements(row, shape)


def _has_measurements(row: Row, shape: Shape) -> bool:
    """Fractions mark a row of data with a bad cell, since numbers that serve as names are whole."""
    values, words = shape.count(row)
    return values >= words and any(
        is_number(row[place]) and not row[place].isdigit() for place in shape.typed
    )


def _after_preamble(rows: list[Row], positions: Rows, shape: Shape) -> int:
    """Lines such as "Year, 2024" above the names look like data, but are narrower or set apart."""
    for place, row in enumerate(rows[:-1][:30]):
        if not place or _width(row) < shape.width or any(is_typed(row[column]) for column in shape.typed):
            continue
        if shape.count(row)[1] and shape.is_data(rows[place + 1]):
            earlier = rows[:place]
            if all(_width(other) < _width(row) - 1 or _is_remark(other) for other in earlier):
                return place
            has_names = any(_could_be_names(other, shape) for other in earlier[:-1])
            is_table = has_names and shape.is_data(earlier[-1]) and (shape.width > 2 or place > 4)
            if _follows_gap(positions, place) and row not in earlier and not is_table:
                return place
            break
    return 0


def _is_remark(row: Row) -> bool:
    return _width(row) == 1 or bool(_REMARK.fullmatch(next(filter(None, row))))


def _is_units(row: Row, shape: Shape) -> bool:
    """Or the names again in another language: either way, no row of data."""
    values, words = shape.count(row)
    cells = {row[place] for place in shape.typed}
    has_labels = any(is_word(cell) for place, cell in enumerate(row) if place not in shape.typed)
    is_wordy = sum(map(is_word, cells)) > 1 if has_labels else words > 1 or "-" in row
    return not values and (is_wordy or any(map(_UNIT.fullmatch, cells)))


def _recurs(row: Row, below: list[Row]) -> bool:
    others = [other for other in below if other != row] or below
    repeats = sum(any(cell == other[place] for other in others) for place, cell in enumerate(row) if cell)
    return repeats > _width(row) / 2


def _names_are_numbers(row: Row, below: list[Row], shape: Shape) -> bool:
    """Years, wavelengths or pandas' 0, 1, 2 can head columns of other numbers."""
    places = [place for place in sorted(shape.typed) if _NUMERAL.fullmatch(row[place])]
    numbers = [float(row[place]) for place in places]
    words = shape.count(row)[1]
    ordered = len(numbers) > 1 and sorted(set(numbers)) in (numbers, numbers[::-1])
    if not ordered or len(places) + words < sum(bool(row[place]) for place in shape.typed):
        return False
    if words and is_word(row[shape.left]) and (len(numbers) > 2 or not _has_measurements(row, shape)):
        return True
    if not all(row[place].isdigit() for place in places):
        return False
    cells = [other[place] for other in below for place in places if other[place]]
    if min(numbers) >= 1900 and max(numbers) <= 2100:
        return sum(bool(re.fullmatch(r"1[89]\d\d|2[01]\d\d", cell)) for cell in cells) < len(cells) / 4
    counted = numbers == list(range(len(numbers))) and _width(row) == len(numbers)
    fractions = sum(not cell.lstrip("-").isdigit() for cell in cells) > len(cells) / 2
    return counted and (fractions or row[shape.left] == "")
