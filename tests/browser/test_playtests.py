"""Two phones play a version by its link, in Japanese, and the designer reads what they said."""

from playwright.sync_api import expect

from asobiba.workshop.starts import standard
from tests.browser.checks import SMALL, assert_accessible, assert_fits
from tests.browser.playing import dismiss_sheets, join, play_together


def check(page):
    assert_fits(page)
    assert_accessible(page)


def test_from_the_link_to_a_comment_on_the_versions_page(device, own_server):
    blueprint = standard("jack").but(seats=2, rules={"rounds": 1})
    version = own_server.app.state.workshop.designs.create("jack", "秋の試作", blueprint)
    designer, ann, ben = (device(SMALL, language="ja") for _each in range(3))
    designer.goto(own_server.app.state.lab_link.url)
    designer.goto(own_server.url + version.path)
    designer.get_by_role("button", name="テストプレイ用リンク").click()
    link = designer.locator("#playtest-link").input_value()
    check(designer)

    ann.context.add_cookies([{"name": "asobiba_pace", "value": "instant", "url": own_server.url}])
    ann.goto(link)
    check(ann)
    ann.get_by_role("button", name="卓を立てて招待する").click()
    ann.wait_for_selector("body[data-connected]")
    join(ben, ann.url, "べん")
    expect(ben.locator("#playtest-notice")).to_be_in_viewport()
    ann.get_by_role("button", name="ゲームを始める").click()
    for page in (ann, ben):
        page.wait_for_selector("body[data-connected] #table[data-stage=play]")
    play_together([ann, ben])
    ben.wait_for_selector("#table[data-over]")

    dismiss_sheets(ben)
    ben.click("#feedback")
    ben.get_by_role("radio", name="4").check()
    ben.get_by_label("よかったカード").select_option(index=1)
    ben.get_by_label("コメント").fill("<b>短い</b>けど楽しい")
    check(ben)
    ben.get_by_role("button", name="デザイナーに送る").click()
    expect(ben.get_by_role("heading", level=1)).to_have_text("ありがとうございました！")

    designer.goto(own_server.url + version.path)
    expect(designer.locator(".people-comment")).to_have_text("<b>短い</b>けど楽しい")
    check(designer)
    designer.get_by_role("link", name="実物で遊んだ結果を入力").click()
    check(designer)
