"""Sources, encodings, workbooks, options and limits."""

import datetime
import zipfile
from io import BytesIO, StringIO
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
import xlwt

from explorer.errors import ExplorerError
from explorer.tables.reading import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, ReadOptions, read, read_table

DATA = Path(__file__).parents[3] / "data"


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def saved(book):
    book.save(file := BytesIO())
    return file.getvalue()


def test_a_file_can_be_read_twice():
    file = BytesIO(b"x,y\n1,2\n")
    assert read_table(file).to_dict("list") == read_table(file).to_dict("list") == {"x": [1], "y": [2]}


@pytest.mark.parametrize(
    ("encoding", "names", "word"),
    [
        *((code, ["年資", "薪水"], "5") for code in ("cp950", "utf-8", "utf-8-sig", "utf-16")),
        ("cp950", ["學歷", "薪水"], "大學～碩士‧博士"),
        ("gb18030", ["学历", "工资"], "本科"),
        ("cp932", ["学歴", "給料"], "大学①です"),
        ("cp1252", ["Größe", "Preis €"], "Zürich"),
        ("utf-16-le", ["a", "b"], "c"),
    ],
)
@pytest.mark.parametrize("rows", [2, 20_000])
def test_encodings(encoding, names, word, rows):
    text = ",".join(names) + "\n" + "1,2.5\n" * rows + f"{word},3.5\n"
    frame = read_table(BytesIO(text.encode(encoding)), kinds={names[0]: "text"})
    assert (list(frame), frame.iloc[-1, 0]) == (names, word)


def test_the_encoding_can_be_corrected():
    assert list(read_table(BytesIO("цена,год\n1,2".encode("cp1251")), encoding="cp1251")) == ["цена", "год"]


def test_a_workbook_opens_at_its_table():
    day = datetime.date(2024, 1, 31)
    rows = [[None, "Survey"], [], [None, "x", "when", "ok", "text"], *[[None, 1.234, day, True, "1,5"]] * 3]
    content = xlsx(Notes=[["Read me"], ["Made in", 2024]], Data=rows, Other=[["z"], [7]])
    reading = read(content)
    assert (reading.sheets, reading.sheet, reading.header) == (("Notes", "Data", "Other"), "Data", 3)
    assert reading.frame.iloc[0].to_dict() == {
        "x": 1.234,
        "when": pd.Timestamp(day),
        "ok": "TRUE",
        "text": 1.5,
    }
    assert read_table(BytesIO(content), decimal=",")["x"][0] == 1.234
    assert read_table(BytesIO(content), sheet="Other").to_dict("list") == {"z": [7]}
    with pytest.raises(ExplorerError, match="Notes, Data, Other"):
        read_table(BytesIO(content), sheet="Absent")


def test_an_old_workbook():
    book = xlwt.Workbook()
    sheet = book.add_sheet("工作表1")
    for row, cells in enumerate([["年資", "薪水"], [1, 0.1 + 0.2], [2, 1e-7]]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    assert read(saved(book)).frame.to_dict("list") == {"年資": [1, 2], "薪水": [0.1 + 0.2, 1e-7]}


def test_a_stray_cell_far_away_is_refused():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    with pytest.raises(ExplorerError, match="row 1,048,576 and column 16,384"):
        read(saved(book))


def test_formatting_far_away_is_harmless():
    book = openpyxl.load_workbook(BytesIO(xlsx(Data=[["x"], [1]])))
    book.active["XFD1048576"].number_format = "0.00"
    assert read(saved(book)).frame.shape == (1, 1)


def test_a_workbook_that_unpacks_to_something_huge_is_refused():
    with (
        zipfile.ZipFile(
            file := BytesIO(xlsx(Data=[["x"], [1]])), "a", zipfile.ZIP_DEFLATED, compresslevel=1
        ) as archive,
        archive.open("xl/padding.xml", "w") as part,
    ):
        for _megabyte in range(501):
            part.write(bytes(2**20))
    with pytest.raises(ExplorerError, match="unpacks to more"):
        read(file.getvalue())


def test_the_limits():
    assert read(b"x\n" + b"1\n" * MAX_ROWS).frame.shape == (MAX_ROWS, 1)
    assert read((b"1," * (MAX_COLUMNS - 1) + b"1\n") * 2).frame.shape == (2, MAX_COLUMNS)
    for content, limit in [
        (bytes(MAX_BYTES + 1), "100 MB"),
        (b"x\n" + b"1\n" * (MAX_ROWS + 1), "500,000 rows"),
        (b'"x"\n' + b"1\n" * (MAX_ROWS * 2), "500,000 rows"),
        ((b"1," * MAX_COLUMNS + b"1\n") * 2, "1,000 columns"),
    ]:
        with pytest.raises(ExplorerError, match=limit):
            read(content)


@pytest.mark.parametrize(
    "source",
    [
        "absent.csv",
        DATA,
        3,
        StringIO("x\n1"),
        BytesIO(b"\x89PNG\r\n\x1a\n" + bytes(range(256))),
        BytesIO(b"PK\x03\x04"),
    ],
)
def test_what_is_no_table_is_refused(source):
    with pytest.raises(ExplorerError):
        read_table(source)


@pytest.mark.parametrize(
    "options",
    [
        {"sep": ","},
        {"header": -1},
        {"header": 9},
        {"separator": "ab"},
        {"decimal": ";"},
        {"encoding": "hex"},
        {"encoding": "ascii"},
        {"kinds": "x"},
        {"kinds": {"x": "colour"}},
        {"kinds": {"absent": "text"}},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(ExplorerError):
        read_table(BytesIO("x,é\n1,2".encode()), **options)


def test_equal_corrections_make_one_cache_key():
    loose = ReadOptions(kinds={"b": "text", "a": "date"}, missing=-200)
    assert {loose} == {ReadOptions(kinds=(("a", "date"), ("b", "text")), missing=("-200",))}


@pytest.mark.parametrize(("name", "shape"), [("bike_rentals.csv", (120, 6)), ("房租.csv", (90, 6))])
def test_the_examples(name, shape):
    reading = read((DATA / name).read_bytes())
    assert (reading.frame.shape, reading.bad_cells) == (shape, ())
    assert reading.columns[-1].kind == "number"
