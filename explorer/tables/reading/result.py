"""A table, and how it was read."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pandas as pd

from explorer.tables.reading.decoding import ENCODINGS
from explorer.tables.reading.options import SEPARATORS
from explorer.text import _

_MOST_LISTED = 5


@dataclass(frozen=True)
class BadCell:
    row: int  # as a spreadsheet numbers the file's rows
    column: str
    text: str


@dataclass(frozen=True)
class ColumnReading:
    name: str
    kind: str  # a key of KINDS
    missing: tuple[tuple[str, int], ...] = ()  # (marker, how often); "" is an empty cell
    bad_cells: tuple[BadCell, ...] = ()  # the first few that did not fit the kind, now missing
    bad_count: int = 0
    merged: tuple[tuple[str, str], ...] = ()  # (spelling, the spelling it became)
    decimal: str | None = None
    signs: tuple[str, ...] = ()  # currency and per cent signs that were taken off


@dataclass(frozen=True, eq=False)
class Reading:
    frame: pd.DataFrame
    columns: tuple[ColumnReading, ...]
    header: int  # counted from 1; 0 if there is none
    skipped_rows: tuple[int, ...]  # titles, footnotes and totals, counted from 1
    name: str = ""
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str | None = None  # None for a workbook
    separator: str | None = None  # None for a workbook or a single column

    @property
    def kinds(self) -> dict[str, str]:
        return {column.name: column.kind for column in self.columns}

    @property
    def missing(self) -> dict[str, int]:
        """How often each marker was read as a missing value; "" is an empty cell."""
        return dict(sum((Counter(dict(column.missing)) for column in self.columns), Counter[str]()))

    @property
    def bad_cells(self) -> tuple[BadCell, ...]:
        return tuple(*column.bad_cells for column in self.columns)

    def notes(self) -> list[str]:
        """One sentence for each decision that the user might want to correct."""
        return [" ".join(note.split()) for note in (*self._file_notes(), *self._cell_notes())]

    def _file_notes(self) -> Iterator[str]:
        if len(self.sheets) > 1:
            yield _("Sheet “{sheet}” was read, of {count} sheets.", sheet=self.sheet, count=len(self.sheets))
        if self.encoding:
            yield _("The text was read as {encoding}.", encoding=ENCODINGS.get(self.encoding, self.encoding))
        if self.separator:
            yield _("Cells are separated by {separator}.", separator=_(SEPARATORS[self.separator]))
        if self.header:
            yield _("Column names come from row {row}.", row=self.header)
        else:
            yield _("There is no header row, so the columns are named V1, V2 and so on.")
        if self.skipped_rows:
            yield _("Rows skipped as titles, notes or totals: {rows}.", rows=_listed(self.skipped_rows))

    def _cell_notes(self) -> Iterator[str]:
        if commas := [column.name for column in self.columns if column.decimal == ","]:
            yield _("The comma is the decimal mark in: {columns}.", columns=_listed(commas))
        for marker, count in self.missing.items():
            names = _listed([column.name for column in self.columns if marker in dict(column.missing)])
            if marker:
                yield _(
                    "“{marker}” was read as missing ({count:,} in all) in: {columns}.",
                    marker=marker,
                    count=count,
                    columns=names,
                )
            else:
                yield _("Cells are empty ({count:,} in all) in: {columns}.", count=count, columns=names)
        for column in self.columns:
            yield from _column_notes(column)


def _column_notes(column: ColumnReading) -> Iterator[str]:
    if column.signs:
        yield _(
            "In “{column}”, {signs} was taken off and the numbers kept as written.",
            column=column.name,
            signs=_listed(column.signs),
        )
    if column.bad_count:
        cells = [_("“{text}” in row {row}", text=cell.text[:40], row=cell.row) for cell in column.bad_cells]
        yield _(
            "In “{column}”, cells that could not be read count as missing ({count:,} in all): {cells}.",
            column=column.name,
            count=column.bad_count,
            cells=_listed(cells),
        )
    if column.merged:
        pairs = [f"{spelling} → {usual}" for spelling, usual in column.merged]
        yield _("In “{column}”, spellings were merged: {pairs}.", column=column.name, pairs=_listed(pairs))


def _listed(items: Sequence[object]) -> str:
    shown = ", ".join(map(str, items[:_MOST_LISTED]))
    more = len(items) - _MOST_LISTED
    return _("{items} and {count:,} more", items=shown, count=more) if more > 0 else shown
