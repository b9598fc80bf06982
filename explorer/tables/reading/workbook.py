"""An Excel workbook to a grid of cells."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import IO, Any

import numpy as np
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from explorer.errors import ExplorerError, require_choice
from explorer.tables.reading.grid import Grid, trimmed
from explorer.tables.reading.limits import MAX_CELLS, MAX_UNPACKED_BYTES, MEGABYTE, require_shape
from explorer.text import _

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb"""r\s*=\s*["']([A-Za-z]+)(\d+)["'][^<>/]*>""")


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLE))


def open_sheet(content: bytes, wanted: str | None) -> tuple[Grid, tuple[str, ...], str]:
    """The cells of one sheet, the names of all sheets, and the name of that one."""
    with _damage_reported():
        if content.startswith(_ZIP):
            _require_modest_size(content)
        book = CalamineWorkbook.from_filelike(BytesIO(content))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = tuple(sheet.name for sheet in sheets)
        if wanted is not None:
            require_choice("sheet", wanted, names)
        visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        sheet = _first_table(book, [wanted] if wanted is not None else visible or list(names))
        last_row, last_column = sheet.end or (-1, -1)
        require_shape(last_row + 1, last_column + 1)
        rows = sheet.to_python(skip_empty_area=False)
    columns = list(zip(*rows, strict=True))
    stored = frozenset(place for place, cells in enumerate(columns) if float in map(type, cells))
    texts = [trimmed([_spell(cell) for cell in cells]) for cells in columns]
    return Grid(texts, np.full(len(rows), len(columns)), stored), names, sheet.name


def _first_table(book: CalamineWorkbook, names: list[str]) -> CalamineSheet:
    """The first sheet with numbers in several rows, which passes over covers and notes; else the largest."""
    largest = None
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        top = sheet.to_python(nrows=50)
        numeric_rows = sum(any(type(cell) in (int, float) for cell in row) for row in top)
        if sheet.width > 1 and numeric_rows >= max(3, len(top) / 3):
            return sheet
        if largest is None or sheet.height * sheet.width > largest.height * largest.width:
            largest = sheet
    if largest is None:
        raise ExplorerError(_("The file has no rows of data."))
    return largest


def _spell(cell: Any) -> str:
    if type(cell) is float:
        text = repr(cell).removesuffix(".0")
        return text + "0" if text[-4:-3] == "." and "e" not in text else text  # 1.234 could mean 1234
    return str(cell).upper() if type(cell) is bool else str(cell)


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except ExplorerError, KeyboardInterrupt, SystemExit:
        raise
    except BaseException as error:  # a panic in calamine is not an Exception
        raise ExplorerError(
            _("The workbook cannot be opened. It may be damaged or have a password; save it again as XLSX.")
        ) from error


def _require_modest_size(content: bytes) -> None:
    """Checked beforehand, because calamine sets memory aside for every cell up to the farthest one."""
    with zipfile.ZipFile(BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise ExplorerError(
                _(
                    "The workbook unpacks to more than the limit of {limit} MB.",
                    limit=MAX_UNPACKED_BYTES // MEGABYTE,
                )
            )
        if "xl/workbook.xml" not in archive.namelist():  # other zipped formats would escape the check below
            raise ExplorerError(_("This file is not a table. Save it as CSV or XLSX."))
        for member in archive.infolist():
            with archive.open(member) as part:
                _require_modest_extent(part)


def _require_modest_extent(part: IO[bytes]) -> None:
    rows = columns = 0
    tail = b""
    while chunk := part.read(MEGABYTE):
        if cells := _FILLED_CELL.findall(tail + chunk):
            letters, numbers = map(set, zip(*cells, strict=True))
            rows = max(rows, *map(int, numbers))
            columns = max(columns, *map(_column_number, letters))
        if rows * columns > MAX_CELLS:
            raise ExplorerError(
                _(
                    "A sheet reaches row {rows:,} and column {columns:,}, past the limit of {limit:,} cells. "
                    "Copy the table into a new workbook.",
                    rows=rows,
                    columns=columns,
                    limit=MAX_CELLS,
                )
            )
        tail = chunk[-1000:]


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters.upper()[::-1][:7]))
