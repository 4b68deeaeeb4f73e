"""The savings that the other tests rest on hide no fault."""

import pytest

from tests.browser.checks import assert_accessible
from tests.browser.devices import Device


def test_one_faint_text_among_many_is_found(device, server):
    page = device()
    page.goto(f"{server.url}/rules/jack")
    page.locator(".prose p").nth(3).evaluate("(text) => (text.style.color = '#ddd')")
    with pytest.raises(AssertionError, match="color-contrast"):
        assert_accessible(page)


def test_a_wiped_device_remembers_nothing(browser, server):
    device = Device(browser, "en", countdown=True)
    remembered = "[localStorage.length, document.cookie.includes('left')]"
    with device.context:
        device.page.goto(server.url)
        device.page.evaluate("localStorage.left = document.cookie = 'left=behind'")
        assert device.page.evaluate(remembered) == [1, True]
        device.wipe()
        device.page.goto(server.url)
        assert device.page.evaluate(remembered) == [0, False]
