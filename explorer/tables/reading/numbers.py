"""Numbers as people write them: either decimal mark, grouped thousands, currency and per cent signs."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from explorer.tables.reading.grid import characters, flags

OTHER_MARK = {".": ",", ",": "."}

_SIGN = r"(?:NT|US|HK|AU|CA|R|A|C|S)?\$|[€£¥￥₩₹%％元円]|USD|EUR|GBP|TWD|NTD|JPY|CNY|RMB|CHF"
_GAP = "[ '’\xa0\u2009\u202f]"
_LOOKALIKES = dict(zip("−–－＋．，０１２３４５６７８９", "---+.,0123456789", strict=True))
_TO_ASCII = str.maketrans(_LOOKALIKES)
_PLAIN_BYTES = b"0123456789+-eE"


def _grammar(decimal: str) -> str:
    group = f"(?:[{OTHER_MARK[decimal]}]|{_GAP})"
    thousands = f"[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+"
    lakhs = f"[1-9][0-9]?(?:{group}[0-9]{{2}})+{group}[0-9]{{3}}"
    whole = f"(?:[0-9]+|{thousands}|{lakhs})"
    return f"^[-+]?(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][-+]?[0-9]+)?$"


_GRAMMAR = {decimal: _grammar(decimal) for decimal in OTHER_MARK}
_ANY_NUMBER = re.compile("|".join(_GRAMMAR.values()))
# What surrounds the digits, as (pattern, replacement). Python and Arrow read these patterns alike.
_UNDRESS = (
    (f"^([-+(]?)(?:{_SIGN}){_GAP}*", r"\1"),
    (f"{_GAP}*(?:{_SIGN})(\\)?)$", r"\1"),
    (r"^\(([0-9.,].*)\)$", r"-\1"),  # accountants' negatives
    (r"^([0-9][0-9.,]*)-$", r"-\1"),
    (r"^([-+]) ", r"\1"),
)
_UNDRESS_ONE = [(re.compile(pattern), replacement) for pattern, replacement in _UNDRESS]
_SIMPLE = re.compile(r"-?[0-9]+(?:[.,][0-9]+)?")
_NUMBER_LIKE = re.compile(r"[^a-df-z\d]*\d[^a-df-z]*")


def bare(cell: str) -> str:
    cell = cell.translate(_TO_ASCII)
    for pattern, replacement in _UNDRESS_ONE:
        cell = pattern.sub(replacement, cell)
    return cell


def is_number(cell: str) -> bool:
    if _SIMPLE.fullmatch(cell):
        return True
    if len(cell) > 400 or not _NUMBER_LIKE.fullmatch(cell):
        return False
    return bool(_ANY_NUMBER.match(cell) or _ANY_NUMBER.match(bare(cell)))


@dataclass(frozen=True)
class Numerals:
    """A column's numbers, still as text, because 1,234 has no value until the decimal mark is known."""

    cells: pa.StringArray  # null where a value is missing
    digits: pa.StringArray  # null where a cell is no number
    fits: dict[str, NDArray[np.bool_]]  # for each decimal mark, the cells that can be read with it
    signs: tuple[str, ...] = ()  # currency and per cent signs that were taken off
    settled: NDArray[Any] | None = None  # the values, if there is nothing to decide

    @classmethod
    def parse(cls, cells: pa.StringArray) -> Numerals:
        return _parse_plain(cells) or _parse_dressed(cells)

    @cached_property
    def votes(self) -> dict[str, int]:
        """How many cells can be read with each decimal mark only."""
        return {
            mark: int(np.count_nonzero(self.fits[mark] & ~self.fits[OTHER_MARK[mark]])) for mark in OTHER_MARK
        }

    @cached_property
    def doubtful(self) -> pa.StringArray:
        """The cells that have a different value with each decimal mark."""
        if self.settled is not None:
            return self.digits[:0]
        both = self.digits.filter(self.fits["."] & self.fits[","])
        return both.filter(pc.match_substring_regex(both, "[.,]"))

    def values(self, decimal: str) -> NDArray[Any]:
        """`decimal` settles the doubtful cells. NaN where there is no finite number."""
        if self.settled is not None:
            return self.settled
        text = _standard(self.digits, decimal)
        if self.votes[OTHER_MARK[decimal]]:
            text = pc.if_else(self.fits[decimal], text, _standard(self.digits, OTHER_MARK[decimal]))
        return _values(text)


