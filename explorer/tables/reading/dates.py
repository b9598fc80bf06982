"""Dates, where a column can be read in one way only."""

import re

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

_TIME = r"(?:[ T]\d{1,2}:\d{2}(?::\d{2}(?:\.\d+)?)?)?"
_YEAR_FIRST = re.compile(rf"[12]\d{{3}}[-/.年]\d{{1,2}}[-/.月]\d{{1,2}}日?{_TIME}")
_YEAR_LAST = re.compile(rf"\d{{1,2}}[-/.]\d{{1,2}}[-/.][12]\d{{3}}{_TIME}")
_DATE_OR_TIME = re.compile(r"\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}日?(?:[ T]\d.*)?|\d{1,2}:\d{2}(?::\d{2})?")


def is_date_or_time(cell: str) -> bool:
    return bool(_DATE_OR_TIME.fullmatch(cell))


def readings(cells: pa.StringArray) -> list[pd.Series]:
    """The best ways to read the cells as dates: none, one, or two if day and month could be either way round."""
    top = cells.drop_null()[:5].to_pylist()
    if any(map(_YEAR_FIRST.fullmatch, top)):
        orders = [r"(?P<year>\d{4})[-/.年](?P<month>\d\d?)[-/.月](?P<day>\d\d?)日?"]
    elif any(map(_YEAR_LAST.fullmatch, top)):
        orders = [
            r"(?P<day>\d\d?)[-/.](?P<month>\d\d?)[-/.](?P<year>\d{4})",
            r"(?P<month>\d\d?)[-/.](?P<day>\d\d?)[-/.](?P<year>\d{4})",
        ]
    else:
        return []
    encoded = cells.dictionary_encode()
    candidates = [_dates(encoded.dictionary, order) for order in orders]
    fewest = min(dates.null_count for dates in candidates)
    best = [dates for dates in candidates if dates.null_count == fewest]
    return [dates.take(encoded.indices).to_pandas() for dates in (best[:1] if best[0] == best[-1] else best)]


def _dates(spellings: pa.StringArray, order: str) -> pa.TimestampArray:
    found = pc.extract_regex(spellings, f"^{order}(?P<time>{_TIME})$")
    parts = dict(zip(found.type.names, found.flatten(), strict=True))
    month, day = (pc.utf8_lpad(parts[name], 2, "0") for name in ("month", "day"))
    iso = pc.binary_join_element_wise(parts["year"], "-", month, "-", day, parts["time"], "")
    return pa.array(pd.to_datetime(iso.to_pandas(), format="ISO8601", errors="coerce").dt.as_unit("us"))
