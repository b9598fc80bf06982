import json

from playwright.sync_api import expect


def press(user, name):
    user.page.get_by_role("button", name=name, exact=True).click()


def test_from_a_grid_to_a_prediction(user):
    user.open("tuning", tuned="tree")
    depths = user.page.get_by_role("textbox", name="max_depth")
    depths.fill("1, 2, 4, None")
    depths.press("Enter")
    expect(user.caption).to_contain_text("80 fits")
    press(user, "3. Search")
    expect(user.caption).to_contain_text("its best setting is max_depth=4")
    expect(user.page.get_by_role("button", name="Stop", exact=True)).to_have_count(0)
    user.linked("search", "run").page.locator(".stage-canvas").first.click(position={"x": 110, "y": 200})
    expect(user.caption).to_contain_text("at max_depth=1,")
    user.page.get_by_role("radio", name="None").press("Space")
    user.linked("cell_x", "3").page.get_by_text("4. Report").click()
    press(user, "Open the test set")
    expect(user.caption).to_contain_text("its test error")
    user.linked("openings", "1").page.get_by_role("link", name="Predict with the winner").click()
    user.linked("predictor", "winner")
    assert "/predict" in user.page.url and "grids" in user.settings


def test_stop(user):
    grids = json.dumps({"boosting": {"n_estimators": [2000], "max_depth": [2, 3, 4, 5, 6, 7]}})
    user.open("tuning", tuned="boosting", grids=grids)
    press(user, "3. Search")
    press(user, "Stop")
    user.linked("search", "stop")
    expect(user.caption).to_contain_text("Stopped after")


def test_ensembles_follow_the_slider(user):
    before = user.open("ensembles").drawn()
    user.hold("Trees", 1)
    expect(user.caption).to_contain_text("a forest of 200")
    assert [now != then for now, then in zip(user.drawn(), before, strict=True)] == [False, True, True, True]
    user.release().linked("trees", "200")


def test_importance_experiments(user):
    user.open("importance").page.get_by_label("Add a noise column").check()
    expect(user.caption).to_contain_text("Pure noise")
    user.page.get_by_label("Drop a feature").select_option(label="City")
    expect(user.caption).to_contain_text("without City")


def test_going_back_does_not_forget_an_opening(user):
    user.open("tuning", tuned="tree", search="run", tab="report")
    user.page.get_by_role("button", name="Open the test set").click()
    user.linked("openings", "1").page.go_back()
    user.page.get_by_role("button", name="Open the test set").wait_for()
    expect(user.page.locator(".stage-readouts dd").last).to_have_text("1")