def _standard(digits: pa.StringArray, decimal: str, is_grouped: bool = True) -> pa.StringArray:
    if is_grouped:
        digits = pc.replace_substring(digits, OTHER_MARK[decimal], "")
    return pc.replace_substring(digits, ",", ".") if decimal == "," else digits


def _values(text: pa.StringArray) -> NDArray[Any]:
    """Integers if every cell is written as one; otherwise floats, rounded as Python rounds them."""
    values = text.cast(pa.float64()).to_numpy(zero_copy_only=False, writable=True)
    finite = np.isfinite(values)
    if not finite.all():
        return np.where(finite, values, np.nan)
    if values[0] % 1 or any(map(characters(text).__contains__, b".eE")):
        return values
    largest = np.abs(values).max()
    if largest < 2**53:
        return values.astype(np.int64)
    return pc.utf8_ltrim(text, "+").cast(pa.int64()).to_numpy().copy() if largest < 2**63 else values


def _parse_plain(cells: pa.StringArray) -> Numerals | None:
    """The usual column, of bare numbers whose first cells show the decimal mark, is read in one pass."""
    text = characters(cells)
    marks = [mark for mark in OTHER_MARK if mark.encode() in text]
    decimal = _certain_mark(cells) if marks else "."
    if decimal is None or text[:1000].translate(None, _PLAIN_BYTES + b".,"):
        return None
    is_grouped = OTHER_MARK[decimal] in marks
    if is_grouped and pc.match_substring_regex(cells, _GRAMMAR[decimal]).false_count:
        return None
    try:
        values = _values(_standard(cells, decimal, is_grouped))
    except pa.ArrowInvalid:
        return None
    present = ~np.isnan(values)
    fits = {decimal: present, OTHER_MARK[decimal]: np.zeros_like(present) if marks else present}
    return Numerals(cells, cells, fits, settled=values)


def _certain_mark(cells: pa.StringArray) -> str | None:
    """The decimal mark of the first cell that can be read in one way only."""
    for cell in filter(None, (scalar.as_py() for scalar in cells[:100])):
        marks = [mark for mark, grammar in _GRAMMAR.items() if re.match(grammar, cell)]
        if len(marks) == 1:
            return marks[0]
    return None


def _parse_dressed(cells: pa.StringArray) -> Numerals:
    encoded = cells.dictionary_encode()  # patterns are slow, so each spelling is matched once
    spellings = digits = encoded.dictionary
    extras = characters(spellings).translate(None, _PLAIN_BYTES + b".,").decode()
    for lookalike, character in _LOOKALIKES.items():
        if lookalike in extras:
            digits = pc.replace_substring(digits, lookalike, character)
    for pattern, replacement in _UNDRESS if extras else _UNDRESS[3:4]:
        digits = pc.replace_substring_regex(digits, pattern, replacement)
    fits = {mark: pc.match_substring_regex(digits, grammar) for mark, grammar in _GRAMMAR.items()}
    numeric = pc.or_(*fits.values())
    signs: list[str] = []
    if extras:
        digits = pc.replace_substring_regex(digits, _GAP, "")
        found = pc.extract_regex(spellings.filter(numeric), f"(?P<sign>{_SIGN})")
        signs = found.drop_null().field("sign").unique().to_pylist()
    return Numerals(
        cells,
        pc.if_else(numeric, digits, None).take(encoded.indices),
        {mark: flags(fit.take(encoded.indices).fill_null(False)) for mark, fit in fits.items()},
        tuple(signs),
    )
