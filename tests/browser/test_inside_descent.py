from playwright.sync_api import expect


def test_descent_takes_over_from_a_dragged_line(visit):
    user = visit(reduced_motion="no-preference").open(tab="hand")
    before = user.drawn()
    user.hold("Weight w", 0.9)
    expect(user.caption).not_to_contain_text("w = 0 ")
    assert all(now != then for now, then in zip(user.drawn(), before, strict=True))
    user.release()
    user.page.get_by_role("button", name="Let descent take over").click()
    expect(user.page.get_by_role("button", name="Pause")).to_be_visible()
    expect(user.caption).to_contain_text("w = 2.704")


def test_formulas_and_pictures_step_together(user):
    user.open(tab="step")
    sheet = user.page.locator(".stage-sheet")
    numbers, before = sheet.text_content(), user.drawn()
    user.page.get_by_role("button", name="Step forward").click()
    expect(user.caption).to_contain_text("From step 1,")
    assert sheet.text_content() != numbers
    assert all(now != then for now, then in zip(user.drawn(), before, strict=True))
    user.page.get_by_role("button", name="Step back").click()
    assert (sheet.text_content(), user.drawn()) == (numbers, before)


def test_a_click_on_the_contours_sets_the_start(user):
    user.open(tab="landscape")
    user.page.locator(".stage-canvas[data-picks]").first.click(position={"x": 400, "y": 80})
    user.page.wait_for_function("location.search.includes('start_y')")
    assert float(user.settings["start_x"]) > 75 and float(user.settings["start_y"]) > 15


def test_a_pinned_run_survives_a_reload(user):
    user.open(tab="compare")
    user.page.get_by_role("button", name="Pin this run").click()
    user.linked("pinned", '{"rate":"0.02"}').hold("Learning rate", 1)
    user.release().page.wait_for_function("new URLSearchParams(location.search).has('rate')")
    user.page.reload()
    expect(user.ready().caption).to_contain_text("diverges. Pinned: Batch at rate 0.02")
