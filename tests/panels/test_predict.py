import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from explorer import ExplorerError, fit, load
from explorer.charts.wire import Parts
from explorer.learning.contributions import contributions
from explorer.learning.models import MODELS
from explorer.learning.steps import last
from explorer.panels.predict import TRACE
from explorer.panels.predict.batch import new_cases, predictions
from explorer.panels.shelf import Shelf, TableFile
from explorer.panels.tuning.searching import winner_steps
from explorer.panels.view import View


def state(**query):
    return last(TRACE.draw(View(query)))


def test_the_published_prediction(reference_tables):
    query = {
        "table": "file:Salary_Data2.csv",
        "order": json.dumps({"EducationLevel": ["高中以下", "大學", "碩士以上"]}),
        "seed": "87",
        "rate": "0.001",
        "iterations": "20000",
        "start": "[1,2,3,4,1]",
        "case": json.dumps({"YearsExperience": 5.3, "EducationLevel": "碩士以上", "City": "城市A"}),
    }
    facts = last(TRACE.draw(View(query, Shelf([reference_tables])))).facts
    assert (facts["prediction"], facts["total"], facts["start"]) == pytest.approx(
        (65.5362555, 65.5362555, 50.95)
    )


@pytest.mark.parametrize("name", ["linear", "polynomial", "ridge", "lasso", "tree"])
@pytest.mark.parametrize("table", ["salary", "moons", "iris"])
def test_contributions_add_up_to_scikit_learns_answer(table, name):
    train, test = load(table).split()
    model = fit(train, name)
    for at in range(5):
        row = test.frame[at : at + 1]
        parts, matrix = contributions(model, row), model.preparation.matrix(row)
        method = {"target": "predict", "share": "predict_proba"}.get(parts.unit, "decision_function")
        assert parts.total == pytest.approx(getattr(model.estimator, method)(matrix).max())


def test_a_trees_questions_are_answered_truly():
    train, test = load("salary").split()
    model = fit(train, "tree", max_depth=6)
    for _label, row in test.frame.iterrows():
        for rule, answer in contributions(model, row.to_frame().T).turns:
            cell, order = row[rule.feature], train.columns[1].categories
            if rule.feature == "EducationLevel":
                assert answer == (order.index(cell) <= order.index(rule.value))
            else:
                assert answer == (cell == rule.value if rule.test == "is" else np.float32(cell) <= rule.value)


def test_descent_on_two_classes_traces_the_log_odds():
    facts = state(table="moons").facts
    assert facts["probability"] == pytest.approx(1 / (1 + np.exp(-abs(facts["total"]))))


@pytest.mark.parametrize("table", ["salary", "penguins"])
@pytest.mark.parametrize("model", MODELS)
def test_every_model_is_traced_or_says_why_not(table, model):
    shown = state(table=table, predictor="model", model=model)
    assert ("no weights" in shown.caption) == (model in ("forest", "boosting", "knn"))


def test_the_tuning_winner_predicts():
    with pytest.raises(ExplorerError, match="no winner yet"):
        state(predictor="winner")
    view = View(
        {
            "predictor": "winner",
            "search": "run",
            "case": '{"YearsExperience":3,"EducationLevel":"Master","City":"A"}',
        }
    )
    row = pd.DataFrame([json.loads(view.query["case"])])
    assert last(TRACE.draw(view)).facts["prediction"] == last(winner_steps(view)).predict(row)[0]


@pytest.mark.parametrize("predictor", ["descent", "model"])
def test_the_slider_moves_the_case_and_the_axes_hold_still(predictor):
    states = [state(predictor=predictor, case=value) for value in TRACE.controls(View())[-1].values]
    assert states[0].facts["prediction"] < states[-1].facts["prediction"]
    assert len({Parts().picture(each.pictures[1])["base"] for each in states}) == 1
    assert "outside the training range" in states[-1].notes[0]


def test_an_unseen_category_is_pointed_out_and_a_bad_case_falls_back():
    assert "no training row" in state(case='{"City":"Z"}').notes[0]
    view = View({"case": '{"YearsExperience":"many"}'})
    assert last(TRACE.draw(view)).facts == state().facts and view.rejected == ["case"]


def test_a_diverged_run_predicts_nothing():
    with pytest.raises(ExplorerError, match="diverged"):
        state(rate="5")


@pytest.mark.parametrize(
    "text",
    ["City,who,EducationLevel,YearsExperience\nA,Li,Master,5.5", "5.5,Master,A", "5.5\tmaster\ta\n" * 2,
     "YearsExperience;EducationLevel;City\n5,5;Master;A"],
)  # fmt: skip
def test_cases_are_read_by_name_or_in_order(text):
    view = View()
    model, rows = fit(view.train, "linear"), new_cases(view, TableFile("", text.encode())).frame
    expected = model.predict(
        pd.DataFrame({"YearsExperience": [5.5], "EducationLevel": "Master", "City": "A"})
    )
    assert_allclose(predictions(model, view.train, rows)["Predicted Salary"], expected[0])


@pytest.mark.parametrize("text", ["Years,EducationLevel,City\n1,Master,A", "1,Master\n2,Master"])
def test_a_missing_column_is_named(text):
    with pytest.raises(ExplorerError, match="YearsExperience"):
        new_cases(View(), TableFile("", text.encode()))


def test_each_odd_row_of_a_batch_is_marked_and_no_column_is_overwritten():
    train = View().train
    rows = pd.DataFrame(
        {"YearsExperience": [5, 99, None], "EducationLevel": "Master", "City": list("AAZ"), "Caution": 1}
    )
    table = predictions(fit(train, "tree"), train, rows)
    fine, far, odd = table["Caution*"]
    assert fine == "" and "outside" in far and "median" in odd and "no training row" in odd
    assert table["Caution"].tolist() == [1, 1, 1]
