"""One column of text to numbers, dates or categories."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from explorer.errors import ExplorerError
from explorer.tables.columns import folded
from explorer.tables.reading import dates, markers
from explorer.tables.reading.grid import Rows, ends_in_digit, flags, tidy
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
    def of(cls, name: str, cells: pa.StringArray, rows: Rows, options: ReadOptions) -> Draft:
        draft = cls(name, cells, rows, options)
        if draft.wanted not in (None, "number"):
            return draft
        if not draft.wanted and _are_words(cells):
            return draft
        present = draft.without(markers.AMONG_NUMBERS)
        if not draft.wanted and present.null_count == len(cells) and _has_words(cells, options):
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
        missing = ~ends_in_digit(self.cells)  # no usual marker ends in one
        if self.options.missing:
            missing[:] = True
        if missing.any():
            suspects = self.cells if missing.all() else self.cells.filter(missing)
            missing[missing] = flags(pc.is_in(suspects, pa.array(gaps, pa.string())))
        return pc.if_else(missing, None, self.cells) if missing.any() else self.cells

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
        present = numerals.cells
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
        for cells in (present[: _MOST_CATEGORIES + 100], present):  # the top often settles it
            tally = pc.value_counts(cells.drop_null())
            if len(tally) > _MOST_CATEGORIES and not self.wanted:
                return _strings(present), self._report("text", present)
        spellings, counts = (part.to_pylist() for part in tally.flatten())
        usual = _usual_spellings(spellings, counts)
        if usual != spellings:
            present = pa.array(usual).take(pc.index_in(present, pa.array(spellings)))
        merged = tuple((old, new) for old, new in zip(spellings, usual, strict=True) if tidy(old) != new)
        values = _strings(present).astype("category") if self.wanted else _strings(present)
        return values, replace(self._report("category", present), merged=merged)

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


def _strings(cells: pa.StringArray) -> Any:
    return pd.array(cells, dtype="str")


def _is_plain_number(marker: str) -> bool:
    return bare(marker).removeprefix("-").replace(",", ".").replace(".", "", 1).isdecimal()


def _are_words(cells: pa.StringArray) -> bool:
    """A glance at a few cells spares most columns of words the full parse."""
    few = (
        set(cells.take(np.arange(0, len(cells), len(cells) // 12 + 1)).to_pylist())
        - markers.AMONG_NUMBERS
        - {""}
    )
    return len(few) > 1 and not any(map(is_number, few))


def _has_words(markers_only: pa.StringArray, options: ReadOptions) -> bool:
    """With no number beside them, "None" and "Unknown" are categories."""
    return bool(set(markers_only.unique().to_pylist()) - markers.ANYWHERE - {"", *options.missing})


def _mostly_read(present: pa.StringArray, read: pa.Array) -> bool:
    """Whether the unread cells are slips, rather than categories such as "3+" among 1 and 2."""
    good, bad = len(read) - read.null_count, read.null_count - present.null_count
    if bad <= (good + bad) / 100 or (bad == 1 and good >= 3):
        return True
    return bad <= (good + bad) / 5 and pc.count_distinct(read).as_py() > 10


def _usual_spellings(spellings: list[str], counts: list[int]) -> list[str]:
    """For each spelling, the commonest of those that differ from it only in letter case, width or spacing."""
    tidied = [tidy(spelling) for spelling in spellings]
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for spelling, count in zip(tidied, counts, strict=True):
        groups[folded(spelling)][spelling] += count
    if _case_matters(groups):
        return tidied
    return [groups[folded(spelling)].most_common(1)[0][0] for spelling in tidied]


def _case_matters(groups: dict[str, Counter[str]]) -> bool:
    """AA, Aa and aa are genotypes, not three ways to type one word."""
    return all(len(key) == 2 and key[0] == key[1] for key in groups) and any(
        len(g) > 2 for g in groups.values()
    )
