"""The front page, languages, rulebooks, static files and error pages."""

import re

import pytest

from asobiba.games import GAME_IDS


def test_the_front_page_lists_this_devices_unfinished_games_only(visitor):
    person = visitor()
    unfinished = person.open_table("jack", "normal", "here")
    finished = person.open_table("jack", "normal", "normal", **{"rule-rounds": 1})
    assert unfinished in person.read("/")
    assert finished not in person.read("/")
    assert unfinished not in visitor().read("/")


def test_each_device_has_its_own_language(visitor):
    person, other = visitor(), visitor()
    table = person.open_table("jack", "here", "human")
    assert person.ask("/language", language="ja", back=table) == {"go": table}
    assert "友だちを招く" in person.watch(table).html
    assert "Invite friends" in other.watch(table).html


@pytest.mark.parametrize("back", ["//example.com", "https://example.com", "/\\example.com", "/\n"])
def test_a_change_of_language_never_leaves_the_site(visitor, back):
    assert visitor().ask("/language", language="en", back=back) == {"go": "/"}


def test_every_cookie_is_http_only_and_same_site(visitor):
    http = visitor().http
    responses = [
        http.post("/language", data={"language": "ja"}),
        http.post("/guide/jack", data={"shown": "false"}),
        http.post("/new/jack", data={"seats": 2, "name1": "Aoi"}),
    ]
    cookies = [each for response in responses for each in response.headers.get_list("set-cookie")]
    assert len({cookie.split("=")[0] for cookie in cookies}) == 5
    assert all("HttpOnly" in cookie and "SameSite" in cookie for cookie in cookies)


def test_skipping_one_games_guide_leaves_the_others(visitor):
    person = visitor()
    person.ask("/guide/jack", shown=False)
    assert "data-guided" not in person.read(person.ask("/play/jack")["go"])
    assert "data-guided" in person.read(person.ask("/play/bbqp")["go"])


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_rulebooks_contents_lead_to_its_sections(visitor, game):
    page = visitor().read(f"/rules/{game}")
    targets = re.findall(r'href="#([^"]+)"', page)
    assert len(targets) > 2
    assert all(f'id="{target}"' in page for target in targets)


def test_a_static_file_is_kept_for_ever_only_under_its_own_hash(visitor):
    person = visitor()
    address = re.search(r"/static/\w+/frame/base.css", person.read("/"))[0]
    current, stale = person.http.get(address), person.http.get("/static/old/frame/base.css")
    assert "immutable" in current.headers["cache-control"]
    assert current.headers["content-encoding"] == "gzip"
    assert stale.headers["cache-control"] == "no-store"
    assert stale.text == current.text


@pytest.mark.parametrize(
    "path",
    ["/nowhere", "/t/0123", "/new/chess", "/rules/chess", "/replays/file-x", "/static/a/b.py"],
)
def test_a_wrong_address_gets_a_page_with_a_way_home(visitor, path):
    response = visitor().http.get(path)
    assert response.status_code == 404
    assert "Nothing here" in response.text
    assert 'href="/"' in response.text
