import csv
from contextlib import chdir
from io import StringIO

import numpy as np
import pandas as pd
from hypothesis import example, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from explorer.export.rows import DATA_FILE, data_file, read_rows
from explorer.export.script import Script
from explorer.tables.dataset import Dataset

TRICKY = [
    "NA",
    "None",
    "nan",
    "007",
    "7",
    "1e3",
    "True",
    "=1+1",
    "'=1+1",
    "''",
    " @a",
    "-",
    "a,b",
    'a"\nb',
    "a\rb",
]
TEXT = st.sampled_from(TRICKY) | st.text(
    st.characters(exclude_categories=["Cs", "Cc"]), min_size=1, max_size=5
)
ROW = st.tuples(
    st.none() | st.floats(-1e30, 1e30),
    st.none() | TEXT,
    st.none() | st.datetimes(pd.Timestamp("1900").to_pydatetime(), pd.Timestamp("2100").to_pydatetime()),
    TEXT,
)


@settings(max_examples=80)
@given(names=st.lists(TEXT, min_size=4, max_size=4, unique=True), rows=st.lists(ROW, max_size=6))
@example(names=TRICKY[7:11], rows=[(0.1 + 0.2, text, None, text) for text in TRICKY])
def test_the_file_reads_back_exactly_and_holds_no_formula(names, rows, tmp_path_factory):
    day = pd.Timestamp("2024-02-29")
    frame = pd.DataFrame([(1.0, "a", day, "yes"), (2.0, "b", day, "no"), *rows], columns=names)
    data = Dataset.from_frame(frame, names[3], features=names[:3])
    script, found, folder = Script(data), {}, tmp_path_factory.mktemp("rows")
    read_rows(script)
    (folder / DATA_FILE).write_bytes(content := data_file(data))
    with chdir(folder):
        exec(script.text, found)

    assert found["X"].columns.tolist() == names[:3]
    assert_array_equal(found["X"].iloc[:, [0, 2]].to_numpy(float), data.values[:, [0, 2]])
    assert found["X"][names[1]].fillna("").tolist() == frame[names[1]].fillna("").tolist()
    assert found["classes"][found["y"]].tolist() == frame[names[3]].tolist()
    assert np.array_equal(found["y"], data.y)
    header, *body = csv.reader(StringIO(content.decode("utf-8-sig"), newline=""))
    for cell in [*header, *(row[at] for row in body for at in (1, 3))]:
        assert not cell.lstrip().startswith(tuple("=+-@"))
