import pytest


def upload(designer, data, name="mine.csv", to="/lab/sets"):
    return designer.post(to, files={"file": (name, data)})


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_an_exported_set_uploads_unchanged_under_a_name_of_its_own(designer, lab, extension):
    data = designer.get(f"/lab/sets/default/cards.{extension}").content
    upload(designer, data, "<i>mine")
    page = upload(designer, data, "<i>mine").text
    assert "&lt;i&gt;mine (2)</h1>" in page
    assert "Different from the default set" not in page


def test_all_faults_are_listed_by_row_and_column(designer, lab):
    text = designer.get("/lab/sets/default/cards.csv").text.replace(",main,", ",mian,", 2)
    answer = upload(designer, text.encode())
    assert answer.status_code == 422
    assert "Row 2, column kind" in answer.text
    assert "Row 3, column kind" in answer.text
    assert not lab.sets.of("bbqp")


def test_a_file_past_the_limit_is_refused(designer):
    assert "limit of 2 MB.</li>" in upload(designer, b"x" * (2 * 1024 * 1024 + 1)).text


def test_a_rules_file_fills_the_form_with_seats_that_can_play_it(designer):
    page = upload(designer, b'mode = "duel"', "duel.toml", "/lab/jack/rules").text
    assert 'name="seats" value="2" checked' in page
    assert 'value="duel" data-seats="2" aria-describedby="rule-mode-help" checked' in page


def test_a_rules_file_with_a_slip_names_it(designer):
    answer = upload(designer, b"ronuds = 3", "slip.toml", "/lab/bbqp/rules")
    assert answer.status_code == 422
    assert "Did you mean rounds?" in answer.text


def test_a_locked_column_is_kept_for_tuning(designer, lab):
    head, first, *rest = designer.get("/lab/sets/default/cards.csv").text.splitlines()
    upload(designer, "\n".join([f"{head},locked", f"{first},x", *rest]).encode())
    assert lab.sets.of("bbqp")[0].content.locked == {first.split(",")[0]}


def test_a_sets_page_has_the_notes_of_check_and_names_what_was_left_out(designer):
    lines = designer.get("/lab/sets/default/cards.csv").text.splitlines()
    gone = lines.pop(1).split(",")[0]
    answer = upload(designer, "\n".join(lines).replace(",pork,", ",prok,", 1).encode(), "豚 2.csv")
    assert "Did you mean pork?" in answer.text
    assert f"Left out of the default set: {gone}<" in answer.text
    disposition = designer.get(f"{answer.url}/cards.xlsx").headers["content-disposition"]
    assert disposition == "attachment; filename*=UTF-8''%E8%B1%9A%202.xlsx"


def test_a_sets_own_button_plays_it_with_the_rules_that_the_form_was_left_with(designer, lab):
    data = designer.get("/lab/sets/default/cards.csv").content
    designer.post("/lab/sets", data={"seats": "3", "rule-rounds": "2"}, files={"file": ("a", data)})
    table = designer.post("/lab/bbqp/play", data={"set": lab.sets.of("bbqp")[0].id})
    record = designer.get(f"{table.url}/record").json()
    assert (record["seats"], record["rules"]["rounds"]) == (3, 2)
