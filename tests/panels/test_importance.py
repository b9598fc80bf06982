from explorer.learning.steps import last
from explorer.panels.importance import MOST_BARS, draw, tables
from explorer.panels.view import View
from tests.pictures import mark


def facts(**query):
    return last(draw(View(query))).facts


def test_noise_fools_impurity_but_not_permutation():
    found = facts(add_noise="1")
    assert (found["noise_impurity_rank"], found["noise_permutation_rank"]) == (2, 4)
    assert found["noise_permutation"] < found["noise_permutation_std"]


def test_a_near_copy_takes_credit_and_covers_for_the_original():
    alone, copied = facts(drop="YearsExperience"), facts(add_copy="1", drop="YearsExperience")
    assert copied["original"] == alone["top"] == "YearsExperience"
    assert copied["original_permutation"] < 0.7 * alone["top_permutation"]
    assert copied["error_change"] < 0.2 * alone["error_change"]


def test_a_wide_table_draws_a_few_and_lists_them_all():
    view = View({"table": "breast_cancer", "importance_of": "tree", "add_noise": "1"})
    names = mark(last(draw(view)).pictures[0], "names").text
    assert len(names) == MOST_BARS and any(name.startswith("+ noise") for name in names)
    assert [len(table) for table in tables(view).values()] == [31]
