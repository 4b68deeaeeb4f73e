from asobiba.cli.setup import Setup, read_setup
from asobiba.games.bbqp.cards.rows import from_rows
from tests.games.bbqp.cards.samples import CSV, ROWS


def test_a_rule_on_the_command_line_overrides_the_file(tmp_path):
    rules, cards = tmp_path / "rules.toml", tmp_path / "cards.csv"
    rules.write_text('rounds = 5\nclash = "card"', encoding="utf-8")
    cards.write_text(CSV, encoding="utf-8")
    setup = read_setup("bbqp", 3, ["rounds=2", "workers=8"], rules, cards)
    assert setup == Setup(
        "bbqp", 3, {"rounds": 2, "clash": "card", "workers": [8]}, from_rows(ROWS)
    )
