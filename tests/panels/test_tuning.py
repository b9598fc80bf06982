import json

import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.tree import DecisionTreeRegressor

from explorer.errors import ExplorerError
from explorer.learning.steps import last
from explorer.panels.shelf import Shelf
from explorer.panels.tuning import GRID, REPORT
from explorer.panels.tuning.searching import winner_steps
from explorer.panels.view import View
from explorer.tables.builtin import builtin_frame
from explorer.ui.pages.tuning import read_values

SMALL = {"table": "wave", "tuned": "linear,tree,knn"}
RUN = SMALL | {"search": "run"}


def shown(panel, query, shelf=None):
    return last(panel.draw(View(query, shelf)))


def pressed(panel, query, key, value=None):
    (control,) = [each for each in panel.controls(View(query)) if each.key == key]
    return query | {**control.also, key: value or control.values[0]}


def test_the_size_is_shown_before_any_work():
    state = shown(GRID, SMALL)
    assert state.facts == {"settings": 1 + 24 + 12, "folds": 5, "fits": 185}
    assert state.progress is None and "185 fits" in state.caption
    assert [row[0] for row in shown(REPORT, SMALL).pictures[0].rows] == ["Baseline"]
    with pytest.raises(ExplorerError, match="no winner yet"):
        last(winner_steps(View(SMALL)))


def test_the_best_cell_is_scikit_learns():
    train, grid = View(SMALL).train, {"max_depth": [1, 2, 3, 4, 6, 8], "min_samples_leaf": [20, 10, 5, 1]}
    folds = KFold(5, shuffle=True, random_state=0)
    theirs = GridSearchCV(
        DecisionTreeRegressor(random_state=0), grid, cv=folds, scoring="neg_mean_squared_error"
    )
    theirs.fit(train.values, train.y)
    facts = shown(GRID, RUN | {"cell_x": "0.8", "cell_y": "2.3"}).facts
    assert facts["best_error"] == pytest.approx(-theirs.best_score_, rel=1e-9)
    clicked = theirs.cv_results_["params"].index({"max_depth": 2, "min_samples_leaf": 5})
    assert facts["cell_error"] == pytest.approx(-theirs.cv_results_["mean_test_score"][clicked], rel=1e-9)


def test_stop_keeps_what_is_done_and_does_no_more():
    query = RUN | {"seed": "41"}
    next(state for state in GRID.draw(View(query)) if state.progress)
    stopped = pressed(GRID, query, "search")
    first, again = shown(GRID, stopped), shown(GRID, stopped)
    assert first.caption.startswith("Stopped after") and "after 0 " not in first.caption
    assert again.caption == first.caption and not first.lasting
    with pytest.raises(ExplorerError, match="no winner yet"):
        last(winner_steps(View(stopped)))
    assert "best_error" in shown(GRID, pressed(GRID, stopped, "search")).facts


def test_a_large_grid_is_refused_with_its_size():
    grid = {"max_depth": list(range(1, 61)), "min_samples_leaf": list(range(1, 51))}
    state = shown(GRID, RUN | {"tuned": "tree", "grids": json.dumps({"tree": grid})})
    assert "15,000 fits" in state.caption and state.progress is None


def test_the_seal_and_the_count():
    assert "winner_test" not in shown(REPORT, RUN).facts
    opened = pressed(REPORT, RUN, "opened")
    facts, view = shown(REPORT, opened).facts, View(opened)
    assert (facts["openings"], facts["winner_test"]) == (1, last(winner_steps(view)).error(view.test))
    assert facts["baseline_test"] == pytest.approx(((view.test.y - view.train.y.mean()) ** 2).mean())
    for change in ({"k": "4"}, {"seed": "1"}, {"tuned": "tree"}, {"grids": '{"tree":{"max_depth":[2]}}'}):
        resealed = shown(REPORT, opened | change).facts
        assert "winner_test" not in resealed and resealed["openings"] == 1
    twice = shown(REPORT, pressed(REPORT, opened | {"k": "4"}, "opened"))
    assert twice.facts["openings"] == 2 and twice.notes


def test_the_test_rows_change_no_rank_and_no_choice(tmp_path):
    frame = builtin_frame("wave")
    frame.to_csv(tmp_path / "a.csv", index=False)
    held_out = frame.index.isin(View(SMALL).test.index)
    frame.assign(y=frame["y"].mask(held_out, 50 - frame["y"])).to_csv(tmp_path / "b.csv", index=False)
    query, shelf = RUN | {"opened": "yes", "target": "y"}, Shelf([tmp_path])
    views = [View(query | {"table": f"file:{name}.csv"}, shelf) for name in "ab"]
    winners = [last(winner_steps(view)) for view in views]
    assert len({(each.name, str(each.params)) for each in winners}) == 1
    first, second = (REPORT.tables(view)["Leaderboard"] for view in views)
    pd.testing.assert_frame_equal(first.drop(columns="Test error"), second.drop(columns="Test error"))
    assert (first["Test error"] < second["Test error"]).all()
    assert first["Validation error"][:-1].is_monotonic_increasing


def test_five_rows_have_a_winner(tmp_path):
    (tmp_path / "t.csv").write_text("x,y\n1,3\n2,5\n3,7\n4,9\n5,11")
    view = View({"table": "file:t.csv", "tuned": "linear,knn", "search": "run"}, Shelf([tmp_path]))
    assert last(winner_steps(view)).name == "linear"


def test_typed_values():
    assert list(map(repr, read_values("[1, 1.0，１ none; 'sqrt' nan True]"))) == [
        "1", "1.0", "None", "'sqrt'", "'nan'", "True",
    ]  # fmt: skip
