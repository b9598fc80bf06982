from playwright.sync_api import expect


def test_pictures_follow_both_sliders_while_the_mouse_is_down(user):
    user.open("complexity")
    before = user.drawn()
    user.hold("Tree depth", 1)
    expect(user.caption).to_contain_text("Tree depth 20 overfits")
    assert all(now != then for now, then in zip(user.drawn(), before, strict=True))
    assert "max_depth" not in user.settings
    user.release().linked("max_depth", "20")

    sentence = user.caption.inner_text()
    user.hold("Folds (K)", 0)
    expect(user.caption).not_to_have_text(sentence)
    user.release().linked("k", "2")


def test_axes_and_marks_after_a_drag_are_those_of_a_fresh_page(user):
    def shown():
        chart = user.page.locator(".stage-canvas").first
        line = chart.locator("[data-role=validation] path").get_attribute("d")
        return line, chart.locator(".ytick").all_text_contents()

    user.open("complexity")
    before = shown()
    user.hold("Noise", 0.6)
    user.hold("Noise", 1)
    user.release().linked("noise", "3")
    dragged = shown()
    user.open("complexity", noise=3)
    assert dragged == shown() and dragged[1] != before[1]


def test_another_model_brings_its_own_axis(user):
    user.open("complexity", max_depth=9)
    user.page.get_by_label("Model", exact=True).select_option(label="Nearest neighbours")
    user.linked("model", "knn")
    expect(user.slider("Neighbours")).to_have_attribute("aria-valuetext", "5")
    assert "max_depth" not in user.settings
