"""Each page's notebook is run, and must give the page's own numbers."""

import csv
import json
from io import BytesIO, StringIO
from zipfile import ZipFile

import nbformat
import numpy as np
import pytest
from numpy.testing import assert_allclose

from explorer.export.notebook import bundle
from explorer.export.pages import SCRIPTS
from explorer.learning.models import MODELS
from explorer.learning.steps import last
from explorer.panels.complexity.curve import CURVE
from explorer.panels.descent.running import current_run
from explorer.panels.pages import PAGES
from explorer.panels.shelf import Shelf, TableFile
from explorer.panels.tuning.plan import plan_of
from explorer.panels.tuning.searching import searching, winner_steps
from explorer.panels.view import View
from explorer.settings.tuning import GRIDS, TUNED
from explorer.settings.validation import ONE_OUT, ROW_ORDER
from explorer.tables.preparation import SCALINGS
from explorer.text import speaking
from tests.export.running import run_page

pytestmark = pytest.mark.filterwarnings(
    "ignore::UserWarning"
)  # scikit-learn's, which a student would see too
AWKWARD = ["<b>x</b>", "![a](b)", "=1+1", 'a"); print("', "到職日", "學歷 {0}", "許功蓋\\", "薪水'''"]
TASKS = [{"rows": "50"}, {"table": "moons", "rows": "50"}]


def check_descent(view, folder):
    names, facts = run_page("descent", view, folder)
    assert_allclose(names["theta"].ravel(), current_run(view).theta, rtol=1e-7, atol=1e-9)
    assert_allclose([names["train_error"], names["test_error"]], [facts["train"], facts["test"]], rtol=1e-9)


def check_complexity(view, folder):
    names, facts = run_page("complexity", view, folder)
    (shown,) = CURVE.tables(view).values()
    assert_allclose(names["errors"].reset_index(), shown.iloc[:, :3], rtol=1e-7, atol=1e-9)
    assert names["errors"].loc[facts["value"], "validation"] == pytest.approx(facts["validation"])


def check_tuning(view, folder):
    view = View({TUNED.key: "linear,tree"} | view.query | {"search": "run"}, view.shelf)
    names, _facts = run_page("tuning", view, folder)
    found = last(searching(view, plan_of(view)))
    assert names["searches"].keys() == found.keys()
    for model, search in found.items():
        assert_allclose(names["errors"][model], search.mean, rtol=1e-7, atol=1e-9)
        assert names["searches"][model].best_index_ == search.best_index
    tested = bool(view.data.classes) - names["winner"].score(names["X_test"], names["y_test"])
    assert tested == pytest.approx(last(winner_steps(view)).error(view.test))


def check_folds(view, folder):
    names, facts = run_page("folds", view, folder)
    (shown,) = PAGES["folds"].panels[0].tables(view).values()
    assert_allclose(names["errors"], shown.iloc[:, 1:], rtol=1e-7, atol=1e-9)
    assert names["errors"]["model_validation"].std(ddof=0) == pytest.approx(facts["std"])


def check_importance(view, folder):
    view = View({"importance_of": "tree"} | view.query, view.shelf)
    names, facts = run_page("importance", view, folder)
    (shown,) = PAGES["importance"].panels[0].tables(view).values()
    assert sorted(names["importance"].index) == sorted(shown.iloc[:, 0])
    assert_allclose(names["importance"].loc[shown.iloc[:, 0]], shown.iloc[:, 1:], rtol=1e-7, atol=1e-9)
    for name in ("error_with", "error_without"):
        assert names.get(name) == pytest.approx(facts.get(name))


CHECKS = {
    "descent": check_descent,
    "folds": check_folds,
    "importance": check_importance,
    "complexity": check_complexity,
    "tuning": check_tuning,
}


@pytest.fixture(scope="module")
def awkward():
    """A Big5 upload with gaps, dates, an order, a baseline, a one-row category and formulas."""
    random, text = np.random.default_rng(0), StringIO()
    writer = csv.writer(text)
    writer.writerow(AWKWARD)
    for row in range(60):
        x, level = random.normal(), random.integers(3)
        cells = [
            x,
            ["None", "007", "甲"][row % 3],
            ["=SUM(A1)", "'=x", "@乙", "+丙"][row % 4],
            "龜" if row == 7 else "丁戊"[row % 2],
            f"2024-{1 + row % 12:02}-{1 + row % 27:02}",
            ["高中", "大學", "碩士"][level],
            random.integers(100),
            30 + 5 * x + 4 * level + random.normal(),
        ]
        writer.writerow(
            ["" if at in (0, 1, 4, 5) and row % 11 == at else cell for at, cell in enumerate(cells)]
        )
    file = TableFile("薪水.csv", text.getvalue().encode("cp950"))
    query = {
        "table": file.address,
        "target": AWKWARD[-1],
        "features": json.dumps(AWKWARD),
        "order": json.dumps({AWKWARD[5]: ["高中", "大學", "碩士"]}),
        "baselines": json.dumps({AWKWARD[1]: "007"}),
    }
    return lambda **more: View(query | more, Shelf(uploads={file.address: file}))


