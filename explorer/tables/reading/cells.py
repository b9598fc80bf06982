"""One column of text to numbers, dates or categories."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from explorer.errors import ExplorerError
from explorer.tables.reading import dates, markers
from explorer.tables.reading.grid import Rows, flags
from explorer.tables.reading.numbers import Numerals, bare, is_number
from explorer.tables.reading.options import ReadOptions
from explorer.tables.reading.result import BadCell, ColumnReading
from explorer.text import _

MOST_BAD_CELLS = 20  # listed for each column; the rest are only counted
_MOST_CATEGORIES = 1_000


@dataclass(frozen=True)
class Draft:
    """A column whose kind is known, waiting for the rest of the file to show its decimal mark."""

    name: str
    cells: pa.StringArray
    rows: Rows
    options: ReadOptions
    numerals: Numerals | None = None

    @classmethod
    def of(cls, name: str, cells: pa.StringArray, rows: Rows, options: ReadOptions) -> "Draft":
        draft = cls(name, cells, rows, options)
        if draft.wanted not in (None, "number"):
            return draft
        present = draft.without(markers.AMONG_NUMBERS)
        if not draft.wanted and not _may_be_numbers(present, cells):
            return draft
        numerals = Numerals.parse(present)
        if draft.wanted or (len(numerals.signs) < 2 and _mostly_read(present, numerals.digits)):
            return replace(draft, numerals=numerals)
        return draft

    @property
    def wanted(self) -> str | None:
        return dict(self.options.kinds).get(self.name)

    def without(self, usual: frozenset[str]) -> pa.StringArray:
        """The cells, with null for each missing value."""
        gaps = (usual - set(self.options.keep)) | {"", *self.options.missing}
        missing = pc.is_in(self.cells, pa.array(gaps, pa.string()))
        return pc.if_else(missing, None, self.cells) if missing.true_count else self.cells

    def finish(self, decimal: str) -> tuple[Any, ColumnReading]:
        if self.numerals is not None:
            return self._numbers(self.numerals, decimal)
        if self.wanted == "text":
            return _strings(present := self.without(frozenset())), self._report("text", present)
        is_sign = pc.equal(self.cells, "+").true_count  # then "-" is its opposite
        present = self.without(markers.ANYWHERE - {"-"} if is_sign else markers.ANYWHERE)
        if self.wanted in (None, "date") and (found := self._dates(present)):
            return found
        return self._categories(present)

    def _numbers(self, numerals: Numerals, decimal: str) -> tuple[Any, ColumnReading]:
        values = numerals.values(decimal)
        unread = np.isnan(values)
        present = self.without(markers.AMONG_NUMBERS) if unread.any() else self.cells
        if codes := [float(bare(m).replace(",", ".")) for m in self.options.missing if _is_plain_number(m)]:
            coded = np.isin(values, codes)  # -200 also stands for -200.0
            if coded.any():
                values, present = np.where(coded, np.nan, values), pc.if_else(coded, None, present)
        report = self._report("number", present, unread)
        return values, replace(report, decimal=decimal, signs=numerals.signs)

    def _dates(self, present: pa.StringArray) -> tuple[Any, ColumnReading] | None:
        ways = dates.readings(present)
        if len(ways) == 1 and (self.wanted or _mostly_read(present, pa.array(ways[0]))):
            return ways[0], self._report("date", present, ways[0].isna().to_numpy())
        if self.wanted:
            raise ExplorerError(
                _(
                    "“{column}” cannot be read as dates in one way only. Write them as 2024-12-31.",
                    column=self.name,
                )
            )
        return None

    def _categories(self, present: pa.StringArray) -> tuple[Any, ColumnReading]:
        spellings = pc.value_counts(present.drop_null())
        if len(spellings) > _MOST_CATEGORIES and not self.wanted:
            return _strings(present), self._report("text", present)
        merged = _merged_spellings(
            dict(zip(*(part.to_pylist() for part in spellings.flatten()), strict=True))
        )
        if merged:
            which = pc.index_in(present, pa.array(list(merged)))
            present = pc.coalesce(pa.array(list(merged.values())).take(which), present)
        values = _strings(present).astype("category") if self.wanted else _strings(present)
        return values, replace(self._report("category", present), merged=tuple(merged.items()))

    def _report(self, kind: str, present: pa.StringArray, unread: Any = None) -> ColumnReading:
        report = ColumnReading(self.name, kind)
        if present.null_count:
            counts = pc.value_counts(self.cells.filter(present.is_null())).to_pylist()
            report = replace(report, missing=tuple((each["values"], each["counts"]) for each in counts))
        if unread is not None and unread.any():
            bad = np.flatnonzero(unread & flags(present.is_valid()))
            listed = tuple(
                BadCell(int(self.rows[place]) + 1, self.name, self.cells[place].as_py())
                for place in bad[:MOST_BAD_CELLS]
            )
            report = replace(report, bad_cells=listed, bad_count=len(bad))
        return report


def _strings(cells: pa.StringArray) -> pd.Series:
    return pd.Series(cells, dtype="str")


def _is_plain_number(marker: str) -> bool:
    return bare(marker).removeprefix("-").replace(",", ".").replace(".", "", 1).isdecimal()


def _may_be_numbers(present: pa.StringArray, cells: pa.StringArray) -> bool:
    """A glance at a few cells spares most columns of words the full parse."""
    known = present.drop_null()
    if not len(known):
        return set(cells.unique().to_pylist()) <= markers.ANYWHERE | {""} or any(
            map(is_number, cells.unique().to_pylist())
        )
    return any(map(is_number, known[:: max(len(known) // 20, 1)].to_pylist()))


def _mostly_read(present: pa.StringArray, read: pa.Array) -> bool:
    """Whether the cells that could not be read are slips, rather than categories such as "3+" among 1 and 2."""
    good, bad = len(read) - read.null_count, read.null_count - present.null_count
    if bad <= (good + bad) / 100 or (bad == 1 and good >= 3):
        return True
    return bad <= (good + bad) / 5 and pc.count_distinct(read).as_py() > 10


def _merged_spellings(counts: dict[str, int]) -> dict[str, str]:
    """Spellings that differ only in letter case or spacing, each mapped to the commonest."""
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for spelling, count in counts.items():
        groups[" ".join(spelling.split()).casefold()][spelling] = count
    if _case_matters(groups):
        return {}
    return {
        spelling: usual
        for group in groups.values()
        if len(group) > 1
        for usual in [group.most_common(1)[0][0]]
        for spelling in group
        if spelling != usual
    }


def _case_matters(groups: dict[str, Counter[str]]) -> bool:
    """AA, Aa and aa are genotypes, not three ways to type one word."""
    return all(len(key) == 2 and key[0] == key[1] for key in groups) and any(
        len(g) > 2 for g in groups.values()
    )
