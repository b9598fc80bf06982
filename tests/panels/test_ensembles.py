import pytest
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.metrics import mean_squared_error

from explorer.learning.steps import last
from explorer.panels.ensembles import draw
from explorer.panels.view import View


@pytest.mark.parametrize(("table", "rows"), [("salary", "200"), ("wave", "200"), ("moons", "1000")])
def test_a_forest_beats_one_tree_and_boosting_improves(table, rows):
    facts = last(draw(View({"table": table, "rows": rows, "trees": "200"}))).facts
    assert facts["forest_validation"] <= facts["tree_validation"]
    assert facts["boosting_train"] < facts["boosting_best_validation"] < facts["boosting_first_validation"]


def test_the_errors_are_scikit_learns():
    view = View({"table": "wave", "trees": "20"})
    facts, (fitted, held_out) = last(draw(view)).facts, view.train.split(1 / 3, 0)
    for name, kind in (("forest", RandomForestRegressor), ("boosting", GradientBoostingRegressor)):
        predicted = (
            kind(n_estimators=20, random_state=0).fit(fitted.values, fitted.y).predict(held_out.values)
        )
        assert facts[f"{name}_validation"] == pytest.approx(
            mean_squared_error(held_out.y, predicted), rel=1e-9
        )
