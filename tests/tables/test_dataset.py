import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import train_test_split

from explorer import Dataset, ExplorerError, least_squares, load, read_table
from explorer.tables.builtin import BUILTINS, builtin_frame
from explorer.tables.screening import CONSTANT, DATE, FREE_TEXT, ROW_NUMBER, likely_target


def test_reference_tables_give_their_known_features_task_and_target(reference_tables):
    for known in json.loads((reference_tables / "expected.json").read_text()):
        frame = read_table(reference_tables / known["file"])
        data = Dataset.from_frame(frame, frame.columns[known["target_position"]])
        assert (list(data.left_out), data.task) == (known["not_features"], known["task"]), known["file"]
        if "target_mean" in known:
            assert data.y.mean() == pytest.approx(known["target_mean"], rel=1e-12)
        else:
            assert (
                pd.Series(data.labels(data.y)).astype(str).value_counts().to_dict() == known["class_counts"]
            )
        assert len(data) == frame[data.target].notna().sum()


@given(st.sampled_from(["salary", "moons"]), st.floats(0.05, 0.9), st.integers(0, 2**32 - 1))
def test_the_split_is_scikit_learns(name, size, seed):
    frame, data = builtin_frame(name), load(name)
    strata = frame[data.target] if data.classes else None
    expected = train_test_split(frame, test_size=size, random_state=seed, stratify=strata)
    assert [list(part.index) for part in data.split(size, seed)] == [list(part.index) for part in expected]


def test_a_row_with_no_target_is_left_out_and_counted():
    data = Dataset.from_frame(pd.DataFrame({"x": [1, 2, 3, 4], "y": [3, 5, None, 9]}))
    line = least_squares(data, scaling="none")
    assert (len(data), data.rows_without_target) == (3, 1)
    assert (line.weights["x"], line.bias) == pytest.approx((2, 1))


def test_misleading_columns_are_left_out_visibly_and_reversibly():
    frame = pd.DataFrame(
        {
            "id": range(12),
            "who": list("abcdefghijkl"),
            "when": pd.date_range("2024-01-01", periods=12),
            "same": 0.1,
            "week": range(12),
            "y": np.arange(12.0) ** 2,
        }
    )
    data = Dataset.from_frame(frame)
    assert data.features == ["week"]
    assert data.left_out == {"id": ROW_NUMBER, "who": FREE_TEXT, "when": DATE, "same": CONSTANT}
    assert Dataset.from_frame(frame, features=["when", "id"]).features == ["id", "when"]
    assert Dataset.from_frame(frame[["id", "y"]]).features == ["id"]


def test_the_likely_target():
    assert likely_target(pd.DataFrame({"label": [0, 1, 1], "x": [1, 2, 4]})) == "label"
    assert likely_target(pd.DataFrame({"a": [0, 1, 1], "b": [1, 2, 4], "same": 1})) == "b"


@pytest.mark.parametrize(
    ("y", "task", "expected"),
    [([0, 1, 0], None, (0, 1)), ([0, 1, 2], None, ()), ([0, 1, 0], "regression", ()),
     ([2, 1, 0], "classification", (0, 1, 2)), (["b", "None", "b"], None, ("None", "b"))],
)  # fmt: skip
def test_the_task(y, task, expected):
    assert Dataset.from_frame(pd.DataFrame({"x": [1, 5, 2], "y": y}), task=task).classes == expected


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"target": "absent"}, "absent"),
        ({"features": []}, "No feature"),
        ({"ordered": {"City": ["A", "B"]}}, "“C” is missing from the order"),
        ({"ordered": {"City": ["A", "A", "B", "C"]}}, "each category once"),
        ({"baselines": {"City": "Z"}}, "baseline of “City”"),
        ({"target": "City", "task": "regression"}, "not a number"),
        ({"task": "classification"}, "2 to 50 classes"),
    ],
)
def test_mistakes_are_named(choices, words):
    with pytest.raises(ExplorerError, match=words):
        Dataset.from_frame(builtin_frame("salary"), **choices)


def test_impossible_splits_are_explained():
    data = Dataset.from_frame(pd.DataFrame({"x": [1, 4, 2, 8, 5], "y": list("aabbc")}))
    with pytest.raises(ExplorerError, match="Class “c”"):
        data.split()
    with pytest.raises(ExplorerError, match="each part needs at least 2"):
        data.take(slice(4)).split()


def test_an_empty_order_means_none():
    data = Dataset.from_frame(builtin_frame("salary"), ordered={"EducationLevel": []})
    assert (data.columns[1].kind, data.columns[1].categories) == (
        "category",
        ("Bachelor", "High school", "Master"),
    )


@pytest.mark.parametrize("name", BUILTINS)
def test_built_in_tables_come_back_as_they_went_in(name):
    data, frame = load(name), builtin_frame(name)
    assert data.left_out == {} and data.fingerprint == load(name).fingerprint
    pd.testing.assert_frame_equal(data.frame.astype(frame.dtypes)[frame.columns], frame)
    if BUILTINS[name].synthetic:
        assert len(load(name, rows=33)) == 33
        assert len({data.fingerprint, load(name, seed=1).fingerprint, load(name, noise=2).fingerprint}) == 3
