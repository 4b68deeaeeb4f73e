import re
import subprocess
import sys

from asobiba.web.lab import home, run_pages
from asobiba.web.lab.bbqp import sets


def test_every_route_is_shut_without_the_secret_link(stranger, lab):
    stranger.get(lab.secret_path + "x")
    for route in (*home.router.routes, *run_pages.router.routes, *sets.router.routes):
        path = re.sub(r"\{\w+\}", "bbqp", route.path)
        assert stranger.request(*route.methods, path).status_code == 403, path
    assert 'href="/lab"' not in stranger.get("/").text


def test_the_link_opens_the_lab_for_that_browser_alone_and_leaves_the_address(stranger, lab):
    assert stranger.get(lab.secret_path).headers["location"] == "/lab"
    assert stranger.get("/lab/jack").status_code == 200
    stranger.cookies.clear()
    assert stranger.get("/lab/jack").status_code == 403


def test_a_newcomer_lands_on_the_games_with_a_way_to_the_lab(stranger, lab):
    assert stranger.get(f"{lab.secret_path}?then=play").headers["location"] == "/"
    assert 'href="/lab"' in stranger.get("/").text


def test_the_server_loads_none_of_the_labs_compiled_code():
    code = "import sys, asobiba.web.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [name for name in loaded if name.startswith("asobiba.lab.")] == ["asobiba.lab.plan"]
