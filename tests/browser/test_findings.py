import pytest

from tests.browser.checks import SMALL, assert_accessible, assert_fits


@pytest.mark.parametrize(("game", "language"), [("jack", "en"), ("bbqp", "ja")])
def test_the_findings_fit_a_small_phone_and_are_accessible(device, server, game, language):
    page = device(SMALL, language)
    page.goto(server.url)
    page.click(f'a[href="/findings/{game}"]')
    page.wait_for_selector("#presets")
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    assert_fits(page)
    assert_accessible(page)
