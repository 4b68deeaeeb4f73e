from contextlib import ExitStack

import pytest

from tests.web.pages.visitors import Visitor


@pytest.fixture
def visitor(server):
    """Makes a device with cookies of its own, at the shared server unless given another."""
    with ExitStack() as opened:
        yield lambda at=server: Visitor(at, opened)
