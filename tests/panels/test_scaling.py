from dataclasses import replace

import numpy as np
import orjson
import pytest
from sklearn.preprocessing import MinMaxScaler, RobustScaler, StandardScaler

from explorer.charts.wire import Parts
from explorer.learning.descent.problem import build_problem
from explorer.learning.descent.rescaled import rescaled
from explorer.learning.steps import last
from explorer.panels.messages import messages
from explorer.panels.pages import PAGES
from explorer.panels.scaling import DISTRIBUTIONS, MISTYPED, RACE
from explorer.panels.shelf import Shelf
from explorer.panels.view import View
from explorer.tables.preparation import SCALINGS
from tests.learning.descent.loop import textbook
from tests.pictures import mark

SCALERS = {"minmax": MinMaxScaler, "standard": StandardScaler, "robust": RobustScaler}


def state(panel, shelf=None, **query):
    return last(panel.draw(View({key: str(value) for key, value in query.items()}, shelf)))


def bases(shown):
    return [Parts().picture(picture).get("base") for picture in shown.pictures]


@pytest.mark.parametrize("scaling", SCALINGS)
def test_steps_and_limits_are_those_of_a_plain_loop(scaling):
    train, facts = View({"table": "wave"}).train, state(RACE, table="wave", rate=0.02).facts
    matrix = SCALERS[scaling]().fit_transform(train.values) if scaling in SCALERS else train.values
    design = np.column_stack([matrix, np.ones(len(matrix))])
    lowest = np.linalg.lstsq(design, train.y)[1][0] / len(design)
    costs = textbook(matrix, train.y, 0.02, 3000)[1]
    assert facts[f"{scaling}_steps"] == np.argmax(costs <= 1.01 * lowest) > 0
    assert facts[f"{scaling}_limit"] == pytest.approx(len(design) / np.linalg.eigvalsh(design.T @ design)[-1])


def test_standardising_wins_and_every_scaling_has_the_same_lowest_cost():
    shown = state(RACE)
    assert shown.facts["standard_steps"] * 5 < shown.facts["none_steps"]
    assert f"{shown.facts['standard_steps']:,} steps" in shown.caption
    assert [shown.facts[f"{key}_lowest"] for key in SCALERS] == pytest.approx(
        [shown.facts["none_lowest"]] * 3
    )


def test_unscaled_descent_diverges_first_and_the_lanes_keep_time():
    shown = state(RACE, rate=0.3)
    assert [shown.facts[f"{key}_diverged"] for key in SCALINGS] == [1, 0, 0, 0]
    assert {len(mark(lane, "path").x) for lane in shown.pictures} == {len(shown.playback.counter)}
    assert bases(shown) == bases(state(RACE))
    assert state(RACE, rate=2).caption.startswith("Every run diverges")


@pytest.mark.parametrize("table", ["salary", "moons"])
def test_each_lane_can_take_the_same_share_of_its_limit(table):
    facts = state(RACE, table=table, own_rates=1, rate=0.3, iterations=100).facts
    shares = [facts[f"{key}_rate"] / facts[f"{key}_limit"] for key in SCALINGS]
    assert shares == pytest.approx([0.3 / facts["standard_limit"]] * 4)


@pytest.mark.parametrize("scaling", SCALINGS)
def test_one_search_gives_the_optimum_under_every_scaling(scaling):
    train = View({"table": "iris", "features": '["sepal length (cm)","sepal width (cm)"]'}).train
    train = train.take(np.r_[np.arange(len(train)), 0:20])
    train = replace(train, y=np.r_[train.y[:-20], (train.y[-20:] + 1) % 3])  # so that no class stands apart
    problem = rescaled(build_problem(train), train, scaling)
    assert problem.lowest_cost == pytest.approx(build_problem(train, scaling).lowest_cost)
    assert np.abs(problem.gradient(problem.optimum)).max() < 1e-6


def test_the_lecture_figures(reference_tables):
    order = '{"EducationLevel":["高中以下","大學","碩士以上"]}'
    settings = {"table": "file:Salary_Data2.csv", "order": order, "seed": 87}
    facts = state(RACE, Shelf([reference_tables]), **settings, rate=0.001, start=[1, 2, 3, 4, 1]).facts
    assert [facts[f"{key}_steps"] for key in ("none", "minmax", "standard")] == [26_707, 18_025, 3_965]
    assert (round(facts["standard_limit"], 3), round(facts["none_limit"], 4)) == (0.384, 0.0228)


def test_only_min_max_bounds_and_only_the_training_rows():
    facts = state(DISTRIBUTIONS).facts
    assert facts["feature"] == "YearsExperience"
    assert (facts["minmax_min"], facts["minmax_max"]) == pytest.approx((0, 1))
    assert facts["minmax_test_max"] > 1 and facts["standard_max"] > 1
    assert (facts["standard_mean"], facts["standard_std"]) == pytest.approx((0, 1))
    assert (facts["robust_median"], facts["robust_iqr"]) == pytest.approx((0, 1))
    assert state(DISTRIBUTIONS, table="penguins", along="sex").facts["feature"].startswith("sex_")


def test_the_larger_scale_rules_until_scaled_and_an_outlier_undoes_both_usual_scalers():
    clean, spoilt = state(MISTYPED).facts, state(MISTYPED, outlier=990).facts
    assert clean["none_share"] < 3 < 40 < min(clean[f"{key}_share"] for key in SCALERS)
    assert [clean[f"{key}_votes"] for key in SCALINGS] == [1, 5, 5, 5]
    assert [spoilt[f"{key}_votes"] for key in SCALINGS] == [1, 1, 1, 5]
    assert spoilt["minmax_share"] < spoilt["standard_share"] < 5 < 40 < spoilt["robust_share"]
    assert spoilt["robust_kept"] == 5 > spoilt["standard_kept"]


def test_the_tree_never_changes():
    shown = [state(MISTYPED, outlier=score, scaling=key) for score in (120, 450, 990) for key in SCALINGS]
    regions = [mark(each.pictures[1], "region") for each in shown]
    assert len({(region.x.tobytes(), region.y.tobytes()) for region in regions}) == 1
    assert {each.facts[f"{key}_tree"] for each in shown for key in SCALINGS} == {1}
    assert [bases(each) for each in shown[:4]] == [bases(each) for each in shown[-4:]]


def test_a_late_race_shows_its_first_lane_before_the_others_are_ready(monkeypatch):
    monkeypatch.setattr("explorer.panels.messages._finished", {})
    view = View({"table": "iris", "seed": "3"})
    hurried = [orjson.loads(each.state) for each in messages(PAGES["scaling"], view, patience=0)]
    assert [len(each["pictures"]) for each in hurried] == [1] + [4] * (len(hurried) - 1)
    assert hurried[0]["progress"] == 0 and hurried[-1]["caption"] == last(RACE.draw(view)).caption
