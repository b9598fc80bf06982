"""Separators, headers, titles and footnotes."""

import pandas as pd
import pytest

from explorer.errors import ExplorerError
from explorer.tables.reading import ReadOptions, read

PEOPLE = {
    "age": [31, 45, 27, 52],
    "city": ["New York", "Oslo", "Oslo", "New York"],
    "pay": [1.5, 2.25, 3.0, 4.5],
}
HEADER = "age,city,pay\n"
ROWS = "31,New York,1.5\n45,Oslo,2.25\n27,Oslo,3.0\n52,New York,4.5\n"
CLEAN = HEADER + ROWS

SAVED = {
    "clean": CLEAN,
    "no final line end": CLEAN.strip(),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "double spaced": CLEAN.replace("\n", "\r\r\n"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "full-width commas": CLEAN.replace(",", "，"),
    "European": CLEAN.replace(",", ";").replace(".", ","),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "aligned": CLEAN.replace(",", "    "),
    "aligned with decimal commas": CLEAN.replace(",", "    ").replace(".", ","),
    "spaces and quotes": CLEAN.replace("New York", '"New York"').replace(",", " "),
    "space before quotes": CLEAN.replace("New York", '"New York"').replace(",", ", "),
    "title": "Pay survey\n\n" + CLEAN,
    "title with a comma": "Pay survey, 2024\n" + CLEAN,
    "padded title": "Pay survey,,\n,,\n" + CLEAN,
    "export details": "Source:,Lab\nYear:,2024\nRows,4\n\n" + CLEAN,
    "comments": "# made by hand, in 2024, for class\n" + CLEAN,
    "group names": "Person,,Money\n" + CLEAN,
    "units": HEADER + "(years),,(k$)\n" + ROWS,
    "dashes for units": HEADER + "-,,-\n" + ROWS,
    "footnote": CLEAN + "Pay is in thousands.\n",
    "padded footnotes": CLEAN + "說明:,,\n單位為千元,,\n",
    "footnote with commas": CLEAN + "\nSource: a survey, made up, 2024\n",
    "total": CLEAN + "Total,,11.25\n",
    "total under a category": CLEAN + ",合計,11.25\n",
    "empty rows and columns": "\n\n" + "".join(f",{line},,\n,,,,,\n" for line in CLEAN.splitlines()),
    "separator after data rows only": HEADER + ROWS.replace("\n", ",\n"),
    "joined files": CLEAN.replace("27,", HEADER + "27,"),
    "comment among rows": CLEAN.replace("27,", "# second day\n27,"),
    "Markdown": "|age|city|pay|\n|---|---|---|\n"
    + "".join(f"|{r}|\n" for r in ROWS.splitlines()).replace(",", "|"),
}


def table(text, **options):
    return read(text.encode(), options=ReadOptions(**options)).frame


@pytest.mark.parametrize("way", SAVED)
def test_a_table_is_the_same_however_it_was_saved(way):
    pd.testing.assert_frame_equal(table(SAVED[way]), pd.DataFrame(PEOPLE))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x\n1\n2\n3\n4", {"x": [1, 2, 3, 4]}),
        ("0.1\n0.1\n0.1", {"V1": [0.1, 0.1, 0.1]}),
        ("net price\n1,5\n2,25\n3", {"net price": [1.5, 2.25, 3]}),
        ("name\nAnn Lee\nBo Chen", {"name": ["Ann Lee", "Bo Chen"]}),
        ("City\nA\nB\nA\nC", {"City": ["A", "B", "A", "C"]}),
        ("1,3\n2,5\n3,7", {"V1": [1, 2, 3], "V2": [3, 5, 7]}),
        ("0,1\n1,3\n2,5", {"V1": [0, 1, 2], "V2": [1, 3, 5]}),
        ("1,5;2,5\n3,5;4,5", {"V1": [1.5, 3.5], "V2": [2.5, 4.5]}),
        ("x y\n1 2\n3 4", {"x": [1, 3], "y": [2, 4]}),
        ("x,y\n100,201\n200,401", {"x": [100, 200], "y": [201, 401]}),
        ("x,y\n1,3\n2,5\n3,\n4,9", {"x": [1, 2, 3, 4], "y": [3, 5, None, 9]}),
        ("x,y\n1,\n2,5\n3,7\n4", {"x": [1, 2, 3, 4], "y": [None, 5, 7, None]}),
        ("x,y\n?,?\n2,5\n3,7", {"x": [None, 2, 3], "y": [None, 5, 7]}),
        ("who,y\nAnn,1\nBo,2\nCy,", {"who": ["Ann", "Bo", "Cy"], "y": [1, 2, None]}),
        ("who,y\nAnn,ill\nBo,2\nCy,3\nDi,4", {"who": ["Ann", "Bo", "Cy", "Di"], "y": [None, 2, 3, 4]}),
        ("a,1\nb,2\na,3", {"V1": ["a", "b", "a"], "V2": [1, 2, 3]}),
        ("oops,1.5\n2,2.5\n3,3.5\n4,4.5", {"V1": [None, 2, 3, 4], "V2": [1.5, 2.5, 3.5, 4.5]}),
        ("年資,學歷\n5.3,碩士", {"年資": [5.3], "學歷": ["碩士"]}),
        ("years\tcity\n5\t", {"years": [5], "city": [float("nan")]}),
        ("years,city\n,A", {"years": [float("nan")], "city": ["A"]}),
        ("size,city\nbig,A", {"size": ["big"], "city": ["A"]}),
        ("x\n5", {"x": [5]}),
        ("5.3,A", {"V1": [5.3], "V2": ["A"]}),
        ("a,p\nb,q\na,q\nb,p", {"V1": ["a", "b", "a", "b"], "V2": ["p", "q", "q", "p"]}),
        ("land,2019,2020\nA,1.5,2\nB,3.5,4", {"land": ["A", "B"], "2019": [1.5, 3.5], "2020": [2, 4]}),
        ("0,1\n0.5,1.5\n2.5,3.5", {"0": [0.5, 2.5], "1": [1.5, 3.5]}),
        (",y\n0,5\n1,6", {"Unnamed: 0": [0, 1], "y": [5, 6]}),
        ('"x" "y"\n"1" 5 7\n"2" 6 8\n"3" 7 9', {"Unnamed: 0": [1, 2, 3], "x": [5, 6, 7], "y": [7, 8, 9]}),
        ("a,a,a.1,a\n1,2,3,4", {"a": [1], "a.2": [2], "a.1": [3], "a.3": [4]}),
        ('x,say\n1,"two\nlines"\n2,"a ""b"", c"', {"x": [1, 2], "say": ["two lines", 'a "b", c']}),
        ("x,tags\n1,a;b\n2,c;d", {"x": [1, 2], "tags": ["a;b", "c;d"]}),
        ("kind,y\nTotal,1\nPart,2\nTotal,3", {"kind": ["Total", "Part", "Total"], "y": [1, 2, 3]}),
        ("firm,a,b\nA,1,2\nSource: B,3,", {"firm": ["A", "Source: B"], "a": [1, 3], "b": [2, None]}),
        ("y,4.5,5.5,6.5\n1,3,2,1\n2,1,2,3", {"y": [1, 2], "4.5": [3, 1], "5.5": [2, 2], "6.5": [1, 3]}),
        ("say\nI have 3 cats\nI want 2 dogs", {"say": ["I have 3 cats", "I want 2 dogs"]}),
        ("q,x\n(none),\nb,1\nc,2", {"q": ["(none)", "b", "c"], "x": [None, 1, 2]}),
        ("#,y\n1,2\n2,4", {"#": [1, 2], "y": [2, 4]}),
        ("# x,y\n1,2\n2,4", {"# x": [1, 2], "y": [2, 4]}),
    ],
)
def test_small_tables(text, expected):
    pd.testing.assert_frame_equal(table(text), pd.DataFrame(expected))


