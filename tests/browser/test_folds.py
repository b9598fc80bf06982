from playwright.sync_api import expect


def test_pictures_follow_k_while_the_mouse_is_down(user):
    before = user.open("folds").drawn()
    user.hold("Folds (K)", 1)
    expect(user.caption).to_contain_text("over 20 folds")
    assert all(now != then for now, then in zip(user.drawn(), before, strict=True))
    user.release().linked("k", "20")


def test_stepping_through_the_folds(user):
    user.open("folds").page.get_by_role("button", name="Back to the start").click()
    expect(user.caption).to_contain_text("Fold 1 trains on 128 rows")
    first = user.drawn()[0]
    user.page.get_by_role("button", name="Step forward").click()
    expect(user.caption).to_contain_text("Fold 2 trains")
    assert user.drawn()[0] != first


def test_a_tab_is_kept_in_the_link(user):
    user.open("folds").page.get_by_text("Leakage").click()
    expect(user.linked("tab", "leakage").caption).to_contain_text("columns of noise")
