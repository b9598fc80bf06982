import csv
from io import StringIO

import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from explorer.export.spreadsheet import to_csv


def cells(frame):
    return list(csv.reader(StringIO(to_csv(frame).decode("utf-8-sig"), newline="")))


def test_excel_is_told_that_it_is_utf8():
    assert (
        to_csv(pd.DataFrame({"薪水": [-1.5, None], "c": "甲"}))
        == "\ufeff薪水,c\r\n-1.5,甲\r\n,甲\r\n".encode()
    )


def test_text_never_becomes_a_formula():
    frame = pd.DataFrame(
        {"=1+1": ["@x", " +1", "-a"], "c": pd.Categorical(["=A1", None, "b"]), "n": [-1, 2, 3]}
    )
    assert cells(frame) == [["'=1+1", "c", "n"], ["'@x", "'=A1", "-1"], ["' +1", "", "2"], ["'-a", "b", "3"]]


def test_repeated_column_names():
    assert cells(pd.DataFrame([["=a", 1]], columns=["x", "x"])) == [["x", "x"], ["'=a", "1"]]


@given(st.text('ab,"\n\r <![(薪'), st.floats(allow_nan=False))
def test_other_text_and_every_digit_come_back(text, value):
    header, row = cells(pd.DataFrame({text: [text], "n": [value]}))
    assert (header[0], row[0], float(row[1])) == (text, text, value)
