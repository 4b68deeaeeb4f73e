from scripts import rule_options


def test_the_page_of_rule_options_is_current():
    written = rule_options.PAGE.read_text(encoding="utf-8")
    assert written == rule_options.page(), "Run: python scripts/rule_options.py"
