"""Dates, where a column can be read in one way only."""

import re

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

_TIME = r"(?:[ T]\d{1,2}:\d{2}(?::\d{2}(?:\.\d+)?)?)?"
_YEAR, _MONTH, _DAY = r"(?P<year>[12]\d{3})", r"(?P<month>\d\d?)", r"(?P<day>\d\d?)"
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH_NAME = f"(?P<month>(?i:{'|'.join(_MONTHS)}))[A-Za-z]{{0,6}}"
_ORDERS = [
    re.compile(f"^{order}(?P<time>{_TIME})$")
    for order in (
        f"{_YEAR}[-/.年]{_MONTH}[-/.月]{_DAY}日?",
        f"{_DAY}[-/.]{_MONTH}[-/.]{_YEAR}",
        f"{_MONTH}[-/.]{_DAY}[-/.]{_YEAR}",
        f"{_DAY}[- ]{_MONTH_NAME}[- ]{_YEAR}",
        f"{_MONTH_NAME} {_DAY},? {_YEAR}",
    )
]
_DATE_OR_TIME = re.compile(r"\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}日?(?:[ T]\d.*)?|\d{1,2}:\d{2}(?::\d{2})?")


def is_date_or_time(cell: str) -> bool:
    return bool(_DATE_OR_TIME.fullmatch(cell))


def readings(cells: pa.StringArray) -> list[pd.Series]:
    """The best ways to read the cells as dates: none, one, or two if day and month could be swapped."""
    top = cells.drop_null()[:5].to_pylist()
    orders = [order.pattern for order in _ORDERS if any(map(order.match, top))]
    if not orders:
        return []
    encoded = cells.dictionary_encode()
    candidates = [_dates(encoded.dictionary, order) for order in orders]
    fewest = min(dates.null_count for dates in candidates)
    best = [dates for dates in candidates if dates.null_count == fewest]
    return [dates.take(encoded.indices).to_pandas() for dates in (best[:1] if best[0] == best[-1] else best)]


def _dates(spellings: pa.StringArray, order: str) -> pa.TimestampArray:
    found = pc.extract_regex(spellings, order)
    parts = dict(zip(found.type.names, found.flatten(), strict=True))
    named = pc.add(pc.index_in(pc.utf8_lower(parts["month"]), pa.array(_MONTHS)), 1)
    parts["month"] = pc.coalesce(named.cast(pa.string()), parts["month"])
    month, day = (pc.utf8_lpad(parts[name], 2, "0") for name in ("month", "day"))
    iso = pc.binary_join_element_wise(parts["year"], "-", month, "-", day, parts["time"], "")
    return pa.array(pd.to_datetime(iso.to_pandas(), format="ISO8601", errors="coerce").dt.as_unit("us"))