def test_names_stay_text():
    names = ["<b>x</b>", "![a](b)", "=1+1", 'a"); print("', "{x}"]
    assert list(table(pd.DataFrame([range(5)], columns=names).to_csv(index=False))) == names


def test_the_layout_is_reported():
    reading = read(f"Survey\n\n{CLEAN}\nSource: made up\n".encode())
    assert (reading.header, reading.skipped_rows, reading.separator) == (3, (1, 9), ",")


def test_header_and_separator_can_be_corrected():
    assert table("1,2\n3,4\n5,6", header=1).to_dict("list") == {"1": [3, 5], "2": [4, 6]}
    assert table("a,b\nc,d", header=0).shape == (2, 2)
    assert table("x,y\n1,2\n3,4\n5,6", header=0).shape == (4, 2)
    assert table("1,5\n2,5", separator=";")["V1"].tolist() == [1.5, 2.5]


def test_many_short_rows_keep_their_order():
    lines = [f"{n},{n},{n}" if n % 3 else f"{n},{n}" for n in range(1, 4000)]
    for count in (100, len(lines)):
        frame = table("\n".join(["a,b,c", *lines[:count]]))
        assert frame["a"].tolist() == list(range(1, count + 1))
        assert frame["c"].isna().tolist() == (frame["a"] % 3 == 0).tolist()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no rows"),
        ("x,y\n", "no rows"),
        (CLEAN.replace("27,Oslo", "27,Oslo, Norway"), "Row 4 has more"),
        ("x,y\n1,5,2,5\n2,5,3,5", "Row 2 has more"),
        (CLEAN.replace("45,Oslo", '45,"Oslo'), "Row 3 has a quotation mark"),
        ("a  b  c\n1  2  3\n4     6\n7  8  9", "Row 3 is short"),
    ],
)
def test_broken_tables_are_refused_by_row(text, message):
    with pytest.raises(ExplorerError, match=message):
        table(text)
