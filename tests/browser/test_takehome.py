from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from explorer.text import _, number, speaking
from tests.export.running import run_bundle


def download(user, button, folder):
    with user.page.expect_download() as started:
        button.click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def test_the_notebook_gives_the_numbers_on_the_screen(user, tmp_path):
    user.open(rate=0.01, iterations=90)
    expect(user.page.get_by_test_id("stCode")).to_have_count(0)
    user.page.get_by_text("Take it home: the code").click()
    expect(user.page.get_by_test_id("stCode")).to_contain_text("0.01, 90")
    path = download(user, user.page.get_by_role("button", name="Download the notebook"), tmp_path)
    names = run_bundle(path.read_bytes(), tmp_path / "unpacked")
    for error in ("train_error", "test_error"):
        expect(user.page.locator(".stage")).to_contain_text(number(names[error]))


def test_the_animation_plays_from_disk_with_no_request(visit, tmp_path):
    with speaking("zh-TW"):
        label, play, start = _("Download the animation (HTML)"), _("Play"), _("Back to the start")
    user, home, requests = visit().open("scaling", lang="zh-TW"), visit(offline=True), []
    path = download(user, user.page.get_by_role("button", name=label), tmp_path)
    home.page.on("request", lambda request: requests.append(request.url))
    home.page.goto(path.as_uri())
    expect(home.caption).to_have_text(user.caption.inner_text())
    home.page.get_by_role("button", name=start).click()
    before = home.drawn()
    home.page.get_by_role("button", name=play, exact=True).click()
    home.page.wait_for_function(
        "then => document.querySelector('.stage-marks').innerHTML !== then", arg=before[0]
    )
    assert len(before) == 4 and requests == [path.as_uri()]


@pytest.mark.parametrize("kind", ["PNG", "SVG"])
def test_a_chart_downloads_as_a_picture(kind, user, tmp_path):
    chart = user.open().page.locator(".stage figure").first
    chart.hover()
    path = download(user, chart.get_by_role("button", name=f"Download {kind}"), tmp_path)
    if kind == "PNG":
        assert Image.open(path).size == (1920, 1200) and len(Image.open(path).getcolors(10**6)) > 50
    else:
        assert "Lowest possible" in "".join(ElementTree.parse(path).getroot().itertext())
