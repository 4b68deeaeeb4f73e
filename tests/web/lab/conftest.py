import httpx
import pytest

from asobiba.workshop.starts import standard
from tests.serving import PATIENCE


@pytest.fixture
def lab(own_server):
    return own_server.app.state.workshop


@pytest.fixture
def link(own_server):
    return own_server.app.state.lab_link.path


@pytest.fixture
def stranger(own_server):
    headers = {"Accept": "text/html"}
    with httpx.Client(
        base_url=own_server.url, headers=headers, trust_env=False, timeout=PATIENCE, verify=False
    ) as client:
        yield client


@pytest.fixture
def designer(stranger, link):
    stranger.get(link)
    stranger.follow_redirects = True
    return stranger


@pytest.fixture
def restart(own_server):
    """Stop the server and start it again, and return its new workshop."""

    def restart():
        own_server.stop()
        return own_server.start().app.state.workshop

    return restart


@pytest.fixture
def bbqp(lab):
    """The first version of a design that is the standard game."""
    return lab.designs.create("bbqp", "Mine", standard("bbqp"))


@pytest.fixture
def jack(lab):
    return lab.designs.create("jack", "Long", standard("jack").but(rules={"rounds": 50}))
