import csv
import json

import pandas as pd
import pytest
from playwright.sync_api import expect

from explorer import fit, load
from explorer.tables.builtin import builtin_frame
from explorer.text import number

ODD_NAMES = ["<b>x</b>", "![a](b)", "=1+1", 'a"); print("']


@pytest.fixture
def big5(tmp_path):
    frame = builtin_frame("salary", rows=40)
    frame["EducationLevel"] = frame["EducationLevel"].cat.rename_categories(["高中以下", "大學", "碩士以上"])
    frame.columns = ["年資", "學歷", "城市", "薪水"]
    frame.to_csv(path := tmp_path / "薪水.csv", index=False, encoding="cp950")
    return path


def pick(user, label, option):
    user.pick(label, option)
    user.page.keyboard.press("Escape")


def test_a_big5_upload_survives_page_and_language_changes(user, big5):
    user.open("data").upload(big5)
    expect(user.caption).to_contain_text("40 rows to learn the number “薪水”")
    user.page.get_by_text("Check or correct the reading").click()
    expect(user.page.get_by_text("The text was read as Big5")).to_be_visible()
    user.go_to("Predict")
    expect(user.slider("年資")).to_be_visible()
    pick(user.ready(), "Language", "繁體中文")
    expect(user.caption).to_contain_text("預測「薪水」")


def test_another_visitor_is_asked_for_the_file_and_then_sees_the_same(visit, big5):
    owner = visit().open("data").upload(big5)
    owner.page.get_by_role("spinbutton", name="Seed", exact=True).fill("87")
    owner.page.keyboard.press("Enter")
    owner.linked("seed", "87")
    owner.go_to("Predict")
    expect(owner.caption).to_contain_text("predicts")
    other = visit().open("predict", wait=False, **owner.linked("seed", "87").settings)
    expect(other.page.get_by_text("Upload that file to see its numbers")).to_be_visible()
    expect(other.page.locator(".stage")).to_have_count(0)
    expect(other.page.get_by_text("年資")).to_have_count(0)
    expect(other.upload(big5).caption).to_have_text(owner.caption.inner_text())


def test_trying_another_target_or_table_loses_no_choice(user):
    features = '["bmi","bp","s5"]'
    user.open("data", table="diabetes", features=features)
    for target in ("bmi", "bp", "age"):
        pick(user, "Target", target)
        user.linked("target", target)
    pick(user, "Table", "iris")
    assert user.linked("table", "iris").settings == {"table": "iris"}
    pick(user, "Table", "diabetes")
    assert user.linked("target", "age").settings["features"] == features


def test_a_half_picked_order_is_kept_and_takes_effect_once_whole(user):
    pick(user.open("data"), "Order of City", "C")
    user.linked("order_so_far", '{"City":["C"]}').page.reload()
    expect(user.ready().page.get_by_text("2 more to pick")).to_be_visible()
    pick(user, "Order of City", "A")
    user.linked("order_so_far", '{"City":["C","A"]}')
    pick(user, "Order of City", "B")
    assert json.loads(user.linked("order_so_far", None).settings["order"]) == {"City": ["C", "A", "B"]}


def test_a_pasted_table_that_cannot_be_read_can_be_corrected(user):
    user.open("data").page.get_by_text("Or paste one").click()
    rows = [f"{at}\t{at},{at * 37 % 900 + 100}\t{at * at % 7 if at != 4 else ''}" for at in range(1, 12)]
    user.page.get_by_label("Cells copied").fill("\n".join(["id\tweight\ty", *rows]))
    user.page.get_by_role("button", name="Use this table").click()
    expect(user.page.locator(".message[role=alert]")).to_contain_text("weight")
    pick(user, "Decimal mark", "decimal comma")
    expect(user.page.get_by_text("Left out: id (row number)")).to_be_visible()
    expect(user.page.get_by_text("no target: 1.")).to_be_visible()
    pick(user.ready(), "Features", "id")
    expect(user.caption).to_contain_text("Features: 2")


def test_odd_column_names_stay_text(user, tmp_path):
    builtin_frame("salary").set_axis(ODD_NAMES, axis=1).to_csv(path := tmp_path / "odd.csv", index=False)
    markup = user.page.get_by_test_id("stMain").locator("b:not(.stage-counter), img")
    user.open("data").upload(path)
    expect(user.page.locator(".stage-sheet th")).to_have_text(["Row", *ODD_NAMES])
    expect(user.page.get_by_text("Order of ![a](b)")).to_be_visible()
    expect(user.page.locator(".stage-marks")).to_contain_text("<b>x</b>")
    expect(markup).to_have_count(0)
    user.go_to("Predict")
    expect(user.slider("<b>x</b>")).to_be_visible()
    expect(user.ready().page.get_by_test_id("stWidgetLabel").filter(has_text="![a](b)")).to_be_visible()
    assert download(user)[0] == [f"Predicted {ODD_NAMES[3]}", "<b>x</b>", "![a](b)", "'=1+1"]
    expect(markup).to_have_count(0)


def download(user, opened=False):
    if not opened:
        user.page.get_by_text("Many cases").click()
    with user.page.expect_download() as saved:
        user.page.get_by_role("button", name="CSV").click()
    return list(csv.reader(saved.value.path().read_text(encoding="utf-8-sig").splitlines()))


def test_a_case_is_typed_and_dragged_and_a_batch_is_downloaded(user):
    model = fit(load("salary").split()[0], "tree", max_depth=3)
    cases = pd.DataFrame({"YearsExperience": [2, 50], "EducationLevel": "Master", "City": ["C", "Z"]})
    user.open("predict", predictor="model", case='{"City":"C","EducationLevel":"Master"}')
    user.page.get_by_role("spinbutton", name="YearsExperience").fill("2")
    user.page.keyboard.press("Enter")
    expect(user.caption).to_contain_text(f"predicts {number(model.predict(cases)[0])}")
    user.ready().hold("YearsExperience", 1)
    expect(user.page.locator(".stage-notes")).to_contain_text("outside the training range")
    user.release().page.get_by_text("Many cases").click()
    user.page.get_by_label("Or type or paste them").fill(cases.to_csv(index=False))
    user.page.get_by_role("button", name="Predict these").click()
    expect(user.page.locator(".figures")).to_contain_text("no training row")
    assert [float(row[0]) for row in download(user.ready(), opened=True)[1:]] == list(model.predict(cases))
    assert "Z" not in user.settings["case"]
    user.page.get_by_label("Or type or paste them").fill(" ")
    user.page.get_by_role("button", name="Predict these").click()
    expect(user.page.locator(".figures tbody tr")).to_have_count(1)  # the traced case again


def test_the_published_test_error_is_reached_through_the_form(user, reference_tables):
    user.open("data", seed=87, iterations=20_000).upload(reference_tables / "Salary_Data2.csv")
    levels = ["高中以下", "大學", "碩士以上"]
    for count, level in enumerate(levels, 1):
        pick(user.ready(), "Order of EducationLevel", level)
        picked = json.dumps({"EducationLevel": levels[:count]}, ensure_ascii=False, separators=(",", ":"))
        user.linked("order" if count == len(levels) else "order_so_far", picked)
    user.go_to("Gradient descent")
    rate = user.page.get_by_role("textbox", name="Learning rate")
    rate.fill("0.001")
    rate.press("Enter")
    expect(user.linked("rate", "0.001").page.get_by_role("cell", name="18.12").first).to_be_visible()
