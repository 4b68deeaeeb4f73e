import re
import subprocess
import sys

from typer.testing import CliRunner

from asobiba.cli import app
from asobiba.web.lab.routes import ROUTERS


def test_every_route_is_shut_without_the_secret_link(stranger, link):
    stranger.get(link + "x")
    for route in (route for router in ROUTERS for route in router.routes):
        path = re.sub(r"\{\w+\}", "bbqp", route.path)
        assert stranger.request(*route.methods, path).status_code == 403, path
    assert 'href="/lab"' not in stranger.get("/").text


def test_the_link_opens_the_lab_for_that_browser_alone_and_leaves_the_address(stranger, link):
    assert stranger.get(link).headers["location"] == "/lab"
    assert stranger.get("/lab").status_code == 200
    stranger.cookies.clear()
    assert stranger.get("/lab").status_code == 403


def test_a_newcomer_lands_on_the_games_with_a_way_to_the_lab(stranger, link):
    assert stranger.get(f"{link}?then=play").headers["location"] == "/"
    assert 'href="/lab"' in stranger.get("/").text


def test_the_link_and_its_browsers_survive_a_restart(designer, link, restart):
    restart()
    assert designer.get("/lab").status_code == 200
    designer.cookies.clear()
    assert designer.get(link).status_code == 200


def test_a_new_link_shuts_out_the_old_one_and_its_browsers_at_once(designer, link, own_server):
    def lab_link(*options):
        return CliRunner().invoke(app, ["lab-link", "--db", str(own_server.db), *options]).stdout

    assert lab_link() == f"{own_server.url}{link}\n"
    assert designer.get("/lab").status_code == 200
    new = lab_link("--new").strip()
    assert designer.get("/lab").status_code == 403
    assert designer.get(link).status_code == 403
    assert designer.get(new).status_code == 200


def test_the_server_loads_none_of_the_labs_compiled_code():
    code = "import sys, asobiba.web.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    of_the_lab = {name.split(".")[2] for name in loaded if name.startswith("asobiba.lab.")}
    assert of_the_lab == {"plan", "estimates", "sums"}  # the last two run as plain Python
