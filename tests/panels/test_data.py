import numpy as np
import pytest

from explorer.learning.giveaway import giveaways
from explorer.learning.steps import last
from explorer.panels.data import ENCODE, SCALE, SPLIT, TABLE
from explorer.panels.shelf import Shelf, TableFile
from explorer.panels.view import View
from explorer.panels.warnings import warnings
from explorer.tables.builtin import BUILTINS, builtin_frame, load
from explorer.tables.dataset import Dataset


def uploaded(frame, **query):
    file = TableFile("t.csv", frame.to_csv(index=False).encode())
    return View({"table": file.address, **query}, Shelf(uploads={file.address: file}))


def test_columns_are_paged():
    view = View({"table": "breast_cancer", "column_page": "6"})
    assert len(TABLE.controls(view)[0].values) == 6
    assert last(TABLE.draw(view)).pictures[0].header == ["Row", "diagnosis"]


def test_the_table_is_shown_even_when_the_target_will_not_do():
    state = last(TABLE.draw(View({"target": "City", "task": "regression"})))
    assert "not a number" in state.caption and len(state.pictures) == 2


def test_the_split_follows_the_test_size():
    facts = last(SPLIT.draw(View({"test_size": "0.3"}))).facts
    assert (facts["train_rows"], facts["test_rows"]) == (140, 60)


def test_education_becomes_a_code_and_city_becomes_columns():
    key = last(ENCODE.draw(View({"column": "EducationLevel"}))).pictures[1]
    assert key.rows == [["High school", "0"], ["Bachelor", "1"], ["Master", "2"]]
    states = [last(ENCODE.draw(View({"baselines": value}))) for value in ENCODE.controls(View())[1].values]
    found = [(state.facts["baseline"], state.facts["feature_columns"]) for state in states]
    assert found == [("A", 2), ("B", 2), ("C", 2), ("", 3)]


def test_the_scaler_learns_from_the_training_rows_alone():
    view = View()
    facts, years = last(SCALE.draw(view)).facts, view.frame["YearsExperience"][view.train.index]
    assert (facts["centre"], facts["spread"]) == pytest.approx((years.mean(), years.std(ddof=0)))
    assert (facts["train_scaled_mean"], facts["train_scaled_std"]) == pytest.approx((0, 1))
    assert abs(facts["test_scaled_mean"]) > 0.01


def test_a_large_mean_keeps_the_digits_that_its_spread_needs():
    frame = builtin_frame("wave").set_axis(["year", "y"], axis=1)
    state = last(SCALE.draw(uploaded(frame.assign(year=2013 + frame["year"] / 10))))
    shown = float(state.caption.split("subtract ")[1].split(", then")[0].replace(",", ""))
    assert shown == pytest.approx(state.facts["centre"], abs=state.facts["spread"] / 1000)


@pytest.mark.parametrize("name", BUILTINS)
def test_honest_tables_raise_no_doubt(name):
    assert [found for seed in range(5) for found in giveaways(load(name).split(seed=seed)[0])] == []


@pytest.mark.parametrize(
    ("table", "leak"),
    [
        ("salary", lambda frame: np.log(frame["Salary"])),
        ("iris", lambda frame: frame["species"].str[:3]),
        ("iris", lambda frame: frame["species"].factorize()[0]),
        ("moons", lambda frame: (frame["moon"] == "upper") * 10 + frame["x1"]),
    ],
)
def test_the_target_in_disguise_is_named(table, leak):
    (warning,) = warnings(uploaded(builtin_frame(table).assign(leak=leak), target=BUILTINS[table].target))
    assert warning.startswith("leak: ")


def test_parts_that_add_up_to_the_target_are_named():
    frame = builtin_frame("diabetes").assign(total=lambda frame: frame["age"] + frame["bp"])
    assert giveaways(Dataset.from_frame(frame, "total")) == [("age", "bp")]
