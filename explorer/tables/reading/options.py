"""The user's corrections to how a file is read."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from explorer.errors import ExplorerError, require_choice, require_whole
from explorer.tables.reading.limits import MAX_ROWS
from explorer.text import N_, _

# Value -> untranslated label. Where two separators fit a file equally well, the earlier one wins.
SEPARATORS = {
    "\t": N_("tabs"),
    ";": N_("semicolons"),
    "|": N_("vertical bars"),
    ",": N_("commas"),
    "，": N_("full-width commas"),
    "  ": N_("two or more spaces"),
    " ": N_("spaces"),
}
DECIMALS = {".": N_("decimal point"), ",": N_("decimal comma")}
KINDS = {"number": N_("number"), "category": N_("category"), "date": N_("date"), "text": N_("text")}


@dataclass(frozen=True)
class ReadOptions:
    """None means "work it out". Lists and dictionaries are accepted, and stored as tuples."""

    sheet: str | None = None
    header: int | None = None  # the row of column names, counted from 1; 0 if there is none
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None  # settles values that fit both ways, such as 1,234
    kinds: tuple[tuple[str, str], ...] = ()  # (column, kind)
    missing: tuple[str, ...] = ()  # further markers of a missing value, such as "-200"
    keep: tuple[str, ...] = ()  # usual markers that are real categories here, such as "NA"

    def __post_init__(self) -> None:
        if self.header is not None:
            require_whole("header", self.header, 0, MAX_ROWS)
        if self.separator is not None:
            require_choice("separator", self.separator, SEPARATORS)
        if self.decimal is not None:
            require_choice("decimal", self.decimal, DECIMALS)
        object.__setattr__(self, "kinds", _kinds(self.kinds))
        object.__setattr__(self, "missing", _markers(self.missing))
        object.__setattr__(self, "keep", _markers(self.keep))


def _kinds(given: Mapping[str, str] | Iterable[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    try:
        kinds = {str(column): kind for column, kind in dict(given or ()).items()}
    except TypeError, ValueError:
        raise ExplorerError(_("kinds must pair each column name with a kind.")) from None
    for kind in kinds.values():
        require_choice("kinds", kind, KINDS)
    return tuple(sorted(kinds.items()))


def _markers(given: Any) -> tuple[str, ...]:
    several = isinstance(given, Iterable) and not isinstance(given, str)
    markers = given if several else [given]
    return tuple(sorted({str(marker).strip() for marker in markers if marker is not None} - {""}))
