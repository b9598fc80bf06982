"""Moving between pages, tabs, tables and languages."""

import pytest
from playwright.sync_api import expect

from explorer.panels.pages import PAGES


def asked_for(user):
    """Fills with the page and settings of each picture that the stage asks for."""
    asked = []

    def note(request):
        if request.url.endswith("/stage/states") and "ahead" not in (body := request.post_data_json):
            asked.append((body["page"], body["settings"]))

    user.page.on("request", note)
    return asked


def test_settings_flow_through_the_pages_and_back(user):
    user.open(table="diabetes", seed=4)
    user.go_to("Complexity")
    expect(user.slider("Tree depth")).to_be_visible()
    assert user.linked("seed", "4").settings == {"table": "diabetes", "seed": "4"}
    user.slider("Tree depth").press("ArrowRight")
    user.linked("max_depth", "4").page.go_back()
    expect(user.slider("Tree depth")).to_have_value("3")
    user.ready().page.go_back()
    expect(user.slider("Learning rate")).to_be_visible()
    assert user.ready().settings == {"table": "diabetes", "seed": "4"}


def test_back_returns_to_the_tab_that_was_left(user):
    user.open(tab="race").go_to("Complexity")
    expect(user.slider("Tree depth")).to_be_visible()
    user.ready().page.go_back()
    expect(user.slider("Learning rate")).to_be_visible()
    assert user.ready().settings == {"tab": "race"}


@pytest.mark.parametrize("press", [0, 60])
def test_a_typed_value_survives_a_click_on_the_menu(user, press):
    user.open(seed=3).page.get_by_label("Exact value: Learning rate").fill("0.25")
    user.go_to("Complexity", delay=press)
    expect(user.slider("Tree depth")).to_be_visible()
    assert user.linked("rate", "0.25").settings == {"seed": "3", "rate": "0.25"}


def test_clicks_draw_without_waiting_for_streamlit(user):
    heard = [True]

    def relay(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda message: heard and server.send(message))

    user.page.route_web_socket("**/stream", relay)
    user.open()
    heard.clear()
    user.open_tab("Race")
    expect(user.page.locator(".stage-sheet")).to_contain_text("Steps to arrive")
    user.pick("Table", "iris")
    expect(user.page.locator(".stage-grid")).to_contain_text("petal")
    user.pick("Language", "繁體中文")
    expect(user.slider("學習率")).to_be_visible()
    user.go_to("Complexity")
    expect(user.slider("樹的深度")).to_be_visible()
    assert user.settings == {}


def test_a_click_asks_once_for_the_view_that_the_link_then_has(user):
    user.open(tab="race", table="diabetes", target="bmi", seed=2, lang="en")
    asked, links = asked_for(user), []
    for page, act, key, value in [
        ("descent", lambda: user.pick("Table", "wave"), "table", "wave"),
        ("folds", lambda: user.go_to("Cross-validation"), "tab", None),
        ("folds", lambda: user.pick("Table", "diabetes"), "target", "bmi"),
        ("folds", lambda: user.open_tab("Leakage"), "tab", "leakage"),
    ]:
        act()
        user.linked(key, value).linked("seed", "2")
        links.append((page, user.settings))
    assert asked == links


def test_one_stage_serves_every_page(user):
    stage = user.open(seed=1).page.locator(".stage").element_handle()
    for page in [*PAGES.values()][::-1]:
        user.go_to(page.title)
        user.page.wait_for_url(f"{user.address}/{page.address}?seed=1")
        user.ready()
        expect(user.page.locator(".stage .misfit")).to_have_count(0)
        assert stage.evaluate("stage => stage.isConnected"), page.title


@pytest.mark.parametrize("name", ["importance", "tuning", "scaling"])
def test_a_page_looks_the_same_from_the_menu_as_from_its_link(user, name):
    def frames():
        boxes = "all => all.map(box => JSON.stringify(box.getBoundingClientRect()))"
        return user.ready().page.eval_on_selector_all(".stage .nsewdrag, .stage .ytick", boxes)

    user.open("ensembles", table="penguins").go_to(PAGES[name].title)
    user.page.wait_for_url(f"**/{name}?table=penguins")
    from_the_menu = frames()
    user.page.reload()
    assert from_the_menu == frames() != []


def test_a_click_that_is_taken_back_at_once_leaves_the_right_picture(user):
    user.open(seed=1)
    user.go_to("Complexity")
    user.page.wait_for_url("**/complexity?seed=1")
    user.ready().page.evaluate("""() => {
        const [descent, folds, complexity] = document.querySelectorAll("[data-testid=stTopNavLink]");
        folds.click();
        complexity.click();
    }""")
    expect(user.page.locator(".stage-grid")).to_contain_text("Time to fit")
    user.page.wait_for_url("**/complexity?seed=1")
    expect(user.ready().page.locator(".stage-grid")).to_contain_text("Time to fit")


def test_the_last_page_leaves_nothing_behind_during_slow_work(user):
    user.open("tuning", table="wave", rows=50_000, seed=17)
    expect(user.page.get_by_text("2. Edit the grids")).to_be_visible()
    user.go_to("Importance")
    expect(user.page.get_by_text("2. Edit the grids")).to_have_count(0)
    expect(user.page.locator(".stage")).to_have_attribute("data-state", "working")


def test_back_drops_a_change_that_the_link_has_not_heard_of(user):
    user.open(seed=3).go_to("Complexity")
    user.page.wait_for_url("**/complexity?seed=3")
    user.ready().slider("Tree depth").evaluate("""slider => {
        slider.stepUp();
        slider.dispatchEvent(new Event("change"));
        history.back();
    }""")
    user.slider("Iterations").press("ArrowLeft")
    user.page.wait_for_url("**iterations=**")
    assert "max_depth" not in user.settings


def test_a_new_page_opens_at_its_top(user):
    user.open().page.get_by_role("button", name="Download the animation").scroll_into_view_if_needed()
    expect(user.caption).not_to_be_in_viewport()
    user.go_to("Complexity")
    user.page.wait_for_url("**/complexity")
    expect(user.ready().caption).to_be_in_viewport()
