import pytest
from playwright.sync_api import expect


def counter(user):
    return user.page.locator(".stage-counter")


def press(user, name):
    user.page.get_by_role("button", name=name, exact=True).click()


def type_in(user, label, text):
    box = user.page.get_by_label(f"Exact value: {label}")
    box.fill(text)
    box.press("Enter")


def test_it_opens_playing_with_all_four_pictures_moving(visit):
    user = visit(reduced_motion="no-preference").open()
    press(user, "Pause")
    press(user, "Back to the start")
    before = user.drawn()
    user.page.reload()
    expect(user.page.get_by_role("button", name="Pause")).to_be_visible()
    expect(counter(user)).not_to_have_text("0")
    assert [now != then for now, then in zip(user.drawn(), before, strict=True)] == [True] * 4


def test_reduced_motion_opens_at_the_end_and_steps(user):
    user.open()
    expect(counter(user)).to_have_text("1,000")
    for name, reading in [
        ("Back to the start", "0"),
        ("Step forward", "1"),
        ("Step forward", "2"),
        ("Step back", "1"),
    ]:
        press(user, name)
        expect(counter(user)).to_have_text(reading)
    user.slider("Position").press("End")
    expect(counter(user)).to_have_text("1,000")


@pytest.mark.parametrize(("label", "key"), [("Learning rate", "rate"), ("Iterations", "iterations")])
@pytest.mark.parametrize("fetched", [False, True])
def test_pictures_follow_while_the_mouse_is_down(user, label, key, fetched):
    user.open()
    if fetched:
        user.ahead().page.route("**/stage/states", lambda route: route.abort())
    before, sentence = user.drawn(), user.caption.inner_text()
    user.hold(label, 0.2)
    expect(user.caption).not_to_have_text(sentence)
    assert [now != then for now, then in zip(user.drawn(), before, strict=True)] == [True] * 4
    assert key not in user.settings
    user.page.unroute("**/stage/states")
    user.release().page.wait_for_url(f"**{key}=*")
    sentence = user.caption.inner_text()
    user.page.reload()
    expect(user.caption).to_have_text(sentence)


def test_divergence_names_the_limit(user):
    user.open()
    type_in(user, "Learning rate", "0,9")
    expect(user.caption).to_contain_text("Rate 0.9 diverges")
    expect(user.caption).to_contain_text("The largest stable rate is 0.6591")
    assert "nan" not in user.linked("rate", "0.9").page.inner_text("body").lower()


def test_a_typed_mistake_is_refused_and_the_good_value_kept(user):
    box = user.open(iterations=50).page.get_by_label("Exact value: Iterations")
    for mistake in ("many", "2.5", "200000"):
        type_in(user, "Iterations", mistake)
        expect(box).to_have_js_property("validationMessage", "Type a whole number from 1 to 100,000.")
        expect(box).to_have_value("50")
    expect(counter(user)).to_have_text("50")
    type_in(user, "Learning rate", "-1")
    rate = user.page.get_by_label("Exact value: Learning rate")
    expect(rate).to_have_js_property("validationMessage", "Type a number above 0.")
    type_in(user, "Iterations", "2e3")
    user.linked("iterations", "2000")
