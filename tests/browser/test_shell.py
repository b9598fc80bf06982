import pytest
import segno
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from explorer.panels.pages import PAGES
from tests.driving import Visitor, serving

ADDRESSES = [page.address for page in PAGES.values()]


def test_the_browsers_language_is_used_and_can_be_switched(visit):
    user = visit(locale="zh-TW").open(rate=0.1)
    expect(user.slider("學習率")).to_be_visible()
    user.page.get_by_role("combobox", name="語言").click()
    user.page.get_by_role("option", name="English").click()
    expect(user.caption).to_contain_text("At rate 0.1")
    assert user.linked("lang", "en").settings == {"rate": "0.1", "lang": "en"}


def test_states_close_their_connection_so_that_dropping_one_stops_its_work(user):
    with user.page.expect_response("**/stage/states") as answer:
        user.open()
    assert answer.value.headers["connection"] == "close"


def test_the_playback_speed_is_in_the_link_and_leaves_the_place_alone(user):
    speed = user.open(speed=2).page.get_by_role("combobox", name="Speed")
    expect(speed).to_have_value("2")
    user.page.get_by_role("button", name="Back to the start").click()
    speed.select_option("0.5")
    user.linked("speed", "0.5")
    expect(user.page.locator(".stage-counter")).to_have_text("0")


def test_bad_values_in_a_link_fall_back_and_are_named(user):
    user.open("complexity", k="99", seed="x", table="nope", target="absent", max_depth="7")
    for name in ("Folds (K)", "Seed", "Table", "Target"):
        expect(user.page.locator(".stage-notes")).to_contain_text(name)
    expect(user.slider("Folds (K)")).to_have_value("5")
    expect(user.slider("Tree depth")).to_have_value("7")


def test_sharing_gives_the_link_a_scene_and_how_to_serve_the_room(user):
    user.open("complexity", max_depth=7).page.get_by_role("button", name="Share").click()
    menu = user.page.get_by_test_id("stPopoverBody")
    expect(menu).to_contain_text(f"{user.address}/complexity?max_depth=7&lang=en")
    expect(menu).to_contain_text("settings.max_depth = 7")
    expect(menu).to_contain_text("--host 0.0.0.0")


def test_a_page_reached_by_a_network_name_shows_its_qr_code(browser, server):
    user = Visitor(browser, server.address.replace("127.0.0.1", "room.localhost")).open(rate=0.1)
    user.page.get_by_role("button", name="Share").click()
    code = user.page.get_by_role("img", name="QR code of the link")
    link = f"{user.address}?rate=0.1&lang=en"
    expect(code).to_have_attribute("src", segno.make_qr(link).svg_data_uri(light="white", omitsize=True))
    assert code.bounding_box()["height"] > 300
    user.context.close()


def test_an_open_page_comes_back_after_a_restart(browser):
    with serving() as first:
        user = Visitor(browser, first.address).open("complexity", max_depth=7)
    with serving(port=int(first.address.rpartition(":")[2])):
        expect(user.page.locator('[data-test-connection-state="CONNECTED"]')).to_be_visible()
        user.slider("Tree depth").press("ArrowRight")
        expect(user.caption).to_contain_text("Tree depth 8")
        user.linked("max_depth", "8")
    user.context.close()


@pytest.mark.parametrize("address", ADDRESSES)
def test_every_page_fits_and_is_accessible(user, address):
    user.open(address, lang="zh-TW")
    expect(user.page.locator(".stage-caption[role=alert]")).to_have_count(0)
    if address not in ("data", "predict"):  # these begin with their forms
        box = user.page.locator(".stage").bounding_box()
        assert box["y"] + box["height"] <= 768
    found = Axe().run(user.page, context=".stage").response["violations"]
    assert [
        (each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")
    ] == []


@pytest.mark.parametrize("address", ADDRESSES[:3])
def test_the_main_pages_work_on_a_phone(visit, address):
    user = visit(width=390, height=844).open(address)
    for chart in user.page.locator(".stage-canvas").all():
        box = chart.bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= 390 and box["width"] > 300 and box["height"] > 200
    sentence = user.caption.inner_text()
    user.page.locator(".stage-controls [type=range]").first.press("ArrowRight")
    expect(user.caption).not_to_have_text(sentence)


def test_a_section_opens_and_closes_at_once_so_that_no_button_slides_from_under_a_click(user):
    section = user.open("predict").page.get_by_test_id("stExpander").filter(has_text="Many cases")
    expect(section.locator(".figures")).to_be_attached()
    toggle = """async section => {
        section.querySelector("summary").click();
        await new Promise(requestAnimationFrame);
        const first = section.offsetHeight;
        await Promise.allSettled(section.getAnimations({ subtree: true }).map(each => each.finished));
        await new Promise(requestAnimationFrame);
        return [first, section.offsetHeight];
    }"""
    opening, closing = section.evaluate(toggle), section.evaluate(toggle)
    assert opening[0] == opening[1] > closing[0] == closing[1]
