"""The user's corrections to how a file is read. Each key is a field of `ReadOptions`."""

from typing import Any

from explorer.settings.kinds import Setting, choice, name, structured, whole
from explorer.tables.reading import DECIMALS, ENCODINGS, MAX_ROWS, SEPARATORS
from explorer.text import N_

SHEET = name("sheet", N_("Sheet"))
HEADER = whole("header", N_("Header row"), None, 0, MAX_ROWS, per_table=True)
ENCODING = choice("encoding", N_("Text encoding"), None, ENCODINGS, per_table=True)
SEPARATOR = choice("separator", N_("Separator"), None, SEPARATORS, per_table=True)
DECIMAL = choice("decimal", N_("Decimal mark"), None, DECIMALS, per_table=True)
KINDS = structured("kinds", N_("Column kinds"), {str: str})
MISSING = structured("missing", N_("Read as missing"), [str])
KEEP = structured("keep", N_("Keep as categories"), [str])

CORRECTIONS: tuple[Setting[Any], ...] = (SHEET, HEADER, ENCODING, SEPARATOR, DECIMAL, KINDS, MISSING, KEEP)
