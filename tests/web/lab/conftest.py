import httpx
import pytest

from tests.serving import PATIENCE


@pytest.fixture
def lab(own_server):
    return own_server.app.state.lab


@pytest.fixture
def stranger(own_server):
    headers = {"Accept": "text/html"}
    with httpx.Client(
        base_url=own_server.url, headers=headers, trust_env=False, timeout=PATIENCE, verify=False
    ) as client:
        yield client


@pytest.fixture
def designer(stranger, lab):
    stranger.get(lab.secret_path)
    stranger.follow_redirects = True
    return stranger
