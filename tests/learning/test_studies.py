"""The studies of the second lecture, each against plain scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from sklearn import model_selection
from sklearn.feature_selection import SelectKBest
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from explorer.errors import ExplorerError
from explorer.learning import steps
from explorer.learning.ensembles import ensembles_steps
from explorer.learning.features import drop_features_steps, with_near_copy, with_noise
from explorer.learning.fitting import fit
from explorer.learning.importance import importance, importance_steps
from explorer.learning.leakage import leakage_steps, noise_table
from explorer.learning.nodes import Rule, tree_nodes
from explorer.learning.probing import probe, telling_features
from explorer.learning.resampling import learning_curve_steps, redraw_splits_steps
from explorer.learning.steps import last
from explorer.learning.validation import baseline
from explorer.tables.builtin import load
from explorer.tables.dataset import Dataset
from tests import reference
from tests.learning.examples import TASKS, close, table


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize(("model", "params"), [("forest", {"n_estimators": 4}), ("linear", {})])
def test_permutation_importance_is_scikit_learns(model, params, task):
    features, target, data = table(task)
    by_fold = []
    for train, held_out in reference.folds(task, 2, seed=5).split(features, target):
        pipeline = reference.pipeline(features, model, task, 5, **params).fit(
            features.iloc[train], target[train]
        )
        found = permutation_importance(
            pipeline,
            features.iloc[held_out],
            target[held_out],
            scoring=reference.SCORING[task],
            n_repeats=3,
            random_state=5,
        )
        by_fold.append(found.importances_mean)
    ours = importance(data, model, k=2, seed=5, repeats=3, **params)
    assert list(ours.index) == list(features)
    close(ours["permutation"], np.mean(by_fold, axis=0))
    close(ours["permutation_std"], np.std(by_fold, axis=0))


def test_impurity_and_weights_are_by_original_column():
    data = load("salary")
    features = data.frame.drop(columns="Salary")
    shares = reference.pipeline(features, "tree").fit(features, data.y)[-1].feature_importances_
    close(importance(data, "tree")["impurity"], [*shares[:2], shares[2:].sum()])
    line = reference.pipeline(features, "linear").fit(features, -data.y)
    city = line[:-1].transform(features)[:, 2:] @ line[-1].coef_[2:]
    flipped = Dataset.from_frame(features.assign(y=-data.y), "y")
    close(importance(flipped, "linear", scaling="none")["weight"], [*line[-1].coef_[:2], city.std()])


def test_noise_fools_impurity_but_not_permutation():
    found = importance(with_noise(load("salary")), "forest", n_estimators=20)
    assert found.impurity["noise"] > found.impurity["EducationLevel"]
    assert found.permutation["noise"] < found.permutation["EducationLevel"] / 2


def test_near_copies_are_close_and_names_stay_distinct():
    data = with_near_copy(with_near_copy(load("salary"), "YearsExperience"), "City")
    frame = with_noise(with_noise(data)).frame
    assert 0.98 < frame.YearsExperience.corr(frame.YearsExperience_copy) < 1
    assert 0.85 < (frame.City == frame.City_copy).mean() < 1
    assert abs(frame.noise.corr(frame.noise_)) < 0.25


def test_dropping_a_feature():
    features, target, data = table("regression")
    rest = features.drop(columns="town")
    scores = model_selection.cross_val_score(
        reference.pipeline(rest, "ridge"),
        rest,
        target,
        cv=reference.folds(data.task),
        scoring=reference.SCORING[data.task],
    )
    close(last(drop_features_steps(data, "ridge", ["town"])).validation, [-scores])
    alone = last(drop_features_steps(load("wave"), "linear"))
    close(alone.validation[0], baseline(load("wave")).validation)
    assert alone.change[0] > 0


@pytest.mark.parametrize("task", TASKS)
def test_learning_curve_is_scikit_learns(task):
    features, target, data = table(task, rows=77)
    _sizes, *scores = model_selection.learning_curve(
        reference.pipeline(features, "tree", task, 2),
        features,
        target,
        train_sizes=[12, 51],
        cv=reference.folds(task, 3, 2),
        scoring=reference.SCORING[task],
        shuffle=True,
        random_state=2,
    )
    ours = last(learning_curve_steps(data, "tree", [12, 51], k=3, seed=2))
    close([ours.train, ours.validation], reference.errors(task, scores))
    assert last(learning_curve_steps(data, "knn", k=3, n_neighbors=20)).sizes[0] == 20


def test_single_splits_scatter_more_than_k_fold_means():
    data = load("salary").split()[0]
    features, draws = data.frame.drop(columns="Salary"), last(redraw_splits_steps(data, "linear", 20))
    line = reference.pipeline(features, "linear")
    folds = [
        model_selection.ShuffleSplit(1, test_size=0.2, random_state=7),
        reference.folds(data.task, seed=7),
    ]
    scores = [
        model_selection.cross_val_score(line, features, data.y, cv=cv, scoring="neg_mean_squared_error")
        for cv in folds
    ]
    close([draws.single[7], draws.k_fold[7]], [-each.mean() for each in scores])
    assert draws.single.std() > 3 * draws.k_fold.std()


def test_leakage_makes_noise_look_predictable():
    found, honest = last(leakage_steps()), make_pipeline(SelectKBest(k=20), LogisticRegression())
    scores = model_selection.cross_val_score(
        honest, *noise_table(100, 2_000, 0), cv=reference.folds("classification")
    )
    close(found.honest, 1 - scores)
    assert found.leaked.mean() < 0.25 < 0.35 < found.honest.mean()


@pytest.mark.parametrize(
    ("task", "mixed"), [("regression", True), ("classification", True), ("classification", False)]
)
def test_every_ensemble_size_is_that_estimator(task, mixed):
    data = table(task, mixed)[2]
    rows = probe(data, ["a"], 15).rows
    found, (fitted, held_out) = last(ensembles_steps(data, rows, trees=8, seed=2)), data.split(1 / 3, 2)

    def outputs(model, cases):
        return model.probabilities(cases) if data.classes else model.predict(cases)[:, None]

    for name, size in [("tree", 1), ("forest", 1), ("forest", 8), ("boosting", 8), ("boosting", 5)]:
        model = fit(fitted, name, seed=2, **{} if name == "tree" else {"n_estimators": size})
        growth = getattr(found, name)
        close(growth.outputs[size - 1], outputs(model, rows))
        close(
            [growth.train[size - 1], growth.validation[size - 1]],
            [model.error(fitted), model.error(held_out)],
        )
    actual = np.eye(len(data.classes))[fitted.y] if data.classes else fitted.y[:, None]
    close(found.residuals[5], actual - outputs(model, found.shown))
    close(found.members.mean(axis=0), found.forest.outputs[-1])


def test_later_steps_leave_earlier_results_alone(monkeypatch):
    monkeypatch.setattr(steps, "STEP_SECONDS", 0)
    data = load("wave")
    first, *_between, final = ensembles_steps(data, data, trees=3)
    assert (first.grown, final.grown) == (1, 3)
    assert np.isnan(first.forest.validation[1:]).all()
    first, *_between, final = importance_steps(data, "tree", k=2)
    assert first.permutation.isna().all()
    assert final.permutation.notna().all()


@pytest.mark.parametrize("task", TASKS)
def test_following_the_rules_by_hand_gives_the_trees_answers(task):
    features, _target, data = table(task)
    model, levels = fit(data, "tree"), ["low", "mid", "high"]
    root, medians = (
        tree_nodes(model, levels=50),
        {"a": features.a.median(), "b": features.b.median(), "level": "mid"},
    )

    def answer(node, row):
        if node.rule is None:
            return node.prediction
        name, test, value = node.rule.feature, node.rule.test, node.rule.value
        if test == "at most":
            cell = medians[name] if pd.isna(row[name]) else row[name]
            holds = levels.index(cell) <= levels.index(value) if name == "level" else cell <= value
        else:
            holds = row[name] == value if test == "is" else pd.isna(row[name])
        return answer(node.yes if holds else node.no, row)

    assert [answer(root, row) for _label, row in features.iterrows()] == model.predict(features).tolist()
    folded = tree_nodes(model, levels=1)
    assert folded.yes.yes is folded.no.yes is None
    assert folded.yes.leaves + folded.no.leaves == model.estimator.get_n_leaves()


def test_rules_read_well():
    values = [2019.5, float(np.float32(3.45)), 1_250_000.0, pd.Timestamp("2020-03-01"), "mid"]
    shown = ["x ≤ 2,019.5", "x ≤ 3.45", "x ≤ 1,250,000", "x ≤ 2020-03-01", "x ≤ mid"]
    assert [str(Rule("x", "at most", value)) for value in values] == shown


def test_a_probe_varies_its_features_and_holds_the_rest():
    features, _target, data = table("regression")
    model, grid = fit(data, "ridge"), probe(data, ["a", "town"], 7)
    assert grid.held == {"b": features.b.median(), "level": features.level.mode()[0]}
    assert grid.shape == (3, 7)
    row = pd.DataFrame([grid.held | {"a": features.a.max(), "town": "north"}])
    close(grid.predict(model)[1, -1], model.predict(row)[0])
    with pytest.raises(ExplorerError, match="two different"):
        probe(data, ["a", "a"])


def test_telling_features():
    assert telling_features(with_noise(load("salary"))) == ["YearsExperience"]
    assert set(telling_features(load("diabetes"), 2)) == {"bmi", "s5"}
    assert telling_features(load("wave"), 2) == ["x"]
