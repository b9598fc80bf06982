import json

import pandas as pd
import pytest

from explorer.tables.reading import ReadOptions, read, read_table


def test_every_reference_table_gives_its_known_values(reference_tables):
    for known in json.loads((reference_tables / "expected.json").read_text()):
        frame = read_table(reference_tables / known["file"])
        numeric = [place for place, dtype in enumerate(frame.dtypes) if dtype.kind in "if"]
        target = frame.iloc[:, known["target_position"]]

        assert frame.shape == (known["rows"], known["columns"]), known["file"]
        assert numeric == known["numeric_positions"], known["file"]
        assert target.name == known.get("target", f"V{known['target_position'] + 1}")
        assert set(known["not_features"]) <= set(frame)
        if "target_mean" in known:
            assert target.mean() == pytest.approx(known["target_mean"], rel=1e-12), known["file"]
        else:
            assert target.astype(str).value_counts().to_dict() == known["class_counts"]


@pytest.mark.parametrize(
    "name", ["california_housing.csv", "ames_train.csv", "penguins.csv", "islr_Advertising.csv"]
)
def test_clean_tables_equal_pandas(reference_tables, name):
    path = reference_tables / name
    expected = pd.read_csv(path, keep_default_na=False, na_values=["", "NA"])
    pd.testing.assert_frame_equal(read_table(path), expected, check_exact=True)


def test_air_quality_reports_its_bad_cell_and_takes_a_marker(reference_tables):
    reading = read(
        (reference_tables / "AirQualityUCI.csv").read_bytes(), options=ReadOptions(missing=("-200",))
    )
    assert [(cell.column, cell.text) for cell in reading.bad_cells] == [("C6H6(GT)", "5,NaN")]
    assert reading.frame.select_dtypes("number").min().min() > -200
    assert reading.frame["Date"][0] == pd.Timestamp(2004, 3, 10)
