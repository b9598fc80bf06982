import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder

from explorer import Dataset, ExplorerError, load
from explorer.tables.builtin import builtin_frame
from explorer.tables.distribution import distribution
from explorer.tables.preparation import SCALINGS, prepare


@given(st.sampled_from(list(SCALINGS)), st.integers(0, 1000), st.sampled_from([*"ABC", None]))
def test_the_matrix_is_scikit_learns(scaling, seed, baseline):
    frame = builtin_frame("salary", rows=80, seed=seed)
    frame.loc[::7, "YearsExperience"] = np.nan
    train, test = Dataset.from_frame(frame, baselines={"City": baseline}).split(0.25, seed)
    encoder = make_column_transformer(
        (SimpleImputer(strategy="median"), ["YearsExperience"]),
        (OrdinalEncoder(categories=[["High school", "Bachelor", "Master"]]), ["EducationLevel"]),
        (OneHotEncoder(drop=baseline and [baseline], sparse_output=False), ["City"]),
    )
    scaler = SCALINGS[scaling][1]
    theirs = make_pipeline(encoder, scaler() if scaler else "passthrough")
    steps, matrix = prepare(train, scaling)
    assert_allclose(matrix, theirs.fit_transform(frame.loc[train.index]), atol=1e-12)
    assert_allclose(steps.matrix(frame.loc[test.index]), theirs.transform(frame.loc[test.index]), atol=1e-12)
    assert_allclose(matrix, (steps.encode(train.values) - steps.centre) / steps.spread, atol=1e-12)
    assert steps.dropped == (((2, "ABC".index(baseline)),) if baseline else ())


def test_held_out_rows_teach_neither_scaler_nor_imputer():
    data = Dataset.from_frame(pd.DataFrame({"x": [1, 2, 3, 4, 100], "y": range(5)}))
    steps = prepare(data.take(slice(4)))[0]
    assert steps.centre[0] == 2.5
    assert steps.matrix(pd.DataFrame({"x": [None]}))[0, 0] == 0


@pytest.mark.parametrize("scaling", ["standard", "minmax", "robust"])
def test_a_constant_column_scales_to_zero(scaling):
    data = Dataset.from_frame(pd.DataFrame({"x": [0.1, 0.1, 0.1, 7], "y": range(4)}))
    assert_allclose(prepare(data.take(slice(3)), scaling)[1], 0, atol=1e-15)


def test_unseen_categories_are_zeros_and_empty_ones_have_a_column():
    data = Dataset.from_frame(pd.DataFrame({"c": ["A", "B", None, "B", "A", "C"], "y": range(6)}))
    steps = prepare(data.take(slice(5)), "none", drop_baseline=False)[0]
    assert steps.names == ["c_A", "c_B", "c_nan"]
    rows = pd.DataFrame({"c": ["C", "Z", None, " b "]})
    assert steps.matrix(rows).tolist() == [[0, 0, 0], [0, 0, 0], [0, 0, 1], [0, 1, 0]]


def test_too_many_encoded_columns_are_refused():
    frame = pd.DataFrame({"who": [f"p{at}" for at in range(2100)], "y": range(2100)})
    with pytest.raises(ExplorerError, match="“who”"):
        prepare(Dataset.from_frame(frame, features=["who"]))


@given(st.lists(st.none() | st.floats(-1e30, 1e30) | st.integers(-50, 50), min_size=1, max_size=30))
def test_a_distribution_counts_every_row_once(values):
    spread = distribution(pd.Series(values, dtype=float))
    assert spread.counts.sum() + spread.empty == len(values)


def test_ordered_categories_keep_their_order_in_a_distribution():
    assert distribution(load("salary").frame["EducationLevel"]).categories == (
        "High school",
        "Bachelor",
        "Master",
    )
