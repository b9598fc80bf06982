"""From a file to a typed table: cells, then the table's place among them, then each column's kind."""

import os
from dataclasses import fields
from pathlib import Path
from typing import Any, BinaryIO

import pandas as pd

from explorer.errors import ExplorerError, require_choice
from explorer.tables.reading import delimited, workbook
from explorer.tables.reading.cells import Draft
from explorer.tables.reading.decimals import decimal_mark, shown_mark
from explorer.tables.reading.decoding import decode
from explorer.tables.reading.grid import Grid
from explorer.tables.reading.layout import Layout, find_layout
from explorer.tables.reading.limits import MAX_BYTES, require_bytes
from explorer.tables.reading.options import ReadOptions
from explorer.tables.reading.result import ColumnReading, Reading
from explorer.text import _

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls")
_NO_CORRECTIONS = ReadOptions()


def read_table(source: str | os.PathLike[str] | BinaryIO, **options: Any) -> pd.DataFrame:
    """A path or a binary file as a typed table. The options are the fields of `ReadOptions`."""
    for option in options:
        require_choice(_("A reading option"), option, [field.name for field in fields(ReadOptions)])
    return read(_content(source), options=ReadOptions(**options)).frame


def read(content: bytes, name: str = "", options: ReadOptions = _NO_CORRECTIONS) -> Reading:
    """The table and how it was read. The content decides the format, since names often mislead."""
    require_bytes(len(content))
    sheets: tuple[str, ...] = ()
    sheet = encoding = separator = None
    if workbook.is_workbook(content):
        grid, sheets, sheet = workbook.open_sheet(content, options.sheet)
    else:
        text, encoding = decode(content, options.encoding)
        grid, separator = delimited.split(text, options.separator)
    layout = find_layout(grid, options.header)
    frame, columns = _typed(grid, layout, options, separator)
    skipped = tuple((layout.skipped + 1).tolist())
    return Reading(frame, columns, layout.header, skipped, name, sheets, sheet, encoding, separator)


def _content(source: Any) -> bytes:
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).open("rb") as file:
                return _content(file)
        if hasattr(source, "seekable") and source.seekable():
            require_bytes(source.seek(0, os.SEEK_END))
            source.seek(0)
        content = source.read(MAX_BYTES + 1) if hasattr(source, "read") else None
    except ExplorerError:
        raise
    except (OSError, ValueError) as error:
        name = getattr(source, "name", source)
        raise ExplorerError(_("The file “{name}” cannot be opened.", name=name)) from error
    if not isinstance(content, bytes):
        raise ExplorerError(_("A table is read from a path, or from a file opened in binary mode."))
    return content


def _typed(
    grid: Grid, layout: Layout, options: ReadOptions, separator: str | None
) -> tuple[pd.DataFrame, tuple[ColumnReading, ...]]:
    for name, _kind in options.kinds:
        require_choice(_("A column in kinds"), name, layout.names.values())
    body = layout.body
    unbroken = body[-1] - body[0] + 1 == len(body)
    drafts = {}
    for place, name in layout.names.items():
        cells = grid.columns[place]
        cells = cells.slice(body[0], len(body)) if unbroken else cells.take(body)
        drafts[place] = Draft.of(name, cells, body, options)
    shown = shown_mark(
        draft.numerals
        for place, draft in drafts.items()
        if draft.numerals and place not in grid.stored_numbers
    )
    values, reports = {}, []
    for draft in drafts.values():
        mark = (
            decimal_mark(draft.name, draft.numerals, options.decimal, shown, separator)
            if draft.numerals
            else "."
        )
        values[draft.name], report = draft.finish(mark)
        reports.append(report)
    return pd.DataFrame(values, copy=False), tuple(reports)
