"""What each scene says, checked against what it computes before and after the reveal."""

import re

import pytest
from pytest import approx

from explorer.learning.steps import last
from explorer.lectures import BUILT_IN
from explorer.lectures.files import read_lecture
from explorer.panels.pages import PAGES, open_panel
from explorer.panels.view import View
from explorer.text import LANGUAGES

SCENES = {
    scene.title["en"]: scene for path in BUILT_IN.values() for scene in read_lecture(path.read_bytes()).scenes
}
CLAIMS = {
    "Fit a line by hand": lambda was, now: now["cost"] < 1.01 * now["lowest"] < was["cost"] / 2,
    "Add features": lambda was, now: (
        (now["first"], now["used"] - was["used"]) == ("bmi", 9)
        and now["weight"] < 0.8 * was["weight"]
        and now["cost"] < was["cost"]
    ),
    "Encode the words": lambda was, now: (
        (was["kind"], now["kind"], now["feature_columns"]) == ("ordered", "category", 2)
    ),
    "Set rows aside": lambda was, now: (
        was["test_rows"] == now["test_rows"] and was["test_mean"] != now["test_mean"]
    ),
    "Scale from the training rows": lambda was, now: (
        now["train_scaled_mean"] == approx(0) and abs(now["test_scaled_mean"]) > 0.01
    ),
    "One step": lambda was, now: (
        now["next_b"] == approx(-now["rate"] * now["gradient_b"])
        and now["start_cost"] - now["next_cost"] > now["next_cost"] - now["cost"] > 0
    ),
    "Let it run": lambda was, now: now["cost"] == approx(now["lowest"]) and now["lowest"] > 1,
    "Raise the learning rate": lambda was, now: (
        now["rate"] == 0.7
        and now["limit"] / 2 < now["rate"] < now["limit"]
        and now["arrival"] < 100 == was["iterations"] < was["arrival"] / 10
    ),
    "Past the limit": lambda was, now: (
        was["rate"] < now["limit"] < now["rate"] and now["cost"] > now["start_cost"]
    ),
    "Change the scaling": lambda was, now: all(
        now["standard_steps"] < now[f"{other}_steps"]
        and now["standard_lowest"] == approx(now[f"{other}_lowest"])
        for other in ("none", "minmax", "robust")
    ),
    "Predict a new case": lambda was, now: (
        float(now["value"]) == 5.3 and now["prediction"] < now["start"] < was["prediction"]
    ),
    "Draw the split again": lambda was, now: now["single_std"] > 3 * now["mean_std"],
    "Step through the folds": lambda was, now: now["lowest"] < now["mean"] < now["highest"],
    "Grow a tree": lambda was, now: (
        was["leaves"] == 2 and now["train"] < was["train"] and now["validation"] < was["validation"]
    ),
    "Too deep": lambda was, now: (
        now["train"] < was["train"] / 10 and now["validation"] > 1.3 * now["best_validation"]
    ),
    "Add noise": lambda was, now: now["best"] < was["best"],
    "Add rows": lambda was, now: (
        now["many"] == 10 * was["many"] and now["gap"] < min(was["gap"], now["first_gap"]) / 3
    ),
    "Add trees": lambda was, now: (
        max(now["forest_validation"], now["boosting_validation"]) < now["tree_validation"]
        and now["forest_validation"] < 0.7 * was["forest_validation"]
        and now["boosting_last_validation"] > now["boosting_validation"]
    ),
    "Run the grid": lambda was, now: now["near_ties"] > now["cells"] / 2,
    "Open the test set": lambda was, now: (
        "winner_test" not in was and now["winner"] == was["winner"] and now["openings"] == 1
    ),
    "Add a noise column": lambda was, now: (
        now["noise_impurity_rank"] < now["noise_permutation_rank"] == now["features"]
    ),
    "Two scales": lambda was, now: (
        now["none_share"] < 5
        and now["standard_share"] > 40
        and now["none_votes"] != now["standard_votes"]
        and now["none_tree"] == now["standard_tree"]
    ),
    "An outlier": lambda was, now: (
        max(now["minmax_share"], now["standard_share"]) < 5
        and now["robust_share"] == approx(was["robust_share"])
    ),
    "Leakage": lambda was, now: now["leaked"] < 0.25 and now["honest"] == approx(0.5, abs=0.1),
}


def staged(scene, settings):
    view = View(settings)
    panel = open_panel(PAGES[scene.page], view)
    facts, keys = last(panel.draw(view)).facts, {control.key for control in panel.controls(view)}
    assert view.rejected == []
    return facts, keys


@pytest.mark.parametrize("title", SCENES)
def test_the_claim_holds(title):
    scene = SCENES[title]
    (was, before), (now, after) = (
        staged(scene, scene.settings),
        staged(scene, {**scene.settings, **scene.reveal}),
    )
    assert CLAIMS[title](was, now), (was, now)
    assert set(scene.controls or ()) <= before | after
    quoted = {frozenset(re.findall(r"\{(\w+)\}", answer)) for answer in scene.answer.values()}
    assert len(quoted) == 1 and quoted.pop() <= set(now)


@pytest.mark.parametrize("title", SCENES)
def test_everything_is_said_in_every_language(title):
    for words in (SCENES[title].title, SCENES[title].question, SCENES[title].answer, SCENES[title].notes):
        assert list(words) == list(LANGUAGES) and all(words.values())