def test_every_page_is_checked():
    assert CHECKS.keys() == SCRIPTS.keys()


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("table", ["salary", "moons", "penguins"])
def test_descent(table, scaling, tmp_path):
    check_descent(View({"table": table, "scaling": scaling, "iterations": "150", "seed": "3"}), tmp_path)


@pytest.mark.parametrize(("table", "size"), [("salary", 5), ("iris", 15)])
def test_descent_from_a_chosen_start(table, size, tmp_path):
    query = {
        "table": table,
        "start": str(list(range(size))),
        "rate": "0.01",
        "iterations": "7",
        "test_size": "0.3",
    }
    check_descent(View(query), tmp_path)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("task", TASKS, ids=["regression", "classes"])
def test_complexity(model, task, tmp_path):
    check_complexity(View(task | {"model": model, "k": "2"}), tmp_path)


@pytest.mark.parametrize("task", TASKS, ids=["regression", "classes"])
def test_tuning_every_model_with_edited_grids(task, tmp_path):
    grids = {
        "polynomial": {"degree": [1, 2], "fit_intercept": [True, False]},
        "forest": {"n_estimators": [3, 5], "max_depth": [2, None], "max_features": [1, 1.0]},
        "boosting": {"n_estimators": [5, 10], "subsample": [0.5]},
        "tree": {"max_depth": [3, 1]},
    }
    check_tuning(View(task | {TUNED.key: ",".join(MODELS), GRIDS.key: json.dumps(grids), "k": "2"}), tmp_path)


@pytest.mark.parametrize("task", TASKS, ids=["regression", "classes"])
@pytest.mark.parametrize(
    "more",
    [
        {"model": "polynomial"},
        {"model": "knn", "scaling": "robust", ROW_ORDER.key: "sorted"},
        {ROW_ORDER.key: next(order for order in ROW_ORDER.options if order not in ("shuffled", "sorted"))},
        {ONE_OUT.key: "1", "rows": "20"},
    ],
)
def test_folds(task, more, tmp_path):
    view = View(task | more)
    check_folds(view, tmp_path)
    assert not view.rejected


@pytest.mark.parametrize(
    "query",
    [
        {"importance_of": "forest", "add_noise": "1", "add_copy": "1", "copy_of": "City", "drop": "noise"},
        {"importance_of": "boosting", "table": "moons", "drop": "x1", "scaling": "none", "seed": "5"},
        {"table": "wave", "drop": "x"},
        {"table": "moons", "features": '["x2"]', "drop": "x2"},
    ],
)
def test_importance(query, tmp_path):
    check_importance(View(query | {"rows": "50", "k": "2"}), tmp_path)


def test_ties_that_hang_on_the_last_digit(reference_tables, tmp_path):
    query = {"table": "file:sindian_real_estate.xlsx", "model": "knn", "k": "2"}
    check_complexity(View(query, Shelf([reference_tables])), tmp_path)


@pytest.mark.parametrize("scaling", SCALINGS)
def test_tied_distances_fall_alike(scaling, tmp_path):
    check_complexity(View({"table": "iris", "model": "knn", "scaling": scaling, "k": "3"}), tmp_path)


@pytest.mark.parametrize("page", CHECKS)
@pytest.mark.parametrize(
    "more", [{}, {"target": AWKWARD[2], "model": "ridge"}], ids=["regression", "classes"]
)
def test_a_big5_upload_with_awkward_names(page, more, awkward, tmp_path):
    view = awkward(k="3", **more)
    assert sorted([*view.data.features, view.data.target]) == sorted(AWKWARD)
    assert {column.kind for column in view.data.columns} == {"number", "date", "ordered", "category"}
    with speaking("zh-TW"):
        CHECKS[page](view, tmp_path)


def test_a_baseline_that_some_folds_lack(awkward, tmp_path):
    view = awkward(model="linear", k="3", features=json.dumps([AWKWARD[0], AWKWARD[3]]))
    assert "DropBaseline" in SCRIPTS["complexity"](view).text
    check_complexity(view, tmp_path)


def test_the_notebook_is_valid_translated_and_says_where_its_table_is_from():
    with speaking("zh-TW"):
        packed = ZipFile(BytesIO(bundle("descent", SCRIPTS["descent"](View()), View())))
    assert packed.namelist() == ["descent.ipynb", "data.csv"]
    notebook = nbformat.reads(packed.read("descent.ipynb").decode(), 4)
    nbformat.validate(notebook)
    assert "合成" in notebook.cells[0].source
    comments = [
        line for cell in notebook.cells[1:] for line in cell.source.splitlines() if line.startswith("#")
    ]
    assert comments and not any(comment.isascii() for comment in comments)
