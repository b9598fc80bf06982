import pytest
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeRegressor

from explorer import load
from explorer.learning.models import MODELS
from explorer.learning.steps import last
from explorer.panels.pages import PAGES, open_panel
from explorer.panels.shelf import Shelf
from explorer.panels.view import View


def shown(page, **query):
    view = View({key: str(value) for key, value in query.items()})
    return last(open_panel(PAGES[page], view).draw(view))


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("table", ["salary", "iris"])
def test_both_pages_agree_on_every_model(model, table):
    folds, curve = (shown(page, model=model, table=table, k=3).facts for page in ("folds", "complexity"))
    assert folds["mean"] == pytest.approx(curve["validation"], rel=1e-9)


def test_the_default_table_shows_a_clear_u():
    facts = shown("complexity").facts
    assert min(facts["first_validation"], facts["last_validation"]) > 1.4 * facts["best_validation"]


def test_sorted_rows_ruin_unshuffled_folds():
    assert shown("folds", table="iris", k=3, row_order="table").facts["mean"] == 1
    rows = load("wave").split()[0].frame.sort_index().sort_values("y", kind="stable")
    tree = DecisionTreeRegressor(max_depth=3, random_state=0)
    theirs = -cross_val_score(tree, rows[["x"]], rows["y"], scoring="neg_mean_squared_error").mean()
    assert shown("folds", table="wave", row_order="sorted").facts["mean"] == pytest.approx(theirs, rel=1e-9)
    assert theirs > shown("folds", table="wave").facts["mean"]


def test_leave_one_out_has_a_fold_per_row():
    assert shown("folds", one_out=1, rows=30).facts["k"] == 24


def test_the_folds_slider_stops_where_the_rows_do_and_says_why(tmp_path):
    (tmp_path / "t.csv").write_text("x,y\n" + "".join(f"{n * n},{'ab'[n > 10]}\n" for n in range(15)))
    slider = PAGES["folds"].panels[0].controls(View({"table": "file:t.csv"}, Shelf([tmp_path])))[0]
    assert slider.texts == ["2", "3"] and "“b” has 3" in slider.hint


@pytest.mark.parametrize("table", ["salary", "wave"])
def test_the_fits_axes_hold_still_along_rows_and_hold_every_point(table):
    def ranges(**settings):
        view = View({"table": table} | settings)
        layout = last(PAGES["complexity"].panels[0].draw(view)).pictures[1].layout
        low, high = layout["yaxis"]["range"]
        assert low < view.train.y.min() and view.train.y.max() < high
        return (*layout["xaxis"]["range"], low, high)

    assert ranges(rows="60") == ranges() == ranges(rows="1000") == ranges(noise="0.25")
    assert ranges(noise="2.25") == ranges(noise="3") != ranges()
    ranges(rows="20000", noise="5")


def test_the_error_axis_is_the_same_whichever_k_comes_first(monkeypatch):
    monkeypatch.setattr("explorer.panels.complexity.curve.QUICK_SECONDS", 60)
    monkeypatch.setattr("explorer.panels.sharing._jobs", {})
    charts = [shown("complexity", k=k).pictures[0] for k in (2, 8, 5)]
    assert len({tuple(chart.layout["yaxis"]["range"]) for chart in charts}) == 1
