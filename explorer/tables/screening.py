"""Which columns are worth learning from, and which would mislead."""

import re

import numpy as np
import pandas as pd
from pandas.api import types

from explorer.text import N_

ROW_NUMBER = N_("row number")
FREE_TEXT = N_("names or free text")
DATE = N_("date or time")
CONSTANT = N_("the same in every row")

MOST_CATEGORIES = 100
_ID_NAME = re.compile(
    r"|unnamed: \d+|#|no\.?|nr\.?|s/?n|idx|index|row|row[ _.]?(id|no\.?|num|number|names?)|serial([ _]no\.?)?"
    r"|(.*[ _.-])?id|(?-i:.*[a-z](Id|ID))|.*(編號|序號|學號|编号|序号|番号)|流水號|項次",
    re.IGNORECASE,
)
_DATE_TEXT = r"\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}日?([ T].*)?|\d{1,2}:\d{2}(:\d{2})?( ?[AaPp][Mm])?"
_TARGET_NAME = re.compile(r"y|target|label|class|outcome|response|目標|標籤", re.IGNORECASE)


def unusable(frame: pd.DataFrame) -> dict[str, str]:
    """The columns to leave out unless asked for, each with its untranslated reason."""
    reasons = {name: reason for name in frame if (reason := _reason(frame[name]))}
    if len(reasons) == frame.shape[1]:  # counting 1, 2, 3 is a fine feature when it is the only one
        return {name: reason for name, reason in reasons.items() if reason != ROW_NUMBER}
    return reasons


def likely_target(frame: pd.DataFrame) -> str:
    """A column named like a target, or else the last one that could be predicted."""
    skipped = unusable(frame)
    usable = [name for name in frame if name not in skipped]
    usable = usable if len(usable) > 1 else list(frame)  # the one usable column is needed as a feature
    return str(next((name for name in usable if _TARGET_NAME.fullmatch(name)), usable[-1]))


def _reason(cells: pd.Series) -> str | None:
    present = cells.dropna()
    count = present.nunique()
    numeric = types.is_numeric_dtype(cells)
    # A tick in some rows and nothing in the others does tell rows apart.
    if count == 0 or (count == 1 and (numeric or len(present) == len(cells))):
        return CONSTANT
    if numeric:
        counts_up = (
            _ID_NAME.fullmatch(str(cells.name).strip()) and (np.diff(cells.to_numpy(float)) == 1).all()
        )
        return ROW_NUMBER if counts_up else None
    if (
        types.is_datetime64_any_dtype(cells)
        or present.head(200).astype(str).str.fullmatch(_DATE_TEXT).mean() > 0.9
    ):
        return DATE
    if isinstance(cells.dtype, pd.CategoricalDtype):  # someone has said that these are categories
        return None
    mostly_unique = count > max(10, len(present) / 2) or count == len(cells) > 4
    return FREE_TEXT if mostly_unique or count > MOST_CATEGORIES else None
