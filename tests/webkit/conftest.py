import os

import pytest

from tests.webkit.driver import IS_INSTALLED, webkit

NO_WEBKIT = "The WebKit journeys need its driver: `apt install webkit2gtk-driver xvfb`."


@pytest.fixture(scope="module")
def window(tmp_path_factory):
    if not IS_INSTALLED:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(NO_WEBKIT)
    with webkit(tmp_path_factory.mktemp("webkit")) as window:
        window.resize(360, 640)
        yield window


@pytest.fixture
def phone(window, server):
    """A device that the server has not seen. A test fails on any error in a page."""
    yield window
    window.check()
    window.driver.delete_all_cookies()
