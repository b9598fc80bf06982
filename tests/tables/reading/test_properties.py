"""Whatever is written comes back, and nothing at all causes a crash."""

import csv
import random
from contextlib import suppress
from io import BytesIO, StringIO

import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.errors import ExplorerError
from explorer.tables.reading import KINDS, SEPARATORS, ReadOptions, read

FLOATS = st.floats(allow_nan=False, allow_infinity=False)
WORDS = st.sampled_from(["red", "dark blue", "a, b", "c;d", 'say "hi"', "None", "城市", "=1+1"])


@st.composite
def frames(draw, floats=FLOATS):
    rows = draw(st.integers(1, 12))

    def cells(values):
        return draw(st.lists(values, min_size=rows, max_size=rows))

    columns = {
        "count": cells(st.integers(-(10**15), 10**15)),
        "size (m)": [0.5, *cells(floats | st.none())[1:]],  # 0.5 shows the decimal mark
        "顏色": ["red", *cells(WORDS | st.none())[1:]],
    }
    return pd.DataFrame(columns)[draw(st.permutations(list(columns)))]


@settings(max_examples=150)
@given(
    frame=frames(),
    dialect=st.sampled_from([",.", ";.", ";,", "\t.", "\t,", "|.", ",,"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    gap=st.sampled_from(["", "NA", "?"]),
    title=st.sampled_from(["", "A title\n", "A title\n\n"]),
    footer=st.sampled_from(["", "\n", "Source: made up\n"]),
)
def test_text_round_trip(frame, dialect, encoding, ending, quoting, gap, title, footer):
    body = frame.to_csv(index=False, sep=dialect[0], decimal=dialect[1], quoting=quoting, na_rep=gap)
    content = (title + body + footer).replace("\n", ending).encode(encoding)
    pd.testing.assert_frame_equal(read(content).frame, frame, check_exact=True)


@given(frames(st.integers(-(10**9), 10**9).map(lambda number: number / 1000)))
def test_workbook_round_trip(frame):
    frame = frame.replace("=1+1", "two")  # which openpyxl would write as a formula
    frame.to_excel(file := BytesIO(), index=False)
    pd.testing.assert_frame_equal(read(file.getvalue()).frame, frame, check_exact=True)


@given(st.lists(st.from_regex(r"-?[0-9]{1,25}\.[0-9]{1,25}(e-?[0-9]{1,2})?", fullmatch=True), min_size=1))
def test_floats_are_pythons_to_the_bit(cells):
    values = read("\n".join(["x", *cells]).encode()).frame["x"]
    assert [value.hex() for value in values] == [float(cell).hex() for cell in cells]


@given(
    st.lists(st.integers(-(10**12), 10**12), min_size=1),
    st.sampled_from([",.", ".,", " ,", "'."]),
    st.sampled_from(["{}", "${}", "{} €", "{}%"]),
)
def test_grouped_numbers_round_trip(cents, marks, dress):
    cells = [dress.format(f"{cent / 100:,.2f}".translate(str.maketrans(",.", marks))) for cent in cents]
    csv.writer(text := StringIO()).writerows([("n", "sum"), *enumerate(cells)])
    assert read(text.getvalue().encode()).frame["sum"].tolist() == [cent / 100 for cent in cents]


PIECES = [
    *',,,;;\t\n\n\n\r"". -%$|e(#\0',
    "1",
    "23",
    "456",
    "a",
    "NA",
    "年",
    "１",
    "²",
    "2024-01-31",
    "Total",
    "  ",
]


def fuzz(seed):
    choose = random.Random(seed)
    pieces = choose.choices(PIECES, k=choose.randrange(40))
    if seed % 2:
        for place in range(0, 40, 8):
            pieces.insert(place, "\n1,2.5,a\n")
    options = {
        "header": choose.randrange(3),
        "separator": choose.choice(list(SEPARATORS)),
        "decimal": choose.choice(".,"),
        "kinds": {"V1": choose.choice(list(KINDS))},
        "missing": choose.choice(PIECES),
        "keep": choose.choice(PIECES),
    }
    chosen = {name: value for name, value in options.items() if choose.random() < 0.15}
    return "".join(pieces).encode(choose.choice(["utf-8", "utf-8", "utf-16", "gb18030"])), ReadOptions(
        **chosen
    )


def check(content, options):
    with suppress(ExplorerError):
        reading = read(content, options=options)
        assert reading.frame.columns.is_unique
        assert reading.frame.index.equals(pd.RangeIndex(len(reading.frame)))
        assert reading.frame.size
        assert reading.notes()


def test_any_text_gives_a_table_or_a_message():
    for seed in range(1500):
        check(*fuzz(seed))


def test_a_damaged_workbook_gives_a_table_or_a_message():
    pd.DataFrame({"x": [1, 2], "y": ["a", "b"]}).to_excel(file := BytesIO(), index=False)
    choose = random.Random(0)
    for _attempt in range(200):
        content = bytearray(file.getvalue())
        content[choose.randrange(len(content))] = choose.randrange(256)
        check(bytes(content), ReadOptions())
