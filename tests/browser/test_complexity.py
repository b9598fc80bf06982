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


def test_another_model_brings_its_own_axis(user):
    user.open("complexity", max_depth=9)
    user.page.get_by_label("Model", exact=True).select_option(label="Nearest neighbours")
    user.linked("model", "knn")
    expect(user.slider("Neighbours")).to_have_attribute("aria-valuetext", "5")
    assert "max_depth" not in user.settings
