"""A Dataset as a CSV file, and the code that reads exactly the same values back."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split

from explorer.export.script import Script, block, bracketed
from explorer.export.spreadsheet import to_csv
from explorer.tables.columns import Column, Floats
from explorer.tables.dataset import Dataset
from explorer.text import _

DATA_FILE = "data.csv"


def data_file(data: Dataset) -> bytes:
    """Text that a spreadsheet would run gains an apostrophe. So does text that has one, to be told apart."""
    cells = {name: _numbers(each) if each.dtype == float else each for name, each in _cells(data).items()}
    frame = pd.DataFrame(cells)
    for name in _texts(data):
        frame[name] = frame[name].str.replace("^'", "''", regex=True)
    return to_csv(frame)


def read_rows(script: Script) -> None:
    """Defines `X` and `y`."""
    data = script.data
    texts, names = _texts(data), [*data.features, data.target]
    options: dict[str, Any] = {}
    if not all(map(_is_plain, names)):
        options |= {"header": 0, "names": names}
    if texts:
        options |= {"dtype": dict.fromkeys(texts, str), "keep_default_na": False, "na_values": [""]}
    arguments = [repr(DATA_FILE), *(f"{name}={script.literal(value)}" for name, value in options.items())]
    lines = [bracketed("data = pd.read_csv(", arguments, ")")]
    if guarded := [name for name, values in texts.items() if not all(map(_is_plain, values))]:
        lines += [
            "# " + _("An apostrophe in the file keeps a spreadsheet from running text as a formula."),
            f"for name in {script.literal(guarded)}:",
            '    data[name] = data[name].str.removeprefix("\'")',
        ]
    if dates := [column.name for column, codes in _columns(data) if _is_date(column, codes)]:
        lines += [
            "# " + _("Dates become days since 1970."),
            f"for name in {script.literal(dates)}:",
            "    dates = pd.to_datetime(data[name], format='ISO8601')",
            "    data[name] = (dates - pd.Timestamp(0)) / pd.Timedelta(days=1)",
        ]
    target = (
        "classes, y = np.unique(data[{target}], return_inverse=True)"
        if data.classes
        else "y = data[{target}].to_numpy()"
    )
    lines.append(block("X = data.drop(columns={target})\n" + target, target=repr(data.target)))
    script.add(_("Read the table."), *lines)


def split_rows(script: Script, test_size: float, seed: int) -> None:
    stratify = ["stratify=y"] if script.data.classes else []
    split = script.call(train_test_split, "X", "y", *stratify, test_size=test_size, random_state=seed)
    script.add(_("Set the test rows aside."), f"X_train, X_test, y_train, y_test = {split}")


def categories(column: Column) -> list[Any]:
    """As the file gives them back."""
    numeric = column.kind == "category" and all(type(each) in (int, float) for each in column.categories)
    return list(column.categories if numeric else map(str, column.categories))


def _columns(data: Dataset) -> list[tuple[Column, Floats]]:
    return list(zip(data.columns, data.values.T, strict=True))


def _texts(data: Dataset) -> dict[str, list[str]]:
    """The columns of text, each with its distinct values."""
    found = {column.name: categories(column) for column in data.columns} | {data.target: list(data.classes)}
    return {name: values for name, values in found.items() if values and isinstance(values[-1], str)}


def _cells(data: Dataset) -> dict[str, pd.Series]:
    cells = {}
    for column, codes in _columns(data):
        if column.categories:
            cells[column.name] = pd.Series(categories(column)).reindex(codes).reset_index(drop=True)
        else:
            cells[column.name] = pd.Series(column.cells(codes) if _is_date(column, codes) else codes)
    return cells | {data.target: pd.Series(data.labels(data.y))}


def _numbers(cells: pd.Series) -> pd.Series:
    """Whole numbers are written without a decimal point."""
    present = cells.dropna()
    return cells.astype("Int64") if ((present % 1 == 0) & (present.abs() < 2**53)).all() else cells


def _is_date(column: Column, codes: Floats) -> bool:
    """A date finer than a millisecond is written as its number of days, which loses nothing."""
    return column.kind == "date" and np.array_equal(column.codes(pd.Series(column.cells(codes))), codes, True)


def _is_plain(text: str) -> bool:
    """Whether it certainly stands in the file as it is."""
    return text[:1].isalnum() or text[:1] in tuple("_(<>")
