"""Numbers as people write them: either decimal mark, grouped thousands, currency and per cent signs."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from explorer.tables.reading.grid import flags

OTHER_MARK = {".": ",", ",": "."}

_SIGN = r"(?:NT|US|HK|AU|CA|R|A|C|S)?\$|[€£¥￥₩₹%％元円]|USD|EUR|GBP|TWD|NTD|JPY|CNY|RMB|CHF"
_GAP = "[ '’\xa0\u2009\u202f]"
_LOOKALIKES = dict(zip("−–－＋．，０１２３４５６７８９", "---+.,0123456789", strict=True))
_TO_ASCII = str.maketrans(_LOOKALIKES)
_PLAIN_BYTES = b"0123456789+-eE"
_EITHER_WAY = r"^[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}$"


def _grammar(decimal: str) -> str:
    group = f"(?:[{OTHER_MARK[decimal]}]|{_GAP})"
    whole = f"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+|[1-9][0-9]?(?:{group}[0-9]{{2}})+{group}[0-9]{{3}})"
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
_HAS_DIGIT = re.compile(r"\d")


def bare(cell: str) -> str:
    cell = cell.translate(_TO_ASCII)
    for pattern, replacement in _UNDRESS_ONE:
        cell = pattern.sub(replacement, cell)
    return cell


def is_number(cell: str) -> bool:
    if len(cell) > 400 or not _HAS_DIGIT.search(cell):
        return False
    return bool(_ANY_NUMBER.match(cell) or _ANY_NUMBER.match(bare(cell)))


@dataclass(frozen=True)
class Numerals:
    """A column's numbers, still as text, because 1,234 has no value until the decimal mark is known."""

    digits: pa.StringArray  # null where a cell is no number
    fits: dict[str, NDArray[np.bool_]]  # for each decimal mark, the cells that can be read with it
    signs: tuple[str, ...] = ()  # currency and per cent signs that were taken off
    plain: pa.DoubleArray | None = None  # the values, if there is nothing to decide

    @classmethod
    def parse(cls, cells: pa.StringArray) -> "Numerals":
        return _parse_plain(cells) or _parse_dressed(cells)

    @cached_property
    def votes(self) -> dict[str, int]:
        """How many cells can be read with each decimal mark only."""
        return {mark: int((self.fits[mark] & ~self.fits[OTHER_MARK[mark]]).sum()) for mark in OTHER_MARK}

    @cached_property
    def doubtful(self) -> pa.StringArray:
        """The cells that have a different value with each decimal mark."""
        if self.plain is not None:
            return self.digits[:0]
        both = self.digits.filter(self.fits["."] & self.fits[","])
        return both.filter(pc.match_substring_regex(both, "[.,]"))

    def values(self, decimal: str) -> NDArray[np.float64] | NDArray[np.int64]:
        """`decimal` settles the doubtful cells. NaN where there is no finite number."""
        text, floats = self.digits, self.plain
        if floats is None:
            text = _standard(self.digits, decimal)
            if self.votes[OTHER_MARK[decimal]]:
                text = pc.if_else(self.fits[decimal], text, _standard(self.digits, OTHER_MARK[decimal]))
            floats = text.cast(pa.float64())
        values = floats.to_numpy(zero_copy_only=False)
        finite = np.isfinite(values)
        if finite.all() and not _characters(text).translate(None, b"0123456789+-"):
            if np.abs(values).max(initial=0) < 2**53:
                return values.astype(np.int64)
            if np.abs(values).max() < 2**63:
                return pc.utf8_ltrim(text, "+").cast(pa.int64()).to_numpy()
        return np.where(finite, values, np.nan)


def _characters(cells: pa.StringArray) -> bytes:
    whole = pa.ListArray.from_arrays([0, len(cells) - cells.null_count], cells.drop_null())
    return pc.binary_join(whole, "")[0].as_buffer().to_pybytes()


def _standard(digits: pa.StringArray, decimal: str) -> pa.StringArray:
    digits = pc.replace_substring(digits, OTHER_MARK[decimal], "")
    return pc.replace_substring(digits, ",", ".") if decimal == "," else digits


def _parse_plain(cells: pa.StringArray) -> Numerals | None:
    """The usual column, of bare numbers with one decimal mark, needs no pattern matched against every cell."""
    marks = _characters(cells).translate(None, _PLAIN_BYTES)
    decimal = "," if marks.startswith(b",") else "."
    if marks.strip(decimal.encode()):
        return None
    top = cells[:200]
    certain = pc.and_not(pc.match_substring(top, decimal), pc.match_substring_regex(top, _EITHER_WAY))
    if marks and not certain.true_count:
        return None
    try:
        floats = (pc.replace_substring(cells, ",", ".") if decimal == "," else cells).cast(pa.float64())
    except pa.ArrowInvalid:
        return None
    present = flags(cells.is_valid())
    fits = {decimal: present, OTHER_MARK[decimal]: np.zeros_like(present) if marks else present}
    return Numerals(cells, fits, plain=floats)


def _parse_dressed(cells: pa.StringArray) -> Numerals:
    encoded = cells.dictionary_encode()  # patterns are slow, so each spelling is matched once
    spellings = digits = encoded.dictionary
    extras = _characters(spellings).translate(None, _PLAIN_BYTES + b".,").decode()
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
        pc.if_else(numeric, digits, None).take(encoded.indices),
        {mark: flags(fit.take(encoded.indices).fill_null(False)) for mark, fit in fits.items()},
        tuple(signs),
    )
