"""Files as people save them, read into typed tables."""

from explorer.tables.reading.decoding import ENCODINGS
from explorer.tables.reading.limits import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from explorer.tables.reading.options import DECIMALS, KINDS, SEPARATORS, ReadOptions
from explorer.tables.reading.reader import SUFFIXES, read, read_table
from explorer.tables.reading.result import BadCell, ColumnReading, Reading

__all__ = [
    "DECIMALS",
    "ENCODINGS",
    "KINDS",
    "MAX_BYTES",
    "MAX_CELLS",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "SEPARATORS",
    "SUFFIXES",
    "BadCell",
    "ColumnReading",
    "ReadOptions",
    "Reading",
    "read",
    "read_table",
]
