import pandas as pd
import pytest

from explorer import Dataset, ExplorerError, load
from explorer.learning.probing import probe
from explorer.tables.cases import oddities, read_cases, typical_case
from explorer.tables.reading import ReadOptions


def test_a_mostly_empty_category_is_typically_empty():
    frame = pd.DataFrame({"pool": [None] * 8 + ["big"] * 2, "x": range(10, 110, 10), "y": range(10)})
    data = Dataset.from_frame(frame, "y")
    assert typical_case(data)["pool"] is None
    assert pd.isna(probe(data, ["x"]).held["pool"])


def test_a_header_in_another_case_is_matched_and_a_bad_row_is_named():
    data = load("salary")
    rows = read_cases(
        b"city,educationlevel,yearsexperience\nA,Master,5\nB,PhD,7\n", data.columns, ReadOptions()
    ).frame
    with pytest.raises(ExplorerError, match="Row 2: “PhD”"):
        oddities(data, rows)


def test_full_width_letters_name_the_same_column_and_category():
    data = load("salary")
    typed = "Ｃｉｔｙ,EducationLevel,YearsExperience\nＡ,Master,5\nＢ,Master,7\n"
    assert not oddities(data, read_cases(typed.encode(), data.columns, ReadOptions()).frame)
