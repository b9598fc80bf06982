"""Numbers, dates, categories and missing values."""

import numpy as np
import pandas as pd
import pytest

from explorer.errors import ExplorerError
from explorer.tables.reading import BadCell, ReadOptions, read
from explorer.text import speaking


def reading(cells, separator=",", **options):
    lines = [f'{number}{separator}"{cell}"' for number, cell in enumerate(cells)]
    return read("\n".join([f"n{separator}v", *lines]).encode(), options=ReadOptions(**options))


def column(cells, **options):
    return reading(cells, **options).frame["v"]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["11,9", "2"], [11.9, 2]),
        (["1,234.5", "2,000"], [1234.5, 2000]),
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1.234", "2.345"], [1.234, 2.345]),
        (["0,123", "1,234"], [0.123, 1.234]),
        (["1,234,567", "1,234"], [1234567, 1234]),
        (["1 234,5", "1\u202f000", "1'000"], [1234.5, 1000, 1000]),
        (["12,34,567", "1"], [1234567, 1]),
        (["$1,200.50", "-$3", "($4.25)", "$ 5"], [1200.5, -3, -4.25, 5]),
        (["12,5 €", "3 €"], [12.5, 3]),
        (["NT$30", "40"], [30, 40]),
        (["12.5%", "3 %"], [12.5, 3]),
        (["−1.5", "１２", "3-", "+4", "1e3", ".5"], [-1.5, 12, -3, 4, 1000, 0.5]),
        (["1.5", "2,5"], [1.5, 2.5]),
        (["9007199254740993", "+1"], [9007199254740993, 1]),
        (["1" + "0" * 30, "1"], [1e30, 1]),
    ],
)
def test_numbers(cells, values):
    assert column(cells).tolist() == values


@pytest.mark.parametrize(
    "cells",
    [
        ["0x10", "0x11"],
        ["$1", "€2"],
        ["1", "2", "3+", "3+", "1", "2"],
        ["1-2", "3-4"],
        ["1.2.3", "1.2.4"],
        ["+", "-"],
    ],
)
def test_what_only_resembles_numbers_stays_as_written(cells):
    assert column(cells).tolist() == cells


@pytest.mark.parametrize(("cell", "separator"), [("1,234", ","), ("1,234", "\t"), ("1.234", ";")])
def test_a_column_that_fits_both_marks_is_asked_about(cell, separator):
    with pytest.raises(ExplorerError, match=f"“v”, {cell} .*decimal="):
        column([cell, "7"], separator=separator)
    values = {column([cell, "7"], separator=separator, decimal=mark)[0] for mark in ".,"}
    assert values == {1.234, 1234}


def test_other_columns_settle_the_mark():
    assert read(b"a;b\n1,234;0,5\n").frame["a"][0] == 1.234
    assert read(b"a;b\n1,234;0.5\n").frame["a"][0] == 1234


@pytest.mark.parametrize("slip", ["5,NaN", "inf", "1e999", "1..2", "n/k"])
def test_one_bad_cell_among_9000_is_reported(slip):
    cells = [f"{number}.5" for number in range(9000)]
    cells[7000] = slip
    result = reading(cells)
    assert result.frame["v"].isna().to_numpy().nonzero()[0].tolist() == [7000]
    assert result.frame["v"][8999] == 8999.5
    assert result.bad_cells == (BadCell(7002, "v", slip),)


def test_none_is_a_category_and_na_is_shown():
    result = reading(["None", "NA", "Brick", "NA", "Na"])
    assert result.frame["v"].fillna("gap").tolist() == ["None", "gap", "Brick", "gap", "Na"]
    assert result.missing == {"NA": 2}
    assert "“NA” was read as missing (2 in all) in: v." in result.notes()
    assert column(["None", "NA"], keep=["NA"]).tolist() == ["None", "NA"]
    assert column(["None"]).tolist() == ["None"]


def test_markers_among_numbers():
    result = reading(["1", "?", "", "None", "#DIV/0!", "-200,0", "-200", "2,5"], missing=[-200])
    np.testing.assert_array_equal(result.frame["v"], [1, *[np.nan] * 6, 2.5])
    assert result.missing == dict.fromkeys(["?", "", "None", "#DIV/0!", "-200,0", "-200"], 1)
    assert result.bad_cells == ()


def test_rows_with_gaps_are_all_kept():
    frame = pd.DataFrame(np.arange(1460 * 4).reshape(-1, 4) + 0.5, columns=list("abcd"))
    frame = frame.mask(np.eye(4, dtype=bool)[np.arange(1460) % 4])
    pd.testing.assert_frame_equal(read(frame.to_csv(index=False).encode()).frame, frame)


def test_spellings_are_merged_into_the_commonest():
    result = reading(["male", " Male", "Male ", "MALE", "New\xa0York", "New  York", "Zu\u0308rich", "Zürich"])
    assert result.frame["v"].tolist() == ["Male"] * 4 + ["New York"] * 2 + ["Zürich"] * 2
    assert result.columns[1].merged == (("male", "Male"), ("MALE", "Male"))
    assert column(["AA", "Aa", "aa"]).nunique() == 3
    assert column(["A區", "Ａ區", "A區", "B區"]).tolist() == ["A區", "A區", "A區", "B區"]


@pytest.mark.parametrize(
    "cell",
    [
        "2024-01-31",
        "2024/1/31",
        "31.01.2024",
        "1/31/2024",
        "2024年1月31日",
        "31 Jan 2024",
        "January 31, 2024",
    ],
)
def test_dates(cell):
    assert column([cell, ""]).tolist() == [pd.Timestamp(2024, 1, 31), pd.NaT]


def test_dates_keep_their_time():
    assert column(["2024-01-31 9:05", "2024-01-31T10:00:01"]).tolist() == [
        pd.Timestamp(2024, 1, 31, 9, 5),
        pd.Timestamp(2024, 1, 31, 10, 0, 1),
    ]


@pytest.mark.parametrize("cell", ["01/02/2024", "109/07/01", "18.00.00", "18:00", "2024-02-31"])
def test_doubtful_dates_stay_text(cell):
    assert column([cell, cell]).tolist() == [cell, cell]


def test_kinds_can_be_corrected():
    assert column(["007", "20"], kinds={"v": "category"}).cat.categories.tolist() == ["007", "20"]
    assert column(["NA", "a", "A"], kinds={"v": "text"}).tolist() == ["NA", "a", "A"]
    np.testing.assert_array_equal(column(["1", "x", "y"], kinds={"v": "number"}), [1, np.nan, np.nan])
    assert column(["2024-01-31", "x", "y"], kinds={"v": "date"}).isna().tolist() == [False, True, True]
    with pytest.raises(ExplorerError, match="“v” cannot be read as dates"):
        column(["01/02/2024"], kinds={"v": "date"})


def test_the_frame_can_be_edited():
    frame = read(b"a,b\n1,1.5\n2,2.5").frame
    frame.iloc[0] = [7, 8]
    assert frame.to_numpy().tolist() == [[7, 8], [2, 2.5]]


def test_every_note_is_translated():
    text = "Title\na;b;c\n1,5%;x;?\n2%;X;1\noops;x;\n3%;y;2\n"
    result = read(text.encode())
    with speaking("zh-TW"):
        chinese = result.notes()
    assert len(chinese) == 10
    assert not set(chinese) & set(result.notes())
