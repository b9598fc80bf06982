"""The ways in which people write that a value is missing."""

# Exact spellings: "Na" is an element and "Nan" is a name.
ANYWHERE = frozenset(
    {
        *("NA", "N/A", "n/a", "N.A.", "n.a.", "<NA>", "NaN", "nan", "NaT", "NULL", "null", "\\N", "?", "？"),
        *("-", "--", "–", "—", "－", ".", "..", "...", "…"),
        *("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"),
    }
)
# Among words these can be real categories.
_WORDS = (
    "none",
    "na",
    "nan",
    "nil",
    "null",
    "n/a",
    "missing",
    "unknown",
    "無",
    "无",
    "缺",
    "缺值",
    "不詳",
    "未知",
)
AMONG_NUMBERS = ANYWHERE | {spell(word) for word in _WORDS for spell in (str.lower, str.title, str.upper)}
