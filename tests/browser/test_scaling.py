from playwright.sync_api import expect


def test_all_four_lanes_follow_the_rate_while_the_mouse_is_down(user):
    user.open("scaling")
    before = user.drawn()
    user.hold("Learning rate", 0.7)
    expect(user.caption).to_contain_text("unscaled, descent diverges")
    assert [now != then for now, then in zip(user.drawn(), before, strict=True)] == [True] * 4


def test_the_outlier_turns_the_neighbours_and_not_the_tree(user):
    user.open("scaling", tab="outlier")
    expect(user.page.get_by_text("Nearest neighbours: admit 5:0")).to_be_visible()
    user.hold("The outlier's TOEFL", 1)
    expect(user.page.get_by_text("Nearest neighbours: refuse 4:1")).to_be_visible()
    expect(user.page.get_by_text("Decision tree: admit")).to_be_visible()
    user.release().linked("outlier", "990")


def test_a_race_that_is_slow_to_start_still_plays(visit):
    user = visit(reduced_motion="no-preference")
    user.open("scaling", wait=False, table="moons", rows=40_000)
    expect(user.page.get_by_role("button", name="Pause")).to_be_visible()
